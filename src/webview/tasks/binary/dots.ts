import type { Counts } from '../../../core/counts';

/**
 * How many rows one dot stands for: 1, 2 or 5 times a power of ten, so that the smaller class fits in a cell.
 * The larger class may then overflow its cell, which keeps a rare class from shrinking to nothing.
 */
export function rowsPerDot({ tp, fp, fn, tn }: Counts, capacity: number): number {
  const [smaller, larger] = [tp + fn, fp + tn].sort((a, b) => a - b);
  const least = (smaller > 0 ? smaller : larger) / capacity;
  // Weights may add up to less than one row.
  const unit = larger < 2 && !Number.isInteger(larger) ? larger / capacity : Math.max(1, least);
  const power = 10 ** Math.floor(Math.log10(unit));
  return Number((([1, 2, 5].find((factor) => factor * power >= unit) ?? 10) * power).toPrecision(1));
}

export interface Dot {
  /** Its rank in its class, from the highest score down. The rank stays the same when the dot moves to another cell. */
  readonly rank: number;
  readonly flagged: boolean;
  readonly slot: number;
}

/**
 * Lays out one class's dots. Flagged dots fill the left cell from the top rank; the rest fill the right from the bottom
 * rank.
 */
export function dotsOf(flagged: number, passed: number, perDot: number, capacity: number) {
  // A cell with any rows has a dot.
  const [left, right] = [flagged, passed].map((rows) => (rows > 0 ? 1 : 0));
  const total = Math.max(Math.round((flagged + passed) / perDot), left + right);
  const inLeft = passed === 0 ? total : Math.min(Math.max(Math.round(flagged / perDot), left), total - right);
  const overflows = [inLeft > capacity, total - inLeft > capacity];
  const shown = (count: number) => Array.from({ length: count > capacity ? capacity - 2 : count }, (_, slot) => slot);
  const dots: Dot[] = [
    ...shown(inLeft).map((slot) => ({ rank: slot, flagged: true, slot })),
    ...shown(total - inLeft)
      .map((slot) => ({ rank: total - 1 - slot, flagged: false, slot }))
      .reverse(),
  ];
  return { dots, overflows };
}
