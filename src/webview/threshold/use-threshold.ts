import type { Average } from '../../core/averages';
import type { Counts, Metric } from '../../core/counts';
import type { PolicyResult } from '../../shared/policy';
import type { ModelThresholds } from '../../shared/policy-text';
import type { ThresholdPart } from '../../shared/result';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import type { OperatingPoint } from './operating-point';
import { useHandle, type Handle } from './use-handle';

/** One model's numbers at a threshold. Spans and boxes have no true negatives. */
export interface ThresholdModel extends Omit<Counts, 'tn'>, Average, Omit<ThresholdPart, 'label'>, PolicyResult {
  readonly name: string;
  readonly tn?: number;
  readonly averagePrecision: Metric;
}

export interface ThresholdControl extends Handle {
  /** The name under which it is remembered and pinned. */
  readonly name: string;
  /** `null` for predicted labels. */
  readonly threshold: number | null;
  /** Always exact for `threshold`, or for the thresholds by segment. */
  readonly counts: Counts;
  /** Whether the engine's result is for this very threshold. */
  readonly isConfirmed: boolean;
}

/** What a band and segments change about moving the threshold. */
interface PolicyLimits {
  readonly stopBefore: (threshold: number) => OperatingPoint | undefined;
  /** A threshold that is moved is for all rows. */
  readonly dropSegments: () => void;
}

/** The threshold on screen: the one just dragged to, until the engine's result catches up with it. */
export function useThreshold(
  result: Pick<ThresholdModel, keyof Counts | 'thresholdSource'> & ModelThresholds,
  model: number,
  name: string,
  plot: ModelPlot | null,
  policy?: PolicyLimits,
): ThresholdControl {
  const { send } = useHost();
  const { handle, ahead } = useHandle({
    model,
    plot,
    confirmed: result.threshold ?? null,
    isAnswered: (moved) => moved === result.threshold && result.thresholdSource === 'given' && !result.segments,
    stopBefore: policy?.stopBefore,
    send(value) {
      send({ type: 'threshold', name, value });
      if (value !== undefined && result.segments) policy?.dropSegments();
    },
  });
  return {
    ...handle,
    name,
    threshold: ahead?.threshold ?? result.threshold ?? null,
    counts: ahead?.counts ?? { tn: 0, ...result },
    isConfirmed: !ahead,
  };
}
