import { Fragment } from 'preact';
import { useContext } from 'preact/hooks';
import type { ShownRow } from '../../shared/rows';
import { DecisionNote } from '../review/decision-note';
import { ItemViewContext } from './item-view';
import { MediaView } from './media';
import { outcomeText, scoreText } from './outcome-text';
import { useOpenRow, type RowsProps } from './use-open-row';
import { WholeRow } from './whole-row';

/** The rows of a page as their images. `column` is the index of those, or -1. */
export function Gallery({ column, ...props }: RowsProps & { column: number }) {
  const { rows } = props.page;
  const { root, opened, toggle, opener } = useOpenRow<HTMLDivElement>(props);
  const items = useContext(ItemViewContext);
  const imageOf = (row: ShownRow) => (column < 0 ? undefined : <MediaView {...props} row={row} column={column} />);
  return (
    <div class={`gallery ${items?.picture ? 'large' : ''}`} ref={root}>
      {items?.pictureKey}
      {rows.map((row, place) => (
        <Fragment key={row.index}>
          <button title={`Row ${row.row}`} {...opener(place)} onClick={() => toggle(row)}>
            {items?.picture?.(row, imageOf(row)) ?? (
              <>
                {imageOf(row)}
                <span class="caption">
                  <span title={outcomeText(row)}>{outcomeText(row)}</span>
                  <span>{scoreText(row.score)}</span>
                </span>
              </>
            )}
            {row.review && <DecisionNote review={row.review} />}
          </button>
          {opened === row.index && <WholeRow {...props} row={row} />}
        </Fragment>
      ))}
    </div>
  );
}
