import { useEffect, useRef, useState } from 'preact/hooks';
import { PAGE_SIZE, type RowPage, type ShownRow } from '../../shared/rows';
import { useHost } from '../host';
import type { MediaLoader } from './use-media-loader';

/** What showing a row's cells needs. */
export interface CellsProps {
  readonly page: RowPage;
  readonly search: string;
  readonly media: Pick<MediaLoader, 'load'>;
}

/** What the table and the gallery both need. */
export interface RowsProps extends CellsProps {
  readonly model: number;
  readonly revision: string;
  readonly onPage: (page: number) => void;
}

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowRight', 1],
  ['ArrowUp', -1],
  ['ArrowLeft', -1],
]);

/** Which row is open, and the keys of a list: arrows go to the next row, across pages too, and Enter to its line. */
export function useOpenRow<Root extends HTMLElement>({ page: { rows, page, total }, onPage }: RowsProps) {
  const { send, isLive } = useHost();
  const root = useRef<Root>(null);
  const [opened, setOpened] = useState<number>();
  const [focused, setFocused] = useState(0);
  /** The place in the next page to go to once it has arrived. */
  const pending = useRef<number>(undefined);
  const goTo = (place: number) => {
    if (opened !== undefined) setOpened(rows[place].index);
    root.current?.querySelectorAll<HTMLElement>('.opener')[place].focus();
  };
  useEffect(() => {
    if (pending.current !== undefined) goTo(Math.min(pending.current, rows.length - 1));
    pending.current = undefined;
  }, [rows]);

  const onKeyDown = (event: KeyboardEvent, place: number) => {
    const { line } = rows[place];
    const step = STEPS.get(event.key);
    if (event.key === 'Enter' && isLive && line !== undefined) send({ type: 'reveal', line });
    else if (!step) return;
    else if (place + step in rows) goTo(place + step);
    else if (step > 0 ? (page + 1) * PAGE_SIZE < total : page > 0) {
      pending.current = step > 0 ? 0 : PAGE_SIZE - 1;
      onPage(page + step);
    }
    event.preventDefault();
  };
  const toggle = ({ index }: ShownRow) => setOpened(opened === index ? undefined : index);
  /** The attributes of the button that opens a row. Only one of them is a tab stop. */
  const opener = (place: number) => ({
    class: 'opener',
    'aria-expanded': opened === rows[place].index,
    tabIndex: place === Math.min(focused, rows.length - 1) ? 0 : -1,
    onFocus: () => setFocused(place),
    onKeyDown: (event: KeyboardEvent) => onKeyDown(event, place),
  });
  return { root, opened, toggle, opener };
}
