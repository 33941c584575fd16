import type { EvaluateOptions } from '../../shared/options';
import { reviewRule, type RuleInForce } from '../../shared/threshold-rules';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import { bandEndOf, flaggedFrom, isLooser, type PolicyModel } from './band';
import { indexFor, pointAt, pointFor, type OperatingPoint } from './operating-point';
import { useHandle, type Handle } from './use-handle';
import { useThreshold, type ThresholdControl } from './use-threshold';

/** The controls of a model's review band and segments. */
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
  readonly confirmed: PolicyModel;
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
  const { review, segments } = confirmed;
  const { send } = useHost();
  // An empty choice is stored only to switch a pinned one off, so that it hides nothing that is pinned later.
  const choose = (option: 'review' | 'thresholdBy', value: number | string) =>
    send(
      value === '' && layers.pinned[option] === undefined
        ? { type: 'options', unset: [option] }
        : { type: 'options', set: { [option]: value } },
    );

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
    stopBefore(end): OperatingPoint | undefined {
      const { threshold, counts } = control;
      if (!plot || threshold === null) return undefined;
      const limit = flaggedFrom(plot, threshold, ahead?.threshold ?? review?.threshold, segments);
      if (!isLooser(plot, limit, end)) return undefined;
      if (!segments) return { threshold, counts };
      // The segments' counts are not those of a point on the curve.
      return pointFor(plot, limit) ?? pointAt(plot, Math.min(indexFor(plot, limit) + 1, plot.curve.tp.length - 1));
    },
  });
  const setBand = (rule: number | string) => {
    handle.release();
    choose('review', rule);
  };
  const rule = reviewRule(layers.given, layers.pinned);
  return { control, policy: { handle, ahead, rule, setBand, setSegments: (column) => choose('thresholdBy', column) } };
}
