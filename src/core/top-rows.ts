/**
 * The `count` rows with the highest keys, highest first, the earlier row first on a tie. A key of NaN leaves its row
 * out. One pass, with memory for twice `count` rows, so a page of a huge file needs no sort of the file.
 */
export function highestRows(rows: number, keyOf: (row: number) => number, count: number): number[] {
  let best: { row: number; key: number }[] = [];
  let floor: number | undefined;
  const prune = () => {
    best = best.sort((a, b) => (a.key === b.key ? a.row - b.row : b.key - a.key)).slice(0, count);
    if (best.length === count) floor = best[count - 1].key;
  };
  for (let row = 0; row < rows; row++) {
    const key = keyOf(row);
    if (Number.isNaN(key) || (floor !== undefined && key <= floor)) continue;
    if (best.push({ row, key }) >= 2 * count + 64) prune();
  }
  prune();
  return best.map(({ row }) => row);
}
