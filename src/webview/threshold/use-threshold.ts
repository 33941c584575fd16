import { useEffect, useRef, useState } from 'preact/hooks';
import type { Average } from '../../core/averages';
import type { Counts, Metric } from '../../core/counts';
import type { ThresholdPart } from '../../shared/result';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import { pointFor, type OperatingPoint } from './operating-point';

/** One model's numbers at a threshold. Spans and boxes have no true negatives. */
export interface ThresholdModel extends Omit<Counts, 'tn'>, Average, Omit<ThresholdPart, 'label'> {
  readonly name: string;
  readonly tn?: number;
  readonly averagePrecision: Metric;
}

export interface ThresholdControl {
  /** The name under which it is remembered and pinned. */
  readonly name: string;
  /** `null` for predicted labels. */
  readonly threshold: number | null;
  /** Always exact for `threshold`. */
  readonly counts: Counts;
  /** Whether the engine's result is for this very threshold. */
  readonly isConfirmed: boolean;
  readonly moveTo: (point: OperatingPoint) => void;
  readonly set: (threshold: number | undefined) => void;
  readonly step: (toward: 1 | -1) => void;
  /** Discards a move that the engine has not answered yet. Call it when something else sets the threshold. */
  readonly release: () => void;
}

/** A drag is sent to the host when the pointer is released, or has not moved for this long. */
const REST_MS = 100;

/** The threshold on screen: the one just dragged to, until the engine's result catches up with it. */
export function useThreshold(
  result: ThresholdModel,
  model: number,
  name: string,
  plot: ModelPlot | null,
): ThresholdControl {
  const { send, ask } = useHost();
  const [draft, setDraft] = useState<OperatingPoint & { plot: ModelPlot | null }>();
  const ahead =
    draft?.plot === plot && (draft.threshold !== result.threshold || result.thresholdSource !== 'given')
      ? draft
      : undefined;
  if (draft && !ahead) setDraft(undefined);
  const threshold = ahead?.threshold ?? result.threshold ?? null;

  // Key presses can outrun the engine's answers, so each step starts where the one before it ended.
  const steps = useRef<Promise<number>>(undefined);
  const lastStep = useRef<{ from: number | null; to: number }>(undefined);

  // The host answers each threshold with a result and a status bar update, which would make a drag drop frames.
  const unsent = useRef<{ timer: ReturnType<typeof setTimeout>; value: number }>(undefined);
  const dropUnsent = () => {
    clearTimeout(unsent.current?.timer);
    unsent.current = undefined;
  };
  const sendThreshold = (value: number | undefined) => {
    dropUnsent();
    send({ type: 'threshold', name, value });
  };
  const release = () => {
    dropUnsent();
    setDraft(undefined);
  };

  const moveTo = (point: OperatingPoint) => {
    if (point.threshold === threshold) return;
    setDraft({ ...point, plot });
    dropUnsent();
    unsent.current = { timer: setTimeout(() => sendThreshold(point.threshold), REST_MS), value: point.threshold };
  };
  useEffect(() => {
    const onPointerUp = () => unsent.current && sendThreshold(unsent.current.value);
    addEventListener('pointerup', onPointerUp);
    return () => removeEventListener('pointerup', onPointerUp);
  }, [name]);
  const set = (value: number | undefined) => {
    const point = plot && value !== undefined ? pointFor(plot, value) : undefined;
    setDraft(point && { ...point, plot });
    sendThreshold(value);
  };
  const step = (toward: 1 | -1) => {
    if (threshold === null) return;
    const start = lastStep.current?.from === threshold ? lastStep.current.to : threshold;
    const next = (steps.current ?? Promise.resolve(start)).then((from) =>
      ask({ kind: 'step', model, threshold: from, toward }),
    );
    steps.current = next;
    void next
      .then(
        (to) => {
          lastStep.current = { from: threshold, to };
          set(to);
        },
        () => undefined,
      )
      .then(() => {
        if (steps.current === next) steps.current = undefined;
      });
  };
  if (lastStep.current && lastStep.current.from !== threshold) lastStep.current = undefined;
  return {
    name,
    threshold,
    counts: ahead?.counts ?? { tn: 0, ...result },
    isConfirmed: !ahead,
    moveTo,
    set,
    step,
    release,
  };
}
