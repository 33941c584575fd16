/** Whether so few rows of so many are exceptions, which must not change how the others are read. */
export function isRare(count: number, total: number): boolean {
  return count === 0 || (total >= 20 && count <= Math.max(1, total / 100));
}
