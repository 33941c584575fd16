import { useEffect, useState } from 'preact/hooks';
import { problemOf, type Problem } from '../../shared/problem';
import type { Query } from '../../shared/queries';
import type { Findings } from '../../shared/weak-slices';
import { useHost } from '../host';

type Ended =
  | { readonly is: 'done'; readonly findings: Findings }
  | { readonly is: 'failed'; readonly problem: Problem }
  | { readonly is: 'cancelled' };

type Search = Ended | { readonly is: 'running'; readonly earlier: Findings | undefined };

/** A search is costly, so after a change it waits longer than other queries do, and outlasts the pauses of a drag. */
const DEBOUNCE_MS = 500;
const MAX_KEPT = 20;

/** The last findings by query and revision, so that coming back to a tab does not search again. */
const kept = new Map<string, Findings>();

/** Searches for weak slices, and again whenever the query or the revision changes, unless the user has cancelled. */
export function useFindings(query: Query<'findings'>, revision: string) {
  const { ask, isLive } = useHost();
  const key = JSON.stringify([query, revision]);
  const [last, setLast] = useState<{ key: string; ended: Ended }>();
  const [firstKey, setFirstKey] = useState(key);
  const findings = kept.get(key);
  const isCurrent = last && (last.key === key || last.ended.is === 'cancelled');
  const ended: Ended | undefined = findings ? { is: 'done', findings } : isCurrent ? last.ended : undefined;

  useEffect(() => {
    if (findings) setLast({ key, ended: { is: 'done', findings } });
    if (ended) return;
    const controller = new AbortController();
    const { signal } = controller;
    const finish = (outcome: Ended) => {
      if (signal.aborted) return;
      if (outcome.is === 'done') kept.set(key, outcome.findings);
      for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(oldest);
      setLast({ key, ended: outcome });
    };
    const run = () =>
      void ask(query, signal).then(
        (answer) => finish({ is: 'done', findings: answer }),
        (error: unknown) => finish({ is: 'failed', problem: problemOf(error) }),
      );
    const timer = setTimeout(run, isLive && key !== firstKey ? DEBOUNCE_MS : 0);
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [key, ended?.is]);

  const search: Search = ended ?? {
    is: 'running',
    earlier: last?.ended.is === 'done' ? last.ended.findings : undefined,
  };
  return {
    search,
    cancel: () => setLast({ key, ended: { is: 'cancelled' } }),
    restart: () => {
      setFirstKey(key);
      setLast(undefined);
    },
  };
}
