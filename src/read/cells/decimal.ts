import { LETTER_E, MINUS, PLUS, ZERO } from '../bytes/ascii';

/**
 * Parses a plain decimal at `start` into `out[row]` without making a string, and returns where it ends. Returns -1,
 * leaving the cell to `Number()`, for anything else and wherever the rounding is not certain. A byte that is no digit
 * must follow the number, with three more readable bytes after it.
 */
export function parseDecimal(view: DataView, start: number, mark: number, out: Float64Array, row: number): number {
  let at = start;
  const negative = view.getUint8(at) === MINUS;
  if (negative) at++;
  const first = at;

  // The digits are `head` followed by `tailDigits` more in `tail`. Both stay below 2^53, so both are exact.
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let digit = view.getUint8(at) - ZERO;
  for (; digit >>> 0 < 10 && head < 9e14; digit = view.getUint8(++at) - ZERO) head = head * 10 + digit;
  if (at === first || digit >>> 0 < 10) return -1;

  let decimals = 0;
  if (digit === mark - ZERO) {
    const fraction = ++at;
    while (head < 9e11) {
      // Four digits at once: a byte outside "0" to "9" sets a top bit in the sum or in the difference.
      const word = view.getInt32(at, true);
      const digits = (word - 0x30303030) | 0;
      if ((((word + 0x46464646) | digits) & 0x80808080) !== 0) break;
      const pairs = (Math.imul(digits, 10) + (digits >> 8)) & 0x00ff00ff;
      head = head * 1e4 + ((pairs & 0xff) * 100 + (pairs >> 16));
      at += 4;
    }
    digit = view.getUint8(at) - ZERO;
    for (; digit >>> 0 < 10 && head < 9e14; digit = view.getUint8(++at) - ZERO) head = head * 10 + digit;
    for (; digit >>> 0 < 10 && tailDigits < 9; digit = view.getUint8(++at) - ZERO, tailDigits++) {
      tail = tail * 10 + digit;
    }
    if (digit >>> 0 < 10) return -1;
    decimals = at - fraction;
  }

  if (((digit + ZERO) | 32) === LETTER_E) {
    const sign = view.getUint8(++at);
    if (sign === MINUS || sign === PLUS) at++;
    const from = at;
    let exponent = 0;
    for (; (digit = view.getUint8(at) - ZERO) >>> 0 < 10 && exponent < 1000; at++) exponent = exponent * 10 + digit;
    if (at === from) return -1;
    decimals += sign === MINUS ? exponent : -exponent;
  }
  if (decimals < 0 || decimals >= POWERS.length) return -1;

  // One division of two exact doubles is correctly rounded.
  const value =
    tailDigits === 0 ? head / POWERS[decimals] : divideLong(head, POWERS[tailDigits], tail, POWERS[decimals]);
  if (value !== value) return -1;
  out[row] = negative ? -value : value;
  return at;
}

/** The powers of ten that are exact as doubles. */
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * (head × scale + tail) / divisor, correctly rounded, or NaN where it lies too near the middle of two doubles to tell.
 * The quotient's error is recovered from an exact remainder, which is good to about 2^-50 of a last place.
 */
function divideLong(head: number, scale: number, tail: number, divisor: number): number {
  const high = head * scale;
  const low = productError(head, scale, high) + tail;
  const quotient = high / divisor;
  const back = quotient * divisor;
  const correction = (high - back - productError(quotient, divisor, back) + low) / divisor;
  const value = quotient + correction * (1 + 2 ** -40);
  return value === quotient + correction * (1 - 2 ** -40) ? value : NaN;
}

/** a × b − product exactly, where `product` is the rounded a × b (Dekker's splitting into halves). */
function productError(a: number, b: number, product: number): number {
  const splitA = a * 134217729;
  const splitB = b * 134217729;
  const aHigh = splitA - (splitA - a);
  const bHigh = splitB - (splitB - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
