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

/** Returns a function from an offset to the bracket that is open there. The offsets must ascend. */
export function innermostBrackets(code: string): (offset: number) => string | undefined {
  const open: string[] = [];
  let at = 0;
  return (offset) => {
    for (; at < offset; at++) {
      if ('([{'.includes(code[at])) open.push(code[at]);
      else if (')]}'.includes(code[at])) open.pop();
    }
    return open.at(-1);
  };
}
