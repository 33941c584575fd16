import { inBlocks } from './blocks';

/** The type that a column of scores was stored in. */
export type FloatType = 'float64' | 'float32' | 'float16';

/** Rounds to the nearest value of a type, ties to even, as NumPy does before it compares a column with a number. */
export function roundTo(type: FloatType, value: number): number {
  switch (type) {
    case 'float64':
      return value;
    case 'float32':
      return Math.fround(value);
    case 'float16':
      return roundToHalf(value);
  }
}

/** Several times as fast as `includes(NaN)`, which allocates a number for each value. */
export function hasNaN(values: Float64Array): boolean {
  let isFound = false;
  inBlocks(values.length, (from, to) => (isFound ||= hasNaNIn(values, from, to)));
  return isFound;
}

function hasNaNIn(values: Float64Array, from: number, to: number): boolean {
  for (let row = from; row < to; row++) if (Number.isNaN(values[row])) return true;
  return false;
}

/** The value of an IEEE 754 half-precision bit pattern. */
export function halfFromBits(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (1024 + fraction) * 2 ** (exponent - 25);
}

/** The decimal with the fewest digits that, rounded to `type`, lies above `low` and not above `high`. */
export function shortestBetween(low: number, high: number, type: FloatType = 'float64'): number {
  const fits = (value: number) => roundTo(type, value) > low && roundTo(type, value) <= high;
  if (fits(0)) return 0;
  const anchor = high < Infinity ? high : low < 1 ? 1 : low * 2;
  if (!Number.isFinite(anchor)) return high;
  const withDigits = (digits: number) => {
    const [mantissa, exponent] = anchor.toExponential(digits - 1).split('e');
    const nearest = BigInt(mantissa.replace('.', ''));
    const decimal = (whole: bigint, shift = 0) => Number(`${whole}e${Number(exponent) - digits + 1 + shift}`);
    // Just under a power of ten the steps are finer: below 1 comes 0.9, not 0.
    const below = nearest === 10n ** BigInt(digits - 1) ? decimal(nearest * 10n - 1n, -1) : decimal(nearest - 1n);
    return [decimal(nearest), below, decimal(nearest + 1n)].find(fits);
  };
  // If n digits fit then so do more, so the search starts at a guess from the gap's size and moves up or down.
  const guess = Math.floor(Math.log10(Math.abs(anchor) / (high - low))) + 1;
  let digits = guess > 1 ? Math.min(guess, 17) : 1;
  let found = withDigits(digits);
  if (found === undefined) {
    while (found === undefined && digits < 17) found = withDigits(++digits);
    return found ?? high;
  }
  for (let shorter: number | undefined; digits > 1 && (shorter = withDigits(--digits)) !== undefined;) found = shorter;
  return found;
}

const LARGEST_HALF = 65504;

function roundToHalf(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), -14) - 10);
  const steps = value / step;
  const up = Math.round(steps);
  const rounded = (up - steps === 0.5 && up % 2 !== 0 ? up - 1 : up) * step;
  return Math.abs(rounded) > LARGEST_HALF ? rounded * Infinity : rounded;
}
