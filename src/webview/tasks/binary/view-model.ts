import { ratesOf } from '../../../core/counts';
import { rateIntervals, shareIntervals } from '../../../core/intervals';
import { withoutUnknown } from '../../../shared/estimates';
import type { PolicyResult } from '../../../shared/policy';
import type { BinaryModelResult, BinaryResult, ReadingSummary } from '../../../shared/result';
import type { ModelPlot } from '../../../shared/view';
import { bandEndOf, bandFrom } from '../../threshold/band';
import type { OperatingPoint } from '../../threshold/operating-point';
import type { Scored, ThresholdViewModel } from '../../threshold/view-model';
import type { ClassNames } from './words';

/** What every part of the binary view draws from. */
export interface BinaryViewModel extends ThresholdViewModel<BinaryResult> {
  readonly current: BinaryModelResult;
  readonly classNames: ClassNames;
}

export type ScoredViewModel = Scored<BinaryViewModel>;

/**
 * A model's result at another point, with one threshold for all rows. What only the engine knows is left out: the volumes by
 * day, and the intervals where there are weights, groups or unlabelled rows. The band stays if the model's `plot` is given.
 */
export function movedTo(
  model: BinaryModelResult,
  { threshold, counts }: OperatingPoint,
  { weight, group, aggregate }: Pick<ReadingSummary, 'weight' | 'group' | 'aggregate'>,
  plot?: ModelPlot | null,
): BinaryModelResult {
  const areIndependent =
    !model.allRows && !model.estimated && weight === undefined && (group === undefined || aggregate !== undefined);
  const intervals = rateIntervals(areIndependent ? shareIntervals(counts) : () => null);
  const rates = ratesOf(counts);
  const moved: BinaryModelResult = {
    ...model,
    ...counts,
    ...rates,
    ...(model.quadraticKappa !== undefined && { quadraticKappa: rates.kappa }),
    ...(model.allRows && { allRows: { ...model.allRows, flaggedShare: null }, labelledRows: undefined }),
    threshold,
    thresholdSource: 'given',
    goal: undefined,
    ...NO_POLICY,
    intervals: { ...model.intervals, ...intervals },
  };
  // Only the engine knows where the rows without labels lie, so a side that has grown is taken to hold some.
  const change = counts.tp + counts.fp - model.tp - model.fp;
  const grown = change > 0 ? (['tp', 'fp'] as const) : change < 0 ? (['fn', 'tn'] as const) : [];
  const known = withoutUnknown(moved, model.unknownCells && [...new Set([...model.unknownCells, ...grown])]);
  const end = plot && bandEndOf(model, plot);
  return end ? withBandFrom(known, plot, end) : known;
}

/** A model's result with its band's end at another point. */
export function withBandFrom(model: BinaryModelResult, plot: ModelPlot, end: OperatingPoint): BinaryModelResult {
  return { ...model, review: bandFrom(model, plot, end), perDay: undefined };
}

const NO_POLICY: Record<keyof PolicyResult, undefined> = {
  review: undefined,
  perDay: undefined,
  thresholdBy: undefined,
  segments: undefined,
  segmentGain: undefined,
};
