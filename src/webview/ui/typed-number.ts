import { parseThreshold } from '../../shared/text';

/** Commas that group thousands, as the panel writes them, are dropped. Any other comma is a decimal point. */
export function typedNumber(text: string): number | undefined {
  const isGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text.trim());
  return parseThreshold(text.replaceAll(',', isGrouped ? '' : '.'));
}
