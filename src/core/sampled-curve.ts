import { axisOf, scoreAt, type Axis } from './axis';
import { bestFSignedScore, forEachPoint } from './curve';
import { forEachRecallStepBlock } from './recall-steps';
import {
  countsAt,
  countsAtSignedScore,
  nextUp,
  signedThreshold,
  thresholdFor,
  type SortedScores,
} from './sorted-scores';

/**
 * Exact operating points for the slider and the chart, from flagging nothing to flagging everything. Thinning only
 * omits points, so typing in the threshold of any point here gives exactly its counts.
 */
export interface SampledCurve {
  readonly thresholds: Float64Array;
  /** The lowest signed score that each point flags, descending. */
  readonly signedScores: Float64Array;
  readonly tp: Float64Array;
  readonly fp: Float64Array;
  /** The positives that have no score, and so are found at no threshold. */
  readonly missed?: number;
  /** Whether it holds every operating point. */
  readonly complete: boolean;
}

/** What it takes to draw a curve. */
export type CurveCounts = Pick<SampledCurve, 'tp' | 'fp' | 'missed'>;

/** A curve of about five times `detail` points. */
export function curveCounts(sorted: SortedScores, detail = 250): CurveCounts {
  const { tp, fp, missed } = sampleCurve(sorted, axisOf(sorted), detail);
  return { tp, fp, missed };
}

/** Returns at most about five times `detail` points. A curve with no more points than that is returned in full. */
export function sampleCurve(sorted: SortedScores, axis: Axis, detail = 600): SampledCurve {
  const every = everySignedScore(sorted, 5 * detail);
  const signedScores: number[] = [];
  const counts: { tp: number; fp: number }[] = [];
  for (const signedScore of [Infinity, ...(every ?? thinnedSignedScores(sorted, axis, detail))]) {
    const point = countsAtSignedScore(sorted, signedScore);
    const last = counts.at(-1);
    if (last?.tp === point.tp && last.fp === point.fp) continue;
    signedScores.push(signedScore);
    counts.push(point);
  }
  return {
    thresholds: Float64Array.from(signedScores, (signedScore) => thresholdFor(sorted, signedScore)),
    signedScores: Float64Array.from(signedScores),
    tp: Float64Array.from(counts, ({ tp }) => tp),
    fp: Float64Array.from(counts, ({ fp }) => fp),
    missed: countsAtSignedScore(sorted, -Infinity).fn,
    complete: every !== undefined,
  };
}

function everySignedScore(sorted: SortedScores, most: number): number[] | undefined {
  if (distinctExceeds(sorted.positives.signedScores, most) || distinctExceeds(sorted.negatives.signedScores, most)) {
    return undefined;
  }
  const signedScores: number[] = [];
  forEachPoint(sorted, (signedScore) => signedScores.push(signedScore));
  return signedScores.length > most ? undefined : signedScores;
}

function distinctExceeds(sorted: Float64Array, most: number): boolean {
  let distinct = 0;
  for (let i = 0; i < sorted.length && distinct <= most; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) distinct++;
  return distinct > most;
}

/**
 * Signed scores at even steps along the slider and the false-positive rate, and the extremes of precision by recall.
 */
function thinnedSignedScores(sorted: SortedScores, axis: Axis, detail: number): Float64Array {
  const negatives = sorted.negatives.signedScores;
  const signedScores = [bestFSignedScore(sorted, 1), ...precisionExtremes(sorted, detail)];
  for (let step = 0; step <= detail; step++) {
    signedScores.push(sorted.sign * scoreAt(axis, step / detail));
    if (negatives.length > 0) signedScores.push(negatives[Math.round((step / detail) * (negatives.length - 1))]);
  }
  return Float64Array.from(signedScores).sort().reverse();
}

/**
 * For each band of recall, keeps the recall steps with the highest and the lowest precision, and the last step. If that
 * gives no more than `bands` steps, it also keeps the point just before each one, where the curve is lowest.
 */
function precisionExtremes(sorted: SortedScores, bands: number): number[] {
  const highest = new Float64Array(bands + 1).fill(-1);
  const lowest = new Float64Array(bands + 1).fill(2);
  const kept = new Float64Array((bands + 1) * 3).fill(Infinity);
  const width = sorted.positives.total / bands;
  forEachRecallStepBlock(sorted, ({ signedScores, tp, fp }) => {
    for (let i = 0; i < tp.length; i++) {
      const signedScore = signedScores[i];
      const band = Math.min(bands, Math.floor(tp[i] / width));
      const precision = tp[i] / (tp[i] + fp[i]);
      if (precision > highest[band]) {
        highest[band] = precision;
        kept[band * 3] = signedScore;
      }
      if (precision < lowest[band]) {
        lowest[band] = precision;
        kept[band * 3 + 1] = signedScore;
      }
      kept[band * 3 + 2] = signedScore;
    }
  });
  const steps = [...new Set(kept)];
  return steps.length > bands ? steps : steps.flatMap((signedScore) => [signedScore, nextUp(signedScore)]);
}

/** The whole curve if it is short enough, and otherwise its points at these thresholds, which must go from strict to loose. */
export function curveAtThresholds(sorted: SortedScores, thresholds: Float64Array): SampledCurve {
  const onItsAxis = sampleCurve(sorted, axisOf(sorted));
  if (onItsAxis.complete) return onItsAxis;
  const counts = Array.from(thresholds, (threshold) => countsAt(sorted, threshold));
  const all = countsAtSignedScore(sorted, -Infinity);
  return {
    thresholds: Float64Array.of(...thresholds, -sorted.sign * Infinity),
    signedScores: Float64Array.of(...thresholds.map((threshold) => signedThreshold(sorted, threshold)), -Infinity),
    tp: Float64Array.from([...counts, all], ({ tp }) => tp),
    fp: Float64Array.from([...counts, all], ({ fp }) => fp),
    missed: all.fn,
    complete: false,
  };
}
