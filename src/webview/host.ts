import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { FromPanel } from '../shared/messages';
import { problemOf, type Problem } from '../shared/problem';
import type { Answer, Query, QueryKind } from '../shared/queries';

/** The panel's only connection to the extension host, or to a report's embedded data. */
export interface Host {
  /** False in a report, which has no engine. Controls that need the engine are then hidden. */
  readonly isLive: boolean;
  readonly hasRows: boolean;
  /** Whether a class has a view of its own. */
  readonly opens: (label: string) => boolean;
  readonly send: (message: FromPanel) => void;
  /** Rejects with an `InputError`. */
  readonly ask: <K extends QueryKind>(query: Query<K>) => Promise<Answer<K>>;
}

export const HostContext = createContext<Host | undefined>(undefined);

export function useHost(): Host {
  const host = useContext(HostContext);
  if (!host) throw new Error('The panel has no host');
  return host;
}

export interface Asked<T> {
  /** The last answer, which stays on screen while a newer one is on its way. */
  readonly answer?: T;
  readonly problem?: Problem;
  readonly isCurrent: boolean;
}

/** Runs a query, and runs it again, debounced, whenever the query or the revision changes. */
export function useAnswer<K extends QueryKind>(query: Query<K>, revision: string): Asked<Answer<K>> {
  const { ask } = useHost();
  const key = JSON.stringify([query, revision], (_, value: unknown) =>
    typeof value === 'number' ? String(value) : value,
  );
  const [last, setLast] = useState<{ key: string; answer?: Answer<K>; problem?: Problem }>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(
      () =>
        void ask<K>(query).then(
          (answer) => wanted && setLast({ key, answer }),
          (error: unknown) => wanted && setLast({ key, problem: problemOf(error) }),
        ),
      last ? 120 : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { ...last, isCurrent: last?.key === key };
}
