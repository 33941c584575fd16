import { forEachCorner } from './curve';
import { LEFT_OUT, type Ranking, type Scores } from './ranking';

/** A ranking's corners as arrays, from the highest level down. See `forEachCorner`. */
export interface Corners {
  readonly levels: Float64Array;
  readonly tp: Float64Array;
  readonly fp: Float64Array;
  readonly fpAbove: Float64Array;
}

export function cornersOf(ranking: Ranking): Corners {
  const [levels, tp, fp, fpAbove] = [0, 1, 2, 3].map(() => new Float64Array(ranking.positives.levels.length));
  let count = 0;
  forEachCorner(ranking, (level, found, wrong, wrongAbove) => {
    levels[count] = level;
    tp[count] = found;
    fp[count] = wrong;
    fpAbove[count++] = wrongAbove;
  });
  return {
    levels: levels.subarray(0, count),
    tp: tp.subarray(0, count),
    fp: fp.subarray(0, count),
    fpAbove: fpAbove.subarray(0, count),
  };
}

/** For each row, the first corner that flags it; the number of corners if none does. */
export function cornerOfEachRow({ levels }: Corners, truth: Uint8Array, { values, sign }: Scores): Int32Array {
  const corners = new Int32Array(truth.length);
  for (let row = 0; row < truth.length; row++) {
    if (truth[row] === LEFT_OUT) continue;
    const level = sign * values[row];
    let low = 0;
    for (let high = levels.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (levels[middle] > level) low = middle + 1;
      else high = middle;
    }
    corners[row] = low;
  }
  return corners;
}
