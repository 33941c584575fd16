import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks';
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

interface Props {
  readonly kind: 'image' | 'audio';
  readonly column: string;
  readonly index: number;
  /** The cell's own text. */
  readonly text: string;
  readonly loader: MediaLoader;
}

/** An image or a player, loaded once it is in view, and freed when it leaves the page. */
export function MediaView({ kind, column, index, text, loader: { load } }: Props) {
  const root = useRef<HTMLSpanElement>(null);
  const [url, setUrl] = useState<string | null>();
  useEffect(() => {
    let made: string | undefined;
    let isWanted = true;
    const show = (media: Media | null) => {
      if (!isWanted) return;
      made = media ? URL.createObjectURL(new Blob([Uint8Array.from(media.bytes)], { type: media.type })) : undefined;
      setUrl(made ?? null);
    };
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      load(column, index).then(show, () => show(null));
    });
    if (root.current) observer.observe(root.current);
    return () => {
      isWanted = false;
      observer.disconnect();
      if (made) URL.revokeObjectURL(made);
    };
  }, [load, column, index]);
  return (
    <span
      ref={root}
      class={`media ${kind} ${url === null ? 'missing' : ''}`}
      title={url === null ? `Not found: ${text}` : undefined}
    >
      {url && kind === 'image' && <img src={url} alt={text} onError={() => setUrl(null)} />}
      {url && kind === 'audio' && (
        <audio src={url} controls controlsList="nodownload noplaybackrate" aria-label={text} />
      )}
    </span>
  );
}
