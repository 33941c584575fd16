import type { ShownCells } from '../../shared/rows';
import { useHost } from '../host';
import { Link } from '../ui/link';
import { Marked } from './marked';
import { MediaView } from './media';
import type { CellsProps } from './use-open-row';

/** One cell of a table of rows: its text, its thumbnail or its player. */
export function CellView(props: CellsProps & { row: ShownCells; column: number }) {
  const { page, row, column, search } = props;
  const { kind } = page.columns[column];
  if (kind === 'image' || kind === 'audio') return <MediaView {...props} />;
  return <Marked text={row.cells[column]} search={search} />;
}

/** A row's line, which opens the file there, or else its number. */
export function LineLink({ row: { line, row }, tabIndex }: { row: ShownCells; tabIndex?: number }) {
  const { isLive } = useHost();
  if (!isLive || line === undefined) return <>{line ?? row}</>;
  return (
    <Link tabIndex={tabIndex} title="Open the file at this line" sends={{ type: 'reveal', line }}>
      {line}
    </Link>
  );
}
