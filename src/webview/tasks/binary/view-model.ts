import { ratesOf } from '../../../core/counts';
import { rateIntervals, shareIntervals } from '../../../core/intervals';
import type { BinaryModelResult, BinaryResult, ReadingSummary } from '../../../shared/result';
import type { OperatingPoint } from '../../threshold/operating-point';
import type { Scored, ThresholdViewModel } from '../../threshold/view-model';
import type { ClassNames } from './words';

/** What every part of the binary view draws from. */
export interface BinaryViewModel extends ThresholdViewModel<BinaryResult> {
  readonly current: BinaryModelResult;
  readonly classNames: ClassNames;
}

export type ScoredViewModel = Scored<BinaryViewModel>;

/** A model's result at another point. With weights or groups, intervals need sums that only the engine has, so they are left out. */
export function movedTo(
  model: BinaryModelResult,
  { threshold, counts }: OperatingPoint,
  { weight, group, aggregate }: Pick<ReadingSummary, 'weight' | 'group' | 'aggregate'>,
): BinaryModelResult {
  const areIndependent = weight === undefined && (group === undefined || aggregate !== undefined);
  const intervals = rateIntervals(areIndependent ? shareIntervals(counts) : () => null);
  return {
    ...model,
    ...counts,
    ...ratesOf(counts),
    threshold,
    thresholdSource: 'given',
    goal: undefined,
    intervals: { ...model.intervals, ...intervals },
  };
}
