import { LEFT_OUT, weightFrom, type Ranking, type Scores } from './ranking';

/**
 * Operating points at which recall rises, from the highest level down. Every area and most best thresholds depend on
 * these corners alone. `fpAbove` is the weight of the negatives strictly above the level.
 */
export interface Corners {
  readonly levels: Float64Array;
  readonly tp: Float64Array;
  readonly fp: Float64Array;
  readonly fpAbove: Float64Array;
}

/** With this many negatives to a positive, a ranking's corners are kept, for under 4 bytes a row. */
const RARE = 8;
const KEPT = new WeakMap<Ranking, Corners>();
const BLOCK = 2048;

/** All of them, in 32 bytes for each positive. */
export function cornersOf(ranking: Ranking): Corners {
  const walk = startOf(ranking);
  return KEPT.get(ranking) ?? nextCorners(ranking, walk, emptyCorners(walk.p));
}

export function forEachCorner(ranking: Ranking, visit: (level: number, tp: number, fp: number) => void): void {
  forEachCornerBlock(ranking, ({ levels, tp, fp }) => levels.forEach((level, i) => visit(level, tp[i], fp[i])));
}

/** Visits many at a time, in arrays that may be used again. A loop over those is far quicker than a call for each. */
export function forEachCornerBlock(ranking: Ranking, visit: (block: Corners) => void): void {
  const walk = startOf(ranking);
  if (walk.p * RARE < walk.n) {
    const all = cornersOf(ranking);
    KEPT.set(ranking, all);
    for (let from = 0; from < all.tp.length; from += BLOCK) visit(part(all, from, from + BLOCK));
    return;
  }
  const block = emptyCorners(Math.min(BLOCK, walk.p));
  while (walk.p > 0) visit(nextCorners(ranking, walk, block));
}

/** How many positives and negatives are not yet passed. */
type Walk = Record<'p' | 'n', number>;

function startOf({ positives, negatives }: Ranking): Walk {
  return { p: positives.levels.length, n: negatives.levels.length };
}

/** Where positives are rare, long runs of negatives lie between two corners, and are passed this many at a time. */
const STRIDE = 16;

/** Walks on until `into` is full, and returns the part of it that is filled. */
function nextCorners({ positives, negatives }: Ranking, walk: Walk, into: Corners): Corners {
  const { levels, tp, fp, fpAbove } = into;
  const high = positives.levels;
  const low = negatives.levels;
  let { p, n } = walk;
  let count = 0;
  for (; p > 0 && count < levels.length; count++) {
    const level = high[p - 1];
    while (p > 0 && high[p - 1] === level) p--;
    while (n >= STRIDE && low[n - STRIDE] > level) n -= STRIDE;
    while (n > 0 && low[n - 1] > level) n--;
    fpAbove[count] = weightFrom(negatives, n);
    while (n > 0 && low[n - 1] === level) n--;
    levels[count] = level;
    tp[count] = weightFrom(positives, p);
    fp[count] = weightFrom(negatives, n);
  }
  walk.p = p;
  walk.n = n;
  return part(into, 0, count);
}

function part(corners: Corners, from: number, to: number): Corners {
  const [levels, tp, fp, fpAbove] = [corners.levels, corners.tp, corners.fp, corners.fpAbove].map((all) =>
    all.subarray(from, to),
  );
  return { levels, tp, fp, fpAbove };
}

function emptyCorners(length: number): Corners {
  const [levels, tp, fp, fpAbove] = [0, 1, 2, 3].map(() => new Float64Array(length));
  return { levels, tp, fp, fpAbove };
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
