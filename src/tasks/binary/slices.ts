import { fBeta, ratesOf } from '../../core/counts';
import { averagePrecisionInterval } from '../../core/intervals';
import type { BinarySlice } from '../../shared/result';
import { findingZ, sliceHead, worstFirst, type Slicing } from '../slices';
import type { ScoredModel } from './scored-model';
import type { Threshold } from './threshold';

/** Gives the slices at a threshold, the worst first. */
export type BinarySlices = (threshold: Threshold | undefined) => BinarySlice[];

/** Sorts each slice's scores once, so that moving the threshold is quick. */
export function binarySlices(whole: ScoredModel, slicing: Slicing): BinarySlices {
  const bySlice = slicing.rows.map((rows) => whole.onRows(rows));
  const z = findingZ(slicing);
  return (threshold) => {
    const overall = fBeta(whole.counts(threshold), 1);
    const slices = bySlice.map((own, slice): BinarySlice => {
      const counts = own.counts(threshold);
      const { precision, recall, f1 } = ratesOf(counts);
      const { averagePrecision, rocAuc } = own.areas();
      const rates = own.intervalsAt(threshold);
      const intervals = {
        precision: rates.precision,
        recall: rates.recall,
        f1: rates.f1,
        averagePrecision: averagePrecisionInterval(averagePrecision, own.positives()),
      };
      // The sample size counts only positives. Without any, a single false positive makes F1 0, which means nothing.
      const evidence = { size: own.positives(), interval: own.intervalsAt(threshold, z).f1, overall };
      const head = sliceHead(slicing, slice, whole.weighting, evidence);
      return { ...head, ...counts, precision, recall, f1, averagePrecision, rocAuc, intervals };
    });
    return worstFirst(slices, ({ f1 }) => f1);
  };
}
