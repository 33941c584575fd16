import { countText } from '../../shared/text';
import type { Preview, PreviewColumn } from '../../shared/view';

interface Props {
  readonly preview: Preview;
  readonly truth: PreviewColumn | undefined;
  readonly models: readonly string[];
}

const MAX_SHOWN = 40;

/** The top of the file, and of its labels file, with the columns in use marked. */
export function FirstRows({ preview, truth, models }: Props) {
  const roleOf = (column: PreviewColumn) =>
    column === truth ? 'truth' : !column.inLabelsFile && models.includes(column.name) ? 'model' : undefined;
  return (
    <>
      {[false, true].map((inLabelsFile) => {
        const all = preview.columns.filter((column) => column.inLabelsFile === inLabelsFile);
        const columns = all.filter((column, index) => index < MAX_SHOWN || roleOf(column));
        const more = all.length - columns.length + (inLabelsFile ? 0 : preview.moreColumns);
        const name = inLabelsFile ? 'First rows of the labels file' : 'First rows';
        if (columns.length === 0) return null;
        return (
          <div key={name} class="scroll first-rows" role="group" aria-label={name} tabIndex={0}>
            <table>
              <thead>
                <tr>
                  {columns.map((column) => (
                    <th key={column.name} class={roleOf(column) && 'used'}>
                      {column.name} {roleOf(column) && <span class="badge">{roleOf(column)}</span>}
                    </th>
                  ))}
                  {more > 0 && <th>and {countText(more)} more</th>}
                </tr>
              </thead>
              <tbody>
                {columns[0].first.map((_, row) => (
                  <tr key={row}>
                    {columns.map((column) => (
                      <td key={column.name} class={roleOf(column) && 'used'}>
                        {column.first[row]}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        );
      })}
    </>
  );
}
