import { Fragment } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RowsCell } from '../../shared/queries';
import { PAGE_SIZE, type RowPage, type ShownRow } from '../../shared/view';
import { useAnswer, useHost } from '../host';
import { Pager } from '../ui/pager';

interface Props {
  readonly title: string;
  readonly meaning: string;
  readonly model: number;
  readonly cell: RowsCell;
  /** Changes whenever the rows may have changed. */
  readonly revision: string;
}

/** The rows of one cell of a matrix, a page at a time, the most confident first. */
export function RowList({ title, meaning, model, cell, revision }: Props) {
  const { send, isLive } = useHost();
  const of = JSON.stringify([model, cell, revision]);
  const [paging, setPaging] = useState({ of, page: 0 });
  const page = paging.of === of ? paging.page : 0;
  const { answer, problem, isCurrent } = useAnswer({ kind: 'rows', model, cell, page }, revision);
  // Memoised so that a drag does not render the table again on every frame.
  const table = useMemo(() => answer && <RowTable page={answer} />, [answer]);
  if (!isLive && !answer) return null;
  return (
    <section class="rows" aria-label={title} aria-busy={!isCurrent}>
      <h2>
        {title} <span class="hint">{meaning}</span>
      </h2>
      {isLive && answer && answer.total > 0 && (
        <button
          class="link export"
          title="Save these rows as CSV"
          onClick={() => send({ type: 'export-rows', model, cell })}
        >
          Export
        </button>
      )}
      {problem && <p class="hint">{problem.message}</p>}
      {answer?.total === 0 && <p class="hint">There are none.</p>}
      {answer && answer.total > 0 && (
        <>
          {table}
          {!isLive && <p class="hint">A report holds only the most confident rows of each cell.</p>}
          <Pager page={page} size={PAGE_SIZE} total={answer.total} onPage={(next) => setPaging({ of, page: next })} />
        </>
      )}
    </section>
  );
}

/**
 * A click opens a row's line in the editor. The row expands in place if it has no line, if the file is large, or if the
 * user clicks its expand button.
 */
function RowTable({ page: { columns, listed, rows, isLarge } }: { page: RowPage }) {
  const { send, isLive } = useHost();
  const [unfolded, setUnfolded] = useState<number>();
  const hasLines = rows.some(({ line }) => line !== undefined);
  const hasScores = rows.some(({ score }) => score !== undefined);
  const unfold = ({ row }: ShownRow) => setUnfolded(unfolded === row ? undefined : row);
  const open = (shown: ShownRow) => {
    const line = isLive ? shown.line : undefined;
    if (line === undefined || isLarge) unfold(shown);
    if (line !== undefined) send({ type: 'reveal', line });
  };
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            <th>{hasLines ? 'line' : 'row'}</th>
            {hasScores && <th>score</th>}
            {listed.map((column) => (
              <th key={column}>{columns[column]}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((shown) => (
            <Fragment key={shown.row}>
              <tr class="clickable" onClick={() => open(shown)}>
                <td>
                  <button class="link" title={hasLines && isLive ? 'Open the file at this line' : 'Show the whole row'}>
                    {shown.line ?? shown.row}
                  </button>
                </td>
                {hasScores && <td title={String(shown.score)}>{scoreText(shown.score)}</td>}
                {listed.map((column) => (
                  <td key={column} class="text" title={shown.cells[column]}>
                    {shown.cells[column]}
                  </td>
                ))}
                <td class="unfold">
                  <button
                    aria-label="Show the whole row"
                    aria-expanded={unfolded === shown.row}
                    onClick={(event) => {
                      event.stopPropagation();
                      unfold(shown);
                    }}
                  />
                </td>
              </tr>
              {unfolded === shown.row && (
                <tr>
                  <td class="whole" colSpan={listed.length + (hasScores ? 3 : 2)}>
                    <dl>
                      {columns.map((name, column) => (
                        <Fragment key={column}>
                          <dt>{name}</dt>
                          <dd>{shown.cells[column]}</dd>
                        </Fragment>
                      ))}
                    </dl>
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

/** Four digits, or more where four would make a score just under 1 look like 1. */
function scoreText(score: number | undefined): string {
  if (score === undefined) return '';
  const digits = score > 0.9999 && score < 1 ? Math.min(16, Math.ceil(-Math.log10(1 - score)) + 1) : 4;
  return String(Math.abs(score) >= 1e4 ? Math.round(score) : Number(score.toPrecision(digits)));
}
