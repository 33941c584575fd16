import type { ListColumn, ShownGroup } from '../../shared/rows';
import { countText, plural } from '../../shared/text';
import { CellView, LineLink } from './cells';
import type { CellsProps } from './use-open-row';

/** The columns that belong to a group's members rather than to the group: what is evaluated, and whatever differs. */
export function memberColumns(columns: readonly ListColumn[], { size, members }: ShownGroup): number[] {
  const differs = (column: number) => members.some(({ cells }) => cells[column] !== members[0].cells[column]);
  return [...columns.keys()].filter((column) => {
    const { isEvaluated, isHeading, kind } = columns[column];
    // Images that are stored in the file may differ and still have the same text.
    const mayDiffer = size > members.length || kind === 'image' || kind === 'audio';
    return !isHeading && (isEvaluated || mayDiffer || differs(column));
  });
}

/** A text of more characters than this may take several lines. */
const SHORT_CELL = 18;

/** The rows of the file that one listed row stands for. */
export function Members({ group, ...props }: CellsProps & { group: ShownGroup }) {
  const { columns } = props.page;
  const { size, members } = group;
  const shown = memberColumns(columns, group).sort(
    (a, b) => Number(columns[b].isEvaluated) - Number(columns[a].isEvaluated),
  );
  return (
    <div class="scroll">
      <table class="members">
        <caption class="key">
          {size > members.length ? `${countText(members.length)} of its` : 'Its'} {plural(size, 'row')}
        </caption>
        <thead>
          <tr>
            <th>{members[0].line === undefined ? 'row' : 'line'}</th>
            {shown.map((column) => (
              <th key={column}>{columns[column].name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {members.map((member) => (
            <tr key={member.index}>
              <td class="line">
                <LineLink row={member} />
              </td>
              {shown.map((column) => (
                <td
                  key={column}
                  class={
                    columns[column].kind === 'text' && member.cells[column].length > SHORT_CELL
                      ? 'wrapped'
                      : columns[column].kind
                  }
                >
                  <CellView {...props} row={member} column={column} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
