import type { EvaluateOptions } from '../../shared/options';
import type { BinaryModelResult } from '../../shared/result';
import { reviewRule, type RuleInForce } from '../../shared/threshold-rules';
import type { ModelPlot } from '../../shared/view';
import { bandEndOf, isLooser } from './band';
import { indexFor, pointAt, pointFor, type OperatingPoint } from './operating-point';
import { useHandle, type Handle } from './use-handle';
import { usePolicyChoice } from './use-policy-choice';
import { useThreshold, type ThresholdControl } from './use-threshold';

/** The controls of a binary model's review band and segments. */
export interface PolicyControl {
  /** The band's end. */
  readonly handle: Handle;
  /** Where that was just moved to, until the engine's result catches up with it. */
  readonly ahead: OperatingPoint | undefined;
  /** The band that is asked for, which the result lacks if it is upside down. */
  readonly rule: RuleInForce | undefined;
  /** Takes a number or a goal. An empty text removes the band. */
  readonly setBand: (rule: number | string) => void;
  /** An empty name goes back to one threshold. */
  readonly setSegments: (column: string) => void;
}

interface PolicySource {
  readonly confirmed: BinaryModelResult;
  readonly model: number;
  readonly name: string;
  readonly plot: ModelPlot | null;
  readonly layers: Readonly<Record<'given' | 'pinned', EvaluateOptions>>;
}

/** The threshold and the band's end, each of which stops at the other. */
export function usePolicy({ confirmed, model, name, plot, layers }: PolicySource): {
  control: ThresholdControl;
  policy: PolicyControl;
} {
  const { review } = confirmed;
  const choose = usePolicyChoice(layers.pinned);

  const control: ThresholdControl = useThreshold(confirmed, model, name, plot, {
    dropSegments: () => choose('thresholdBy', ''),
    stopBefore(threshold) {
      // An end that a goal sets follows the threshold, so it is never in the way.
      const end = ahead ?? (plot && !review?.goal ? bandEndOf(confirmed, plot) : undefined);
      return plot && end && isLooser(plot, threshold, end.threshold) ? end : undefined;
    },
  });
  const { handle, ahead } = useHandle({
    model,
    plot,
    confirmed: review?.threshold ?? null,
    isAnswered: (moved) => !review || (moved === review.threshold && review.thresholdSource === 'given'),
    send: (value) => choose('review', value ?? ''),
    stopBefore(end) {
      const { threshold, counts } = control;
      if (!plot || threshold === null || !isLooser(plot, threshold, end)) return undefined;
      if (!confirmed.segments) return { threshold, counts };
      // A goal may have put the end beyond the shared threshold, from where it can only come back.
      if (review && isLooser(plot, threshold, review.threshold))
        return isLooser(plot, review.threshold, end) ? bandEndOf(confirmed, plot) : undefined;
      // The segments' counts are not those of a point on the curve.
      return (
        pointFor(plot, threshold) ?? pointAt(plot, Math.min(indexFor(plot, threshold) + 1, plot.curve.tp.length - 1))
      );
    },
  });
  const setBand = (rule: number | string) => {
    handle.release();
    choose('review', rule);
  };
  const rule = reviewRule(layers.given, layers.pinned);
  return { control, policy: { handle, ahead, rule, setBand, setSegments: (column) => choose('thresholdBy', column) } };
}
