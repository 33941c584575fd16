import { Fragment } from 'preact';
import { useContext } from 'preact/hooks';
import type { ListColumn, ShownRow } from '../../shared/rows';
import { ItemViewContext } from './item-view';
import { MediaView } from './media';
import { outcomeText, scoreText } from './outcome-text';
import { useOpenRow, type RowsProps } from './use-open-row';
import { WholeRow } from './whole-row';

/** The rows of a page as their images. */
export function Gallery({ column, ...props }: RowsProps & { column: ListColumn | undefined }) {
  const { rows, columns } = props.page;
  const { root, opened, toggle, opener } = useOpenRow<HTMLDivElement>(props);
  const items = useContext(ItemViewContext);
  const imageOf = ({ index, cells }: ShownRow) =>
    column && (
      <MediaView
        kind="image"
        column={column.name}
        index={index}
        text={cells[columns.indexOf(column)]}
        loader={props.media}
      />
    );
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
          </button>
          {opened === row.index && <WholeRow {...props} row={row} />}
        </Fragment>
      ))}
    </div>
  );
}
