import { Fragment } from 'preact';
import type { ListColumn } from '../../shared/rows';
import { MediaView } from './media';
import { outcomeText, scoreText } from './outcome-text';
import { useOpenRow, type RowsProps } from './use-open-row';
import { WholeRow } from './whole-row';

/** The rows of a page as their images. */
export function Gallery({ column, ...props }: RowsProps & { column: ListColumn }) {
  const { rows, columns } = props.page;
  const { root, opened, toggle, opener } = useOpenRow<HTMLDivElement>(props);
  return (
    <div class="gallery" ref={root}>
      {rows.map((row, place) => (
        <Fragment key={row.index}>
          <button aria-label={`Row ${row.row}: ${outcomeText(row)}`} {...opener(place)} onClick={() => toggle(row)}>
            <MediaView
              kind="image"
              column={column.name}
              index={row.index}
              text={row.cells[columns.indexOf(column)]}
              loader={props.media}
            />
            <span class="caption">
              <span title={outcomeText(row)}>{outcomeText(row)}</span>
              <span>{scoreText(row.score)}</span>
            </span>
          </button>
          {opened === row.index && <WholeRow {...props} row={row} />}
        </Fragment>
      ))}
    </div>
  );
}
