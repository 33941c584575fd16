// Stable orders of indices, for data whose other columns must follow the sort.

/** The indices of `values` from the highest value down. Equal values keep their order. No value may be NaN. */
export function descendingOrder(values: Float64Array): Int32Array {
  let order: Int32Array = new Int32Array(values.length);
  for (let index = 0; index < order.length; index++) order[index] = index;
  if (values.length < SMALL_INPUT) return order.sort((a, b) => values[b] - values[a] || a - b);
  // A radix sort on 16 bits at a time, lowest first.
  const keys = new Int32Array(values.length);
  for (let digit = 0; digit < 4; digit++) order = orderedBy(order, putDigits(values, digit, keys), 1 << 16).order;
  return order;
}

/** Writes 16 bits of each value. Flipping the bits of what is not negative makes them descend, and -0 counts as 0. */
function putDigits(values: Float64Array, digit: number, into: Int32Array): Int32Array {
  const digits = new Uint16Array(values.buffer, values.byteOffset, 4 * values.length);
  const flip = digit === 3 ? 0x7fff : 0xffff;
  for (let index = 0; index < into.length; index++) {
    const bits = digits[4 * index + digit];
    into[index] = values[index] < 0 ? bits : (bits & flip) ^ flip;
  }
  return into;
}

const SMALL_INPUT = 4096;

/** Sorts indices by their keys, which are whole numbers under `count`. Key k has those from `firsts[k]` up to `firsts[k + 1]`. */
export function orderedBy(
  indices: Int32Array,
  keys: Int32Array,
  count: number,
): { order: Int32Array; firsts: Int32Array } {
  const firsts = new Int32Array(count + 1);
  for (let at = 0; at < indices.length; at++) firsts[keys[indices[at]] + 1]++;
  for (let key = 0; key < count; key++) firsts[key + 1] += firsts[key];
  const [next, order] = [firsts.slice(), new Int32Array(indices.length)];
  for (let at = 0; at < indices.length; at++) order[next[keys[indices[at]]]++] = indices[at];
  return { order, firsts };
}
