import { useEffect, useRef, useState } from 'preact/hooks';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import { pointFor, type OperatingPoint } from './operating-point';

/** The ways to move one of the slider's handles. */
export interface Handle {
  readonly moveTo: (point: OperatingPoint) => void;
  readonly set: (threshold: number | undefined) => void;
  readonly step: (toward: 1 | -1) => void;
  /** Discards a move that the engine has not answered yet. Call it when something else sets the threshold. */
  readonly release: () => void;
}

interface HandleSource {
  readonly model: number;
  readonly plot: ModelPlot | null;
  /** Where the engine's result has the handle. */
  readonly confirmed: number | null;
  /** Whether the engine's result is the answer to a move to this threshold. */
  readonly isAnswered: (threshold: number) => boolean;
  readonly send: (threshold: number | undefined) => void;
  /** Where the handle stops on its way to a threshold, if the other handle is in between. */
  readonly stopBefore?: (threshold: number) => OperatingPoint | undefined;
}

/** A drag is sent to the host when the pointer is released, or has not moved for this long. */
export const REST_MS = 100;

/** `ahead` is the point just moved to, until the engine's result catches up with it. */
export function useHandle({ model, plot, confirmed, isAnswered, send, stopBefore }: HandleSource): {
  handle: Handle;
  ahead: OperatingPoint | undefined;
} {
  const { ask } = useHost();
  const [draft, setDraft] = useState<OperatingPoint & { plot: ModelPlot | null }>();
  const ahead = draft?.plot === plot && !isAnswered(draft.threshold) ? draft : undefined;
  if (draft && !ahead) setDraft(undefined);
  const threshold = ahead?.threshold ?? confirmed;

  // Key presses can outrun the engine's answers, so each step starts where the one before it ended.
  const steps = useRef<Promise<number>>(undefined);
  const lastStep = useRef<{ from: number | null; to: number }>(undefined);

  // The host answers each threshold with a result and a status bar update, which would make a drag drop frames.
  const unsent = useRef<{ timer: ReturnType<typeof setTimeout>; flush: () => void }>(undefined);
  const dropUnsent = () => {
    clearTimeout(unsent.current?.timer);
    unsent.current = undefined;
  };
  const sendNow = (value: number | undefined) => {
    dropUnsent();
    send(value);
  };
  const release = () => {
    dropUnsent();
    setDraft(undefined);
  };

  const moveTo = (wanted: OperatingPoint) => {
    const point = stopBefore?.(wanted.threshold) ?? wanted;
    if (point.threshold === threshold) return;
    setDraft({ ...point, plot });
    dropUnsent();
    const flush = () => sendNow(point.threshold);
    unsent.current = { timer: setTimeout(flush, REST_MS), flush };
  };
  useEffect(() => {
    const onPointerUp = () => unsent.current?.flush();
    addEventListener('pointerup', onPointerUp);
    return () => removeEventListener('pointerup', onPointerUp);
  }, []);
  const set = (value: number | undefined) => {
    // A number beyond the other handle is sent as typed, and the panel then says what is wrong with it.
    const point = plot && value !== undefined && !stopBefore?.(value) ? pointFor(plot, value) : undefined;
    setDraft(point && { ...point, plot });
    sendNow(value);
  };
  const step = (toward: 1 | -1) => {
    if (threshold === null) return;
    const start = lastStep.current?.from === threshold ? lastStep.current.to : threshold;
    const next = (steps.current ?? Promise.resolve(start))
      .then((from) => ask({ kind: 'step', model, threshold: from, toward }))
      .then((to) => stopBefore?.(to)?.threshold ?? to);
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
  return { ahead, handle: { moveTo, set, step, release } };
}
