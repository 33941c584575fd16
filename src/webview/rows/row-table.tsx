import { Fragment } from 'preact';
import { useContext } from 'preact/hooks';
import { sumOf } from '../../core/counts';
import type { Find } from '../../shared/queries';
import type { ShownRow } from '../../shared/rows';
import { metricText } from '../../shared/text';
import { useHost } from '../host';
import { DecisionNote } from '../review/decision-note';
import { isDecided } from '../review/decisions';
import { CellView, LineLink } from './cells';
import { isLongText, leastWidthOf, OWN_WIDTH, scoresWidthOf } from './column-widths';
import { ItemViewContext } from './item-view';
import { outcomeText, scoreText } from './outcome-text';
import { useOpenRow, type RowsProps } from './use-open-row';
import { WholeRow } from './whole-row';
import { WrongLabels } from './wrong-labels';

interface Props extends RowsProps {
  /** The indices of the columns on show. */
  readonly shown: readonly number[];
  /** Whether the rows differ in their truth and prediction. */
  readonly showsOutcome: boolean;
  readonly sort: Find['sort'];
  readonly onSort: (sort: Find['sort']) => void;
}

const OUTCOME_WIDTH = 130;

/** A click opens a row in place, and a click on its line number opens the file there. */
export function RowTable({ shown, showsOutcome, sort, onSort, ...props }: Props) {
  const { isLive } = useHost();
  const { page, search } = props;
  const { columns, rows } = page;
  const { root, opened, toggle, opener } = useOpenRow<HTMLDivElement>(props);
  const items = useContext(ItemViewContext);
  const scoreTitle = items ? items.scoreTitle : 'score';
  const hasScores = scoreTitle !== undefined && rows.some(({ score }) => score !== undefined);
  const scoreTexts = rows.map(({ score }) => (items?.scoreIsMetric ? metricText(score ?? null) : scoreText(score)));
  const hasLabelLists = rows[0].missed !== undefined;
  const isOutcomeWide = items ? items.width === undefined : hasLabelLists;
  const hasLongText = isOutcomeWide || shown.some((index) => isLongText(columns[index]));
  const outcomeWidth = items?.width ?? (hasLongText && !isOutcomeWide ? OUTCOME_WIDTH : undefined);
  const lineWidth = 18 + 8 * Math.max(3, ...rows.map(({ row }) => String(row + 1).length));
  const leastWidth =
    OWN_WIDTH +
    (showsOutcome ? (outcomeWidth ?? OUTCOME_WIDTH) : 0) +
    sumOf(shown.map((index) => leastWidthOf(columns[index])));
  const columnCount = 2 + Number(hasScores) + Math.max(1, Number(showsOutcome) + shown.length);

  const heading = (title: string, column: string | undefined, width: number | undefined) => {
    const isSorted = column !== undefined && sort?.column === column;
    return (
      <th
        key={column ?? title}
        title={title}
        style={{ width: width && `${width}px` }}
        aria-sort={isSorted ? (sort.descending ? 'descending' : 'ascending') : undefined}
      >
        {isLive && column !== undefined ? (
          <button onClick={() => onSort({ column, descending: isSorted && !sort.descending })}>{title}</button>
        ) : (
          title
        )}
      </th>
    );
  };
  const onClick = (row: ShownRow, { target, currentTarget }: MouseEvent & { currentTarget: HTMLElement }) => {
    if (target instanceof Element && target.closest('.link, audio')) return;
    toggle(row);
    currentTarget.querySelector('button')?.focus();
  };

  return (
    <div class="scroll" ref={root}>
      <table style={{ minWidth: `${leastWidth - 40}px` }}>
        <thead>
          <tr>
            <td class="unfold" />
            {heading(rows[0].line === undefined ? 'row' : 'line', undefined, lineWidth)}
            {hasScores && heading(scoreTitle, '', scoresWidthOf(scoreTexts))}
            {showsOutcome &&
              heading(items?.title ?? (hasLabelLists ? 'wrong labels' : 'truth → predicted'), undefined, outcomeWidth)}
            {shown.map((index) => {
              const column = columns[index];
              const isFlexible = hasLongText ? isLongText(column) : index === shown.at(-1);
              return heading(
                column.name || `column ${index + 1}`,
                column.isComparable ? column.name : undefined,
                isFlexible ? undefined : leastWidthOf(column),
              );
            })}
            {shown.length === 0 && !showsOutcome && <td />}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <Fragment key={row.index}>
              <tr
                class={`clickable ${opened === row.index ? 'selected' : ''}`}
                onClick={(event) => onClick(row, event)}
              >
                <td class="unfold">
                  <button aria-label={`Show the whole of row ${row.row}`} {...opener(place)} />
                </td>
                <td class="line">
                  <LineLink row={row} tabIndex={-1} />
                </td>
                {hasScores && <td title={String(row.score)}>{scoreTexts[place]}</td>}
                {items ? (
                  <td>{items.summary(row, search)}</td>
                ) : (
                  showsOutcome && (
                    <td class="wrapped">{hasLabelLists ? <WrongLabels outcome={row} /> : outcomeText(row)}</td>
                  )
                )}
                {shown.map((index) => (
                  <td key={index} class={columns[index].kind} title={row.cells[index]}>
                    <CellView {...props} row={row} column={index} />
                  </td>
                ))}
                {shown.length === 0 && !showsOutcome && <td />}
              </tr>
              {row.review && (isDecided(row.review) || row.review.note) && (
                <tr class="decided">
                  <td />
                  <td colSpan={columnCount - 1}>
                    <DecisionNote review={row.review} />
                  </td>
                </tr>
              )}
              {opened === row.index && (
                <tr>
                  <td class="opened" colSpan={columnCount}>
                    <WholeRow {...props} row={row} />
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}
