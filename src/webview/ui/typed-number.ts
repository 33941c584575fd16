import { parseThreshold } from '../../shared/text';

/** Commas that group thousands, as the panel writes them, are dropped. Any other comma is a decimal point.
 * "5%" is 0.05, or 5 in a box that holds a percentage. */
export function typedNumber(text: string, isPercentage = false): number | undefined {
  const [, percent] = /^(.*\d)\s*%\s*$/.exec(text) ?? [undefined, undefined];
  if (percent !== undefined) {
    const number = typedNumber(percent);
    return number === undefined || isPercentage ? number : Number((number / 100).toPrecision(15));
  }
  const isGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text.trim());
  return parseThreshold(text.replaceAll(',', isGrouped ? '' : '.'));
}
