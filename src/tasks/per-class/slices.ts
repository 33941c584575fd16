import { sumOf, type Metric } from '../../core/counts';
import { effectiveSize, wilson } from '../../core/wilson';
import { squaredWeights, weightingOf, type Weighting } from '../../read/weights';
import type { PerClassSlice } from '../../shared/result';
import { findingZ, sliceHead, worstFirst, type Slicing } from '../slices';

export interface SliceScores {
  readonly accuracy: number;
  readonly macroF1: Metric;
}

/** Adds intervals and findings to each slice's numbers. `overall` is the accuracy of the whole file. */
export function perClassSlices(
  slicing: Slicing,
  scores: readonly SliceScores[],
  overall: number,
  weighting: Weighting | undefined,
): PerClassSlice[] {
  const z = findingZ(slicing);
  const slices = scores.map(({ accuracy, macroF1 }, slice): PerClassSlice => {
    const own = weightingOf(weighting, slicing.rows[slice]);
    const size = own ? effectiveSize(sumOf(own.values), sumOf(squaredWeights(own))) : slicing.rows[slice].length;
    const head = sliceHead(slicing, slice, weighting, { size, interval: wilson(accuracy, size, z), overall });
    return { ...head, accuracy, macro: { f1: macroF1 }, intervals: { accuracy: wilson(accuracy, size) } };
  });
  return worstFirst(slices, ({ accuracy }) => accuracy);
}
