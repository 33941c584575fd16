import { isFilter } from '../../shared/scope';
import { type TaskKind } from '../../shared/task-kinds';
import { useKept } from '../host';
import { WeakSlices } from './findings';
import { SliceTable } from './slice-table';
import { type SliceContext } from './slicing';

interface Props extends SliceContext {
  readonly task: TaskKind;
  readonly model: number;
  /** Changes whenever the slices' numbers may have changed. */
  readonly revision: string;
}

export function SlicesTab(props: Props) {
  const { columns, narrowed, model, searchRevision } = props;
  return (
    <>
      {searchRevision && <WeakSlices model={model} revision={searchRevision} narrowed={narrowed} />}
      {columns.length > 0 && <SlicesByColumn {...props} />}
    </>
  );
}

function SlicesByColumn({ columns, narrowed, task, model, revision }: Props) {
  const [picked, setPicked] = useKept('slice', narrowed?.slices.findLast((slice) => !isFilter(slice))?.column);
  const column = picked !== undefined && columns.includes(picked) ? picked : columns[0];
  return (
    <>
      <div class="inline">
        <label for="slice-by">Slice by</label>
        <select id="slice-by" value={column} onChange={(event) => setPicked(event.currentTarget.value)}>
          {columns.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <SliceTable key={column} column={column} task={task} model={model} revision={revision} narrowed={narrowed} />
    </>
  );
}
