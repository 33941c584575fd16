import type { CurveCounts } from '../../core/sampled-curve';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The squared distance, in pixels, from the pointer to a point. */
export type Distance = (point: Point) => number;

/** The chart points of a sampled curve. Flagging nothing has no precision, so that point takes the next point's. */
export function precisionRecallPoints({ tp, fp, missed = 0 }: CurveCounts): Point[] {
  const positives = tp[tp.length - 1] + missed;
  if (positives === 0) return [];
  const precisionAt = (index: number) => tp[index] / (tp[index] + fp[index]);
  return Array.from(tp, (found, index) => ({
    x: found / positives,
    y: precisionAt(found + fp[index] === 0 ? index + 1 : index),
  }));
}

/** The index of the point nearest to the pointer; -1 if there is none. */
export function nearest(points: readonly Point[], distance: Distance, from = 0): number {
  let best = -1;
  let least = Infinity;
  for (let index = from; index < points.length; index++) {
    const gap = distance(points[index]);
    if (gap < least) [best, least] = [index, gap];
  }
  return best;
}
