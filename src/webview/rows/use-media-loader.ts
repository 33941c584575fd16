import { useContext, useMemo, useState } from 'preact/hooks';
import type { Answer } from '../../shared/queries';
import type { Media } from '../../shared/rows';
import { PreferencesContext, useHost } from '../host';

// The page never sees a path that it could load. It asks the engine for a row's bytes, and shows those.

export interface MediaLoader {
  readonly load: (column: string, index: number) => Promise<Media | null>;
  readonly isAnyMissing: boolean;
}

const BATCH = 12;

/** Gathers the requests of one moment into a few queries. */
export function useMediaLoader(model: number, revision: string): MediaLoader {
  const { ask } = useHost();
  const { mediaFolder } = useContext(PreferencesContext);
  const key = JSON.stringify([model, revision, mediaFolder]);
  const [missingIn, setMissingIn] = useState<string>();
  const load = useMemo(() => {
    const open = new Map<string, { indices: number[]; answer: Promise<Answer<'media'>> }>();
    const start = (column: string) => {
      const indices: number[] = [];
      const answer = new Promise((resolve) => setTimeout(resolve, 10)).then(() => {
        if (open.get(column)?.indices === indices) open.delete(column);
        return ask({ kind: 'media', model, column, indices });
      });
      open.set(column, { indices, answer });
      return { indices, answer };
    };
    return async (column: string, index: number) => {
      const waiting = open.get(column);
      const { indices, answer } = waiting && waiting.indices.length < BATCH ? waiting : start(column);
      const place = indices.push(index) - 1;
      const media = (await answer)[place];
      if (!media) setMissingIn(key);
      return media;
    };
  }, [key]);
  return useMemo(() => ({ load, isAnyMissing: missingIn === key }), [load, missingIn]);
}
