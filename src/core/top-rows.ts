import { inBlocks } from './blocks';

export interface HighestRows {
  /** Highest first, and the earlier row first on a tie. */
  readonly rows: readonly number[];
  /** How many rows have a key. */
  readonly total: number;
}

/**
 * The `count` rows with the highest keys. A key of NaN leaves its row out. One pass, with memory for twice `count` rows,
 * so a page of a huge file needs no sort of the file.
 */
export function highestRows(rows: number, keyOf: (row: number) => number, count: number): HighestRows {
  let best: { row: number; key: number }[] = [];
  // No key is at or below NaN, so every row is a candidate until there are enough.
  const seen = { total: 0, floor: NaN };
  const prune = () => {
    best = best.sort((a, b) => (a.key === b.key ? a.row - b.row : b.key - a.key)).slice(0, count);
    if (best.length === count) seen.floor = best[count - 1].key;
  };
  inBlocks(rows, (from, to) => {
    for (let row = from; row < to; row++) {
      const key = keyOf(row);
      if (Number.isNaN(key)) continue;
      seen.total++;
      if (key <= seen.floor) continue;
      if (best.push({ row, key }) >= 2 * count + 64) prune();
    }
  });
  prune();
  return { rows: best.map(({ row }) => row), total: seen.total };
}

/** Like `highestRows` among some rows in ascending order. `keyAt` takes a place in `rows`. */
export function highestAmong(rows: readonly number[], keyAt: (place: number) => number, count: number): HighestRows {
  const { rows: places, total } = highestRows(rows.length, keyAt, count);
  return { rows: places.map((place) => rows[place]), total };
}
