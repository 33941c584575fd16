import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { FromPanel } from '../shared/messages';
import { problemOf, type Problem } from '../shared/problem';
import type { Answer, Queries, Query } from '../shared/view';

/** The panel's only way to the outside. */
export interface Link {
  /** False in a report, which has no engine: whatever needs one is left out. */
  readonly isLive: boolean;
  readonly hasRows: boolean;
  /** Whether a class has a view of its own. */
  readonly opens: (label: string) => boolean;
  readonly send: (message: FromPanel) => void;
  /** Rejects with a `Refusal`. */
  readonly ask: <K extends keyof Queries>(query: Query<K> & { kind: K }) => Promise<Answer<K>>;
}

export const LinkContext = createContext<Link | undefined>(undefined);

export function useLink(): Link {
  const link = useContext(LinkContext);
  if (!link) throw new Error('The panel has no link');
  return link;
}

export interface Asked<T> {
  /** The last answer, which stays on screen while a newer one is on its way. */
  readonly answer?: T;
  readonly problem?: Problem;
  readonly isCurrent: boolean;
}

/** Asks again whenever the query or the revision changes, once they have been still for a moment. */
export function useAnswer<K extends keyof Queries>(query: Query<K> & { kind: K }, revision: string): Asked<Answer<K>> {
  const { ask } = useLink();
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
