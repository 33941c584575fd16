import type { Metric } from '../../core/counts';
import type { PerClassSlice } from '../../shared/result';
import { findingAlpha, sliceHead, worstFirst, type Slicing } from '../slices';
import type { Sampling } from '../task';
import { accuracyEvidence } from './intervals';

export interface SliceScores {
  readonly accuracy: number;
  readonly macroF1: Metric;
}

/** Adds intervals and findings to each slice's numbers. `overall` is the accuracy of the whole file. */
export function perClassSlices(
  slicing: Slicing,
  scores: readonly SliceScores[],
  overall: number,
  isRight: (row: number) => boolean,
  sampling: Sampling,
): PerClassSlice[] {
  const slices = scores.map(({ accuracy, macroF1 }, slice): PerClassSlice => {
    const evidence = accuracyEvidence(slicing.rows[slice], isRight, sampling);
    const interval = evidence.interval(findingAlpha(slicing));
    const head = sliceHead(slicing, slice, sampling.weighting, { size: evidence.size, interval, overall });
    return { ...head, accuracy, macro: { f1: macroF1 }, intervals: { accuracy: evidence.interval() } };
  });
  return worstFirst(slices, ({ accuracy }) => accuracy);
}
