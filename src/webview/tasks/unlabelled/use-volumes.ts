import type { UnlabelledModelResult, UnlabelledResult } from '../../../shared/result';
import { thresholdName } from '../../../shared/threshold-names';
import type { ModelPlot } from '../../../shared/view';
import { isLooser } from '../../threshold/band';
import { pointFor, type OperatingPoint } from '../../threshold/operating-point';
import { useHandle, type Handle } from '../../threshold/use-handle';
import { usePolicyChoice } from '../../threshold/use-policy-choice';
import { useThreshold, type ThresholdControl } from '../../threshold/use-threshold';
import type { BodyProps } from '../task-view';

// In the plot of a model without labels, `tp` counts the rows that a threshold takes, and `fn` the others.

export interface VolumeControls {
  /** The volumes at the thresholds on screen, which may be newer than the engine's result. */
  readonly current: UnlabelledModelResult;
  readonly threshold: number;
  readonly control: ThresholdControl;
  /** Where the band starts on screen, and its handle. */
  readonly bandEnd: number | undefined;
  readonly band: Handle;
}

/** The threshold and the band's end, each of which stops at the other. */
export function useVolumes({ result, model, context }: BodyProps<UnlabelledResult>, plot: ModelPlot): VolumeControls {
  const confirmed = result.models[model];
  const { flagged, reviewed = 0, passed, review, segments } = confirmed;
  const choose = usePolicyChoice(context.layers.pinned);
  const taking = (threshold: number, tp: number): OperatingPoint | undefined =>
    segments
      ? pointFor(plot, threshold)
      : { threshold, counts: { tp, fp: 0, fn: flagged + reviewed + passed - tp, tn: 0 } };

  const countsOf = (tp: number, rows: number) => ({ tp, fp: 0, fn: rows - tp, tn: 0 });
  const counted = {
    ...confirmed,
    ...countsOf(flagged, flagged + reviewed + passed),
    review: undefined,
    segments: segments?.map((segment) => ({ ...segment, ...countsOf(segment.flagged, segment.rows) })),
  };
  const control: ThresholdControl = useThreshold(counted, model, thresholdName(result.models, { model }), plot, {
    dropSegments: () => choose('thresholdBy', ''),
    stopBefore: (wanted) =>
      review && !review.goal && isLooser(plot, wanted, review.threshold)
        ? taking(review.threshold, flagged + reviewed)
        : undefined,
  });
  const threshold = control.threshold ?? confirmed.threshold;
  const { handle, ahead } = useHandle({
    model,
    plot,
    confirmed: review?.threshold ?? null,
    isAnswered: (moved) => !review || (moved === review.threshold && review.thresholdSource === 'given'),
    send: (value) => choose('review', value ?? ''),
    stopBefore: (end) => (isLooser(plot, threshold, end) ? taking(threshold, control.counts.tp) : undefined),
  });
  const moved = control.isConfirmed ? confirmed : movedTo(confirmed, { threshold, counts: control.counts });
  // With segments, only the engine can count the band.
  const current = ahead && !moved.segments ? withBand(moved, ahead.threshold, ahead.counts.tp) : moved;
  return { current, threshold, control, bandEnd: ahead?.threshold ?? review?.threshold, band: handle };
}

/** A model's volumes at one other threshold. Only the engine can count by day, so that is left out. */
export function movedTo(
  model: UnlabelledModelResult,
  { threshold, counts: { tp, fn } }: OperatingPoint,
): UnlabelledModelResult {
  const { review, flagged, segments } = model;
  const moved: UnlabelledModelResult = {
    ...model,
    threshold,
    thresholdSource: 'given',
    goal: undefined,
    flagged: tp,
    reviewed: undefined,
    passed: fn,
    flagRate: tp / (tp + fn),
    intervals: { flagRate: null },
    review: undefined,
    perDay: undefined,
    thresholdBy: undefined,
    segments: undefined,
  };
  // The counts of segments are not those of the band's end alone.
  return review && !segments ? withBand(moved, review.threshold, flagged + review.rows) : moved;
}

/** `taken` is the number of rows from `end` on, flagged or not. */
function withBand(model: UnlabelledModelResult, end: number, taken: number): UnlabelledModelResult {
  const rows = Math.max(0, taken - model.flagged);
  return {
    ...model,
    reviewed: rows,
    passed: model.passed + (model.reviewed ?? 0) - rows,
    review: { threshold: end, thresholdSource: 'given', rows, positives: null, recall: null },
    perDay: undefined,
  };
}
