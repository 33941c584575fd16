// Sums and compares the scores of a block of rows, one column at a time. The loops pass the block's end by up to three rows.
import { VALUES } from './layout';

export const SUMMARY_ROWS: usize = 1 << 11;
/** The caller puts each column's scores here. Like the areas after it, it is free between two batches of a scan. */
export const SCORES: usize = VALUES;
const SUMS: usize = SCORES + SUMMARY_ROWS * 8;
const BEST: usize = SUMS + SUMMARY_ROWS * 8;
/** Each row's column with the highest score so far, in 4 bytes. */
export const HIGHEST: usize = BEST + SUMMARY_ROWS * 8;
/** What each row's scores add up to, in 1 byte. */
export const SUM_KINDS: usize = HIGHEST + SUMMARY_ROWS * 4;

/** Adds one column to the rows' summaries. Column 0 starts them. A score below `least` makes its row's sum infinite. */
export function addScores(rows: usize, column: i32, sign: f64, least: f64): void {
  if (column == 0) memory.fill(SUMS, 0, SUMMARY_ROWS * 8);
  const isFirst = i32x4.splat(column == 0 ? -1 : 0);
  const columns = i32x4.splat(column);
  const signs = f64x2.splat(sign);
  const leasts = f64x2.splat(least);
  for (let row: usize = 0; row < rows; row += 4) {
    const first = addTwoRows(row << 3, isFirst, signs, leasts);
    const second = addTwoRows((row << 3) + 16, isFirst, signs, leasts);
    const areHigher = v128.shuffle<i32>(first, second, 0, 2, 4, 6);
    v128.store(row << 2, v128.bitselect(columns, v128.load(row << 2, HIGHEST), areHigher), HIGHEST);
  }
}

/** Returns a mask of the rows in which this score is the highest so far. */
function addTwoRows(at: usize, isFirst: v128, signs: v128, leasts: v128): v128 {
  const scores = v128.load(at, SCORES);
  const infinite = v128.and(f64x2.lt(scores, leasts), f64x2.splat(Infinity));
  const added = f64x2.add(f64x2.pmax(scores, leasts), infinite);
  v128.store(at, f64x2.add(v128.load(at, SUMS), added), SUMS);

  const signed = f64x2.mul(scores, signs);
  const best = v128.load(at, BEST);
  const areHigher = v128.or(f64x2.gt(signed, best), isFirst);
  v128.store(at, v128.bitselect(signed, best, areHigher), BEST);
  return areHigher;
}

/** The kinds of sum, and the rule for them, are those of `src/dataset/score-rows.ts`. */
const ONE: u8 = 0;
const HUNDRED: u8 = 1;
const OTHER: u8 = 2;
const MISSING: u8 = 3;

export function findSumKinds(rows: usize, tolerance: f64): void {
  for (let row: usize = 0; row < rows; row++)
    store<u8>(row, sumKindOf(load<f64>(row << 3, SUMS), tolerance), SUM_KINDS);
}

function sumKindOf(sum: f64, tolerance: f64): u8 {
  if (abs(sum - 1) <= tolerance) return ONE;
  if (abs(sum / 100 - 1) <= tolerance) return HUNDRED;
  return isNaN(sum) ? MISSING : OTHER;
}
