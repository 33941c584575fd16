import { fBeta, ratesOf } from '../../core/counts';
import { areasOf } from '../../core/curve';
import { averagePrecisionInterval, effectivePositives, rateIntervals } from '../../core/intervals';
import { gather } from '../../core/partition';
import { countsAt, sortScores } from '../../core/sorted-scores';
import { squaredWeights, weightingOf } from '../../read/weights';
import type { BinarySlice } from '../../shared/result';
import { findingZ, sliceHead, worstFirst, type Slicing } from '../slices';
import { LABELS_THRESHOLD } from './data';
import type { ScoredModel } from './scored-model';
import type { Threshold } from './threshold';

/** Gives the slices at a threshold, the worst first. */
export type BinarySlices = (threshold: Threshold | undefined) => BinarySlice[];

/** Sorts each slice's scores once, so that moving the threshold is quick. */
export function binarySlices(whole: ScoredModel, slicing: Slicing): BinarySlices {
  const bySlice = slicing.rows.map((rows) => sortSlice(whole, rows));
  const z = findingZ(slicing);
  return (threshold) => {
    const overall = fBeta(whole.counts(threshold), 1);
    const value = threshold?.value ?? LABELS_THRESHOLD;
    const slices = bySlice.map(({ sorted, squares, averagePrecision, rocAuc, areaInterval }, slice): BinarySlice => {
      const [counts, squaredCounts] = [countsAt(sorted, value), squares && countsAt(squares, value)];
      const { precision, recall, f1 } = ratesOf(counts);
      const rates = rateIntervals(counts, squaredCounts);
      const intervals = {
        precision: rates.precision,
        recall: rates.recall,
        f1: rates.f1,
        averagePrecision: areaInterval,
      };
      // The sample size counts only positives. Without any, a single false positive makes F1 0, which means nothing.
      const evidence = {
        size: effectivePositives(sorted, squares),
        interval: rateIntervals(counts, squaredCounts, z).f1,
        overall,
      };
      const head = sliceHead(slicing, slice, whole.weighting, evidence);
      return { ...head, ...counts, precision, recall, f1, averagePrecision, rocAuc, intervals };
    });
    return worstFirst(slices, ({ f1 }) => f1);
  };
}

/** There may be tens of thousands of slices, so each keeps only its sorted scores and its areas. */
function sortSlice({ truth, model, weighting, hasScores }: ScoredModel, rows: Int32Array) {
  const sides = gather(truth, rows, Uint8Array);
  const scores = { ...model.scores, values: gather(model.scores.values, rows, Float64Array) };
  const own = weightingOf(weighting, rows);
  const sorted = sortScores(sides, scores, own?.values);
  const squares = own?.weighted ? sortScores(sides, scores, squaredWeights(own)) : undefined;
  const { averagePrecision = null, rocAuc = null } = hasScores ? areasOf(sorted) : {};
  return {
    sorted,
    squares,
    averagePrecision,
    rocAuc,
    areaInterval: averagePrecisionInterval(averagePrecision, sorted, squares),
  };
}
