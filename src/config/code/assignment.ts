import { parseThreshold } from '../../shared/text';

/** A place where a file gives a name a value. */
export interface Assignment {
  /** With the keys around it, where the format has them: `model.threshold`. */
  readonly name: string;
  /** `undefined` unless the value is a plain number. */
  readonly value: number | undefined;
  /** The offsets of the value in the text. */
  readonly start: number;
  readonly end: number;
}

/** A decimal number as code writes it, with or without `_` between its digits. */
export function plainNumber(text: string): number | undefined {
  const value = parseThreshold(text.replace(/(?<=\d)_(?=\d)/g, ''));
  return Number.isFinite(value) ? value : undefined;
}
