import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { CorrectionChange } from '../shared/corrections';
import type { FromPanel } from '../shared/messages';
import type { ReadOptions } from '../shared/options';
import { problemOf, type Problem } from '../shared/problem';
import type { Answer, Query, QueryKind } from '../shared/queries';
import { NO_PREFERENCES } from '../shared/state';

/** The panel's only connection to the extension host, or to a report's embedded data. */
export interface Host {
  /** False in a report, which has no engine. Controls that need the engine are then hidden. */
  readonly isLive: boolean;
  readonly hasRows: boolean;
  /** Whether a class has a view of its own. */
  readonly opens: (label: string) => boolean;
  readonly send: (message: FromPanel) => void;
  /** Rejects with an `InputError`. */
  readonly ask: <K extends QueryKind>(query: Query<K>, signal?: AbortSignal) => Promise<Answer<K>>;
  /** Resolves once the changes are on disk, and otherwise rejects with an `InputError`. */
  readonly correct: (changes: readonly CorrectionChange[]) => Promise<void>;
  /** The user's place in the panel, which outlives the page while the panel is hidden. */
  readonly place: { get(key: string): unknown; set(key: string, value: unknown): void };
}

export const HostContext = createContext<Host | undefined>(undefined);

export function useHost(): Host {
  const host = useContext(HostContext);
  if (!host) throw new Error('The panel has no host');
  return host;
}

export const PreferencesContext = createContext(NO_PREFERENCES);

/** Returns a function that changes some read options, and keeps the user's others. */
export function useChoose(type: 'choose' | 'answer' = 'choose'): (change: ReadOptions) => void {
  const { send } = useHost();
  return (readOptions) => {
    const unset = Object.entries<unknown>(readOptions).flatMap(([name, value]) => (value === undefined ? name : []));
    send({ type, readOptions, unset });
  };
}

/** Like `useState`, but the value is still there after a change of tab, and after the panel was hidden. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const { place } = useHost();
  const [, rerender] = useState({});
  const set = (value: T) => {
    place.set(key, value);
    rerender({});
  };
  // The cast is safe, because each key is set in one place only.
  return [(place.get(key) as T | undefined) ?? initial, set];
}

export interface Asked<T> {
  /** The last answer, which stays on screen while a newer one is on its way. */
  readonly answer?: T;
  readonly problem?: Problem;
  readonly isCurrent: boolean;
}

/** A drag or typing changes a query many times, so it is run only when it has stayed the same for this long. */
const DEBOUNCE_MS = 120;

/**
 * Runs a query. Whenever the query or the revision changes, it cancels the old one and runs the new one, debounced.
 * `selection` is the part of the query that the user picks with one click. A change in it is not debounced. Without a query,
 * there is no answer.
 */
export function useAnswer<K extends QueryKind>(
  query: Query<K> | undefined,
  revision: string,
  selection = '',
): Asked<Answer<K>> {
  const { ask } = useHost();
  const key = JSON.stringify([query, revision], (_, value: unknown) =>
    typeof value === 'number' ? String(value) : value,
  );
  const [last, setLast] = useState<{ key: string; answer?: Answer<K>; problem?: Problem }>();
  const lastSelection = useRef<string>(undefined);
  useEffect(() => {
    if (!query) return setLast(undefined);
    const delay = last && lastSelection.current === selection ? DEBOUNCE_MS : 0;
    lastSelection.current = selection;
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(
      () =>
        void ask<K>(query, signal).then(
          (answer) => signal.aborted || setLast({ key, answer }),
          (error: unknown) => signal.aborted || setLast({ key, problem: problemOf(error) }),
        ),
      delay,
    );
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [key]);
  return { ...last, isCurrent: !query || last?.key === key };
}
