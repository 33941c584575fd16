import { createContext } from 'preact';
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Media } from '../../shared/rows';
import type { MediaLoader } from './use-media-loader';

/** Is told the width and height of an image, in its own pixels, once it has loaded. */
export const ImageSizeContext = createContext<(size: readonly [number, number]) => void>(() => undefined);

interface Props {
  readonly kind: 'image' | 'audio';
  readonly column: string;
  readonly index: number;
  /** The cell's own text. */
  readonly text: string;
  readonly loader: MediaLoader;
  /** Whether an image keeps all of its pixels. Otherwise it is a thumbnail. */
  readonly isFullSize?: boolean;
}

/** An image or a player, loaded once it is in view, and freed when it leaves the page. */
export function MediaView({ kind, column, index, text, loader: { load }, isFullSize }: Props) {
  const root = useRef<HTMLSpanElement>(null);
  const [blob, setBlob] = useState<Blob | null>();
  useEffect(() => {
    let isWanted = true;
    const show = (media: Media | null) =>
      isWanted && setBlob(media && new Blob([Uint8Array.from(media.bytes)], { type: media.type }));
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      load(column, index).then(show, () => show(null));
    });
    if (root.current) observer.observe(root.current);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [load, column, index]);
  const Content = kind === 'audio' ? Player : isFullSize ? FullImage : Thumbnail;
  return (
    <span
      ref={root}
      class={`media ${kind} ${blob === null ? 'missing' : ''}`}
      title={blob === null ? `Not found: ${text}` : undefined}
    >
      {blob && <Content blob={blob} text={text} onError={() => setBlob(null)} />}
    </span>
  );
}

interface ContentProps {
  readonly blob: Blob;
  readonly text: string;
  readonly onError: () => void;
}

/** The longer side of a thumbnail, in pixels. */
const MAX_THUMBNAIL_SIDE = 512;

/** A canvas, because the browser caches each `img` that it has shown, and its memory would grow with every page. */
function Thumbnail({ blob, text, onError }: ContentProps) {
  const root = useRef<HTMLCanvasElement>(null);
  const onSize = useContext(ImageSizeContext);
  useEffect(() => {
    let isWanted = true;
    const draw = (bitmap: ImageBitmap) => {
      if (isWanted && root.current) {
        drawThumbnail(root.current, bitmap);
        onSize([bitmap.width, bitmap.height]);
      }
      bitmap.close();
    };
    createImageBitmap(blob).then(draw, () => isWanted && onError());
    return () => {
      isWanted = false;
    };
  }, [blob]);
  return <canvas ref={root} width={0} height={0} role="img" aria-label={text} />;
}

function drawThumbnail(canvas: HTMLCanvasElement, bitmap: ImageBitmap): void {
  const scale = Math.min(1, MAX_THUMBNAIL_SIDE / Math.max(bitmap.width, bitmap.height));
  canvas.width = Math.ceil(scale * bitmap.width);
  canvas.height = Math.ceil(scale * bitmap.height);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
}

function FullImage({ blob, text, onError }: ContentProps) {
  const onSize = useContext(ImageSizeContext);
  return (
    <img
      src={useObjectUrl(blob)}
      alt={text}
      onLoad={({ currentTarget }) => onSize([currentTarget.naturalWidth, currentTarget.naturalHeight])}
      onError={onError}
    />
  );
}

function Player({ blob, text }: ContentProps) {
  return <audio src={useObjectUrl(blob)} controls controlsList="nodownload noplaybackrate" aria-label={text} />;
}

function useObjectUrl(blob: Blob): string {
  const url = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}
