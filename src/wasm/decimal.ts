import { byteAt, isDigit, LETTER_E, MINUS, PLUS, ZERO } from './bytes';

/** With at most this many decimals, no result is subnormal. */
const MAX_DECIMALS = 300;
/** The leading 64 bits of 10^-n, rounded down. */
const RECIPROCALS = memory.data((MAX_DECIMALS + 1) * 8, 8);
const POWERS = memory.data<u16>([1, 10, 100, 1000]);
/** Sixteen bytes of ones and then sixteen of zeros, from which a mask of any length is loaded. */
const MASKS = memory.data<i64>([-1, -1, 0, 0]);

/**
 * Parses a plain decimal at `start` into the double at `into`, and returns where it ends. Returns 0, leaving the cell
 * to `Number()`, for anything else and wherever the rounding is not certain.
 */
export function parseDecimal(start: usize, mark: i32, into: usize): usize {
  let sign: u64 = 0;
  let at = start + 1;
  let byte = byteAt(at);
  // The number is digits × 10^-decimals. The product in `nearestDouble` is too low by less than `maxError`.
  let digits: u64 = 0;
  let decimals = 0;
  let maxError: u64 = ERROR_IF_EXACT;
  // A probability has nothing to parse before its mark.
  if (byteAt(start) != ZERO || byte != mark) {
    sign = u64(byteAt(start) == MINUS);
    const first = start + usize(sign);
    for (byte = byteAt((at = first)); isDigit(byte); byte = byteAt(++at)) digits = digits * 10 + u32(byte - ZERO);
    if (at - first - 1 >= 19) return 0;
  }

  if (byte == mark) {
    at++;
    if (digits < 1000) {
      // Parses sixteen digits at once. Fewer digits are padded with zeros.
      const block = i8x16.sub(v128.load(at), i8x16.splat(i8(ZERO)));
      const count = ctz(i8x16.bitmask(i8x16.add_sat_u(block, i8x16.splat(i8(128 - 10)))) | (1 << 16));
      digits = digits * 10_000_000_000_000_000 + sixteenDigits(v128.and(block, v128.load(MASKS + 16 - count)));
      decimals = 16;
      at += count;
      if (digits < 10_000_000_000_000_000) {
        // A printed double has up to three more digits. A loop over them would end at an unpredictable branch.
        const word = load<u32>(at) - 0x30303030;
        const more = ctz(((word | (word + 0x76767676)) & 0x808080) | 0x80000000) >> 3;
        const ordered = u32(u64(word) << (32 - 8 * more));
        const pairs = ((ordered * (10 * 0x100 + 1)) >> 8) & 0x00ff00ff;
        digits = digits * load<u16>(POWERS + (more << 1)) + ((pairs * (100 * 0x10000 + 1)) >> 16);
        decimals += more;
        at += more;
      }
    }
    for (byte = byteAt(at); isDigit(byte); byte = byteAt(++at)) {
      if (digits >= 1_000_000_000_000_000_000) {
        maxError = ERROR_IF_TRUNCATED;
      } else {
        digits = digits * 10 + u32(byte - ZERO);
        decimals++;
      }
    }
  }

  if ((byte | 32) == LETTER_E) {
    const exponentSign = byteAt(++at);
    if (exponentSign == MINUS || exponentSign == PLUS) at++;
    const from = at;
    let exponent = 0;
    for (; isDigit(byteAt(at)); at++) exponent = exponent * 10 + byteAt(at) - ZERO;
    if (at - from - 1 >= 4) return 0;
    decimals += exponentSign == MINUS ? exponent : -exponent;
  }
  if (u32(decimals) > u32(MAX_DECIMALS)) return 0;

  const bits = digits == 0 ? 0 : nearestDouble(digits, decimals, maxError);
  // With a branch, and not a conditional value, the next cell need not wait for this one's arithmetic.
  if (bits == UNSURE) return 0;
  store<u64>(into, bits | (sign << 63));
  return at;
}

/** The value of sixteen digits, the first in the lowest byte. They are combined into pairs, then fours, then eights. */
function sixteenDigits(digits: v128): u64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 0x100 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(0x10000 + 100));
  const narrowed = i16x8.narrow_i32x4_s(fours, fours);
  const eights = u64(i64x2.extract_lane(i32x4.dot_i16x8_s(narrowed, i32x4.splat(0x10000 + 10000)), 0));
  return u64(u32(eights)) * 100_000_000 + (eights >> 32);
}

/**
 * In units of the product's last bit. Rounding the reciprocal and the product down loses less than 2. Dropping the
 * digits after the nineteenth loses less than 16 more.
 */
const ERROR_IF_EXACT: u64 = 2;
const ERROR_IF_TRUNCATED: u64 = 18;
const UNSURE = u64.MAX_VALUE;

/**
 * The bits of digits × 10^-decimals, correctly rounded, or `UNSURE` if it is too near the midpoint of two doubles. This
 * is the first step of the Eisel-Lemire method: it multiplies the leading bits, which gives 10 or 11 more bits than a
 * double holds.
 */
function nearestDouble(digits: u64, decimals: i32, maxError: u64): u64 {
  const zeros = clz(digits);
  const product = highProduct(digits << zeros, load<u64>(RECIPROCALS + (decimals << 3)));
  const topBit = product >> 63;
  // With its leading 1 at the top, the product has 11 bits to round away. Moving it there may double its error.
  const mantissa = select(product, 2 * product, topBit);
  const belowMidpoint = (1024 - mantissa) & 2047;
  if (belowMidpoint < 2 * maxError) return maxError == ERROR_IF_EXACT ? quotient(digits, decimals) : UNSURE;
  // 217706 / 2^16 is log2(10). The mantissa's leading 1, and any carry from rounding, add to the exponent.
  const exponent = u64(1085 + ((-decimals * 217706) >> 16)) + topBit - zeros;
  return (exponent << 52) + (((mantissa >> 10) + 1) >> 1);
}

/** Dividing two exact doubles is also correctly rounded. This handles short numbers, which may be frequent. */
function quotient(digits: u64, decimals: i32): u64 {
  for (; decimals > 0 && digits % 10 == 0; decimals--) digits /= 10;
  if (digits > u64(1) << 53 || decimals > 22) return UNSURE;
  let power = 1.0;
  for (; decimals > 0; decimals--) power *= 10;
  return reinterpret<u64>(f64(digits) / power);
}

/** The upper 64 bits of a × b. */
function highProduct(a: u64, b: u64): u64 {
  const middle = (a >> 32) * u64(u32(b)) + ((u64(u32(a)) * u64(u32(b))) >> 32);
  const other = u64(u32(a)) * (b >> 32) + u64(u32(middle));
  return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

/** A long number in 32-bit limbs, the most significant first. It has 64 bits left after 300 divisions by ten. */
const LIMBS = 36;
const DIVIDEND = memory.data(LIMBS * 4, 4);

export function fillReciprocals(): void {
  store<u32>(DIVIDEND, 1);
  for (let n = 0, top = DIVIDEND; n <= MAX_DECIMALS; n++) {
    if (load<u32>(top) == 0) top += 4;
    const zeros = u64(clz(load<u32>(top)));
    const high = (u64(load<u32>(top)) << 32) | load<u32>(top + 4);
    store<u64>(RECIPROCALS + (n << 3), (high << zeros) | ((u64(load<u32>(top + 8)) << zeros) >> 32));
    for (let at = top, rest: u64 = 0; at < DIVIDEND + LIMBS * 4; at += 4) {
      const part = (rest << 32) | load<u32>(at);
      store<u32>(at, u32(part / 10));
      rest = part % 10;
    }
  }
}
