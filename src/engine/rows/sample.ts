import { seededRandom } from '../../core/random';
import { LEFT_OUT } from '../../core/sorted-scores';
import { highestRows } from '../../core/top-rows';
import type { RowSet } from '../../tasks/task';

const SAMPLE_ROWS = 50;
const SEED = 1;

/**
 * A random sample of the evaluated rows that are not among `errors`, in random order. Each row's draw depends only on its
 * position, so correcting one row or moving the threshold leaves the rest of the sample in place.
 */
export function sampleOfRightRows(errors: RowSet, evaluated: Uint8Array, counts: Float64Array | undefined): RowSet {
  const random = seededRandom(SEED);
  const draws = new Float64Array(evaluated.length);
  // This is the highest of `count` uniform draws, so a line is as likely to be drawn as the rows that it stands for.
  for (let row = 0; row < draws.length; row++) draws[row] = counts ? random() ** (1 / counts[row]) : random();
  const drawOf = (row: number) => (evaluated[row] !== LEFT_OUT && Number.isNaN(errors.keyOf(row)) ? draws[row] : NaN);
  const sample = new Map(highestRows(draws.length, drawOf, SAMPLE_ROWS).rows.map((row, place) => [row, -place]));
  return { ...errors, keyOf: (row) => sample.get(row) ?? NaN };
}
