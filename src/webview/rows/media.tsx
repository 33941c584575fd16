import { createContext } from 'preact';
import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Media, ShownCells } from '../../shared/rows';
import type { CellsProps } from './use-open-row';

/** Is told the width and height of an image, in its own pixels, once it has loaded. */
export const ImageSizeContext = createContext<(size: readonly [number, number]) => void>(() => undefined);

interface Props extends Pick<CellsProps, 'page' | 'media'> {
  readonly row: ShownCells;
  /** The index of a column of images or sounds. */
  readonly column: number;
  /** Whether an image keeps all of its pixels. Otherwise it is a thumbnail. */
  readonly isFullSize?: boolean;
}

/** An image or a player, loaded once it is in view, and freed when it leaves the page. */
export function MediaView({ page, media: { load }, row: { index, cells }, column, isFullSize }: Props) {
  const [{ kind, name }, text] = [page.columns[column], cells[column]];
  const root = useRef<HTMLSpanElement>(null);
  const [loaded, setLoaded] = useState<Pick<ContentProps, 'blob' | 'boxSide'> | null>();
  useEffect(() => {
    let isWanted = true;
    const observer = new IntersectionObserver((entries) => {
      const box = entries.find(({ isIntersecting }) => isIntersecting)?.boundingClientRect;
      if (!box) return;
      observer.disconnect();
      const show = (media: Media | null) =>
        isWanted && setLoaded(media && { blob: blobOf(media), boxSide: Math.max(box.width, box.height) });
      load(name, index).then(show, () => show(null));
    });
    if (root.current) observer.observe(root.current);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [load, name, index]);
  const Content = kind === 'audio' ? Player : isFullSize ? FullImage : Thumbnail;
  return (
    <span
      ref={root}
      class={`media ${kind} ${loaded === null ? 'missing' : ''}`}
      title={loaded === null ? `Not found: ${text}` : undefined}
    >
      {loaded && <Content {...loaded} text={text} onError={() => setLoaded(null)} />}
    </span>
  );
}

function blobOf({ bytes, type }: Media): Blob {
  return new Blob([Uint8Array.from(bytes)], { type });
}

interface ContentProps {
  readonly blob: Blob;
  /** The longer side of the element when it came into view, in CSS pixels. */
  readonly boxSide: number;
  readonly text: string;
  readonly onError: () => void;
}

/** A thumbnail has this many times the pixels of its box along each side, because the box grows with the panel. */
const THUMBNAIL_SCALE = 1.5;

/** A canvas, because the browser caches each `img` that it has shown, and its memory would grow with every page. */
function Thumbnail({ blob, boxSide, text, onError }: ContentProps) {
  const root = useRef<HTMLCanvasElement>(null);
  const onSize = useContext(ImageSizeContext);
  useEffect(() => {
    let isWanted = true;
    const draw = (bitmap: ImageBitmap) => {
      if (isWanted && root.current) {
        drawThumbnail(root.current, bitmap, THUMBNAIL_SCALE * devicePixelRatio * boxSide);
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

function drawThumbnail(canvas: HTMLCanvasElement, bitmap: ImageBitmap, maxSide: number): void {
  const scale = Math.min(1, maxSide / Math.max(bitmap.width, bitmap.height));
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
