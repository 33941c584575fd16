import { createContext } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { CorrectionChange } from '../../shared/corrections';
import type { PanelState } from '../../shared/messages';
import { modelIndex } from '../../shared/result';
import { useHost, useKept } from '../host';
import { CORRECTED } from './corrected';
import { ReviewSession, type TitledList } from './session';
import { DecisionWriter } from './writer';

export interface Review {
  readonly writer: DecisionWriter;
  /** Set while a review is under way. */
  readonly session: ReviewSession | undefined;
  /** Reviews a list after the suspects, or without one, a sample of the rows that the model got right. */
  readonly start: (list?: TitledList) => void;
  readonly stop: () => void;
}

/** It has no value in a report. */
export const ReviewContext = createContext<Review | undefined>(undefined);

interface Request {
  /** The model and the rows that were on show. The review ends when the user turns to others. */
  readonly subject: string;
  readonly lists: readonly TitledList[];
  readonly first: number;
}

/** The review belongs to the whole panel, so that it outlasts a change of tab and any list that a correction empties. */
export function useReview(state: PanelState): Review | undefined {
  const { result, plots, stamp, inputs = [], preferences } = state;
  const { isLive, ask, correct } = useHost();
  const [, rerender] = useState({});
  const [initial, set] = useKept<readonly CorrectionChange[]>('unsaved decisions', []);
  const [writer] = useState(() => new DecisionWriter(correct, { initial, set }, () => rerender({})));
  useEffect(() => void writer.write(), []);

  const { focus, narrow } = preferences.options;
  const subject = JSON.stringify([preferences.model, preferences.readOptions, focus, narrow]);
  const [kept, setRequest] = useKept<Request | undefined>('review', undefined);
  const request = kept?.subject === subject ? kept : undefined;
  useEffect(() => (kept && !request ? setRequest(undefined) : undefined), [subject]);
  const session = useMemo(
    () => request && new ReviewSession(request.lists, request.first, ask, writer, () => rerender({})),
    [request],
  );
  useLayoutEffect(() => () => session?.end(), [session]);
  const version = stamp && [stamp, ...inputs.map((input) => input.stamp)].join();
  useLayoutEffect(() => (version === undefined ? undefined : session?.refresh()), [version]);
  useLayoutEffect(() => writer.markRead(), [plots?.key]);
  useLayoutEffect(() => plots && void session?.listAhead(), [session, plots?.key]);

  const start = (list?: TitledList) => {
    if (!result) return;
    const model = modelIndex(result, preferences.model);
    const suspects: TitledList = { title: 'Likely wrong labels', model, cell: { of: 'suspect' }, find: list?.find };
    const sample: TitledList = { title: 'A sample of right rows', model, cell: { of: 'sample' } };
    const lists = [
      ...(CORRECTED[result.task] === 'label' ? [suspects] : []),
      ...(list ? [list] : []),
      ...(CORRECTED[result.task] ? [sample] : []),
    ];
    setRequest({ subject, lists, first: list ? 0 : lists.length - 1 });
  };
  return isLive ? { writer, session, start, stop: () => setRequest(undefined) } : undefined;
}
