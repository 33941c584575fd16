import { useContext, useMemo } from 'preact/hooks';
import type { Find, RowsCell } from '../../shared/queries';
import { PAGE_SIZE } from '../../shared/rows';
import { rowCountText } from '../../shared/task-kinds';
import { countText, plural } from '../../shared/text';
import { useAnswer, useHost, useKept } from '../host';
import { ReviewContext } from '../review/use-review';
import { Link } from '../ui/link';
import { Pager } from '../ui/pager';
import { useWidth } from '../ui/use-width';
import { LEAST_TEXT_WIDTH, shownColumns } from './column-widths';
import { FindBar } from './find-bar';
import { Gallery } from './gallery';
import { ItemViewContext } from './item-view';
import { RowTable } from './row-table';
import { useMediaLoader } from './use-media-loader';

interface Props {
  readonly title: string;
  readonly meaning: string;
  readonly model: number;
  readonly cell: RowsCell;
  /** Changes whenever the rows may have changed. */
  readonly revision: string;
}

/** It is one object for all renders, because the rows are rendered again whenever `find` is another object. */
const FIND_ALL: Find = {};

/** The rows of one cell of a matrix, a page at a time, with the means to search and read them. */
export function RowList({ title, meaning, model, cell, revision }: Props) {
  const { isLive } = useHost();
  const items = useContext(ItemViewContext);
  const review = useContext(ReviewContext);
  const [find, setFind] = useKept('find', FIND_ALL);
  const [isGallery, setGallery] = useKept('gallery', items?.picture !== undefined);
  const [chosenColumns, chooseColumns] = useKept<readonly string[] | undefined>('columns', undefined);
  // The page stays when the threshold moves or the file is rewritten.
  const list = JSON.stringify([model, { ...cell, threshold: undefined }, find]);
  const [paging, setPaging] = useKept(`page ${cell.of}`, { list, page: 0 });
  const setPage = (page: number) => setPaging({ list, page });
  const page = paging.list === list ? paging.page : 0;
  const selection = JSON.stringify([model, { ...cell, threshold: undefined }, page, find.sort, find.filters]);
  const { answer, problem, isCurrent } = useAnswer({ kind: 'rows', model, cell, page, find }, revision, selection);
  const [root, width] = useWidth<HTMLElement>();
  const media = useMediaLoader(model, revision);

  const columns = answer?.columns ?? [];
  const labelsWidth = answer?.rows.at(0)?.missed ? LEAST_TEXT_WIDTH : 0;
  const itemsWidth = items ? (items.width ?? 0.7 * width) : labelsWidth;
  const shown = shownColumns(columns, chosenColumns, width - itemsWidth, !items || items.width !== undefined);
  const image = isLive ? columns.findIndex(({ kind }) => kind === 'image') : -1;
  const hasGallery = image >= 0 || items?.picture !== undefined;
  const showsOutcome = items !== undefined || ['errors', 'change', 'band'].includes(cell.of);
  // Memoised so that a drag does not render the rows again on every frame.
  const rows = useMemo(() => {
    if (!answer?.total) return undefined;
    const props = { page: answer, model, revision, search: find.search ?? '', media, onPage: setPage };
    return isGallery && hasGallery ? (
      <Gallery {...props} column={image} />
    ) : (
      <RowTable
        {...props}
        shown={shown}
        showsOutcome={showsOutcome}
        sort={find.sort}
        onSort={(sort) => setFind({ ...find, sort })}
      />
    );
  }, [answer, isGallery, shown.join(), media, find]);

  if (!isLive && !answer) return null;
  const isNarrowed = answer !== undefined && answer.total < answer.inCell;
  return (
    <section class="rows" aria-label={title} aria-busy={!isCurrent} ref={root}>
      <div class="rows-head">
        <h2>
          {title} <span class="hint">{meaning}</span>
        </h2>
        {hasGallery && (
          <button class="link" onClick={() => setGallery(!isGallery)}>
            {isGallery ? 'Table' : 'Gallery'}
          </button>
        )}
        {review && rows && cell.of !== 'change' && (
          <button
            class="link"
            title="Correct, exclude or tag rows, one key each"
            onClick={() => review.start({ title, model, cell, find })}
          >
            Review
          </button>
        )}
        {isLive && rows && (
          <Link title="Save the rows that are found" sends={{ type: 'export-rows', model, cell, find }}>
            Save as CSV
          </Link>
        )}
      </div>
      {isLive && <FindBar find={find} onFind={setFind} page={answer} shown={shown} onColumns={chooseColumns} />}
      <p class="hint found" role="status">
        {problem?.message}
        {isNarrowed &&
          `${countText(answer.total)} of ${items ? rowCountText(answer.inCell, items.task) : plural(answer.inCell, 'row')} ${answer.total === 1 ? 'matches' : 'match'}.`}
        {answer?.inCell === 0 && 'There are none.'}
      </p>
      {rows}
      {rows && media.isAnyMissing && (
        <p class="hint">
          Some files are not found. <Link sends={{ type: 'choose-media-folder' }}>Choose their folder…</Link>
        </p>
      )}
      {rows && !isLive && (
        <p class="hint">
          {items
            ? 'A report holds only the first errors, as they were when it was made.'
            : 'A report holds only the most confident rows of each cell.'}
        </p>
      )}
      {answer && <Pager page={answer.page} size={PAGE_SIZE} total={answer.total} onPage={setPage} />}
    </section>
  );
}
