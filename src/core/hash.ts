/** Mixes a whole number into a 32-bit hash. */
export function mixHash(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value ^ (value / 2 ** 32), 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}
