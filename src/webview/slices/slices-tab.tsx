import { useMemo, useState } from 'preact/hooks';
import type { Metric } from '../../core/counts';
import type { Interval } from '../../core/intervals';
import type { Slice } from '../../shared/result';
import { countText, intervalText, metricText, plural, quoteList } from '../../shared/text';
import type { SliceList } from '../../shared/view';
import { useAnswer, useLink } from '../link';
import { useSearch } from '../search';
import { SortableTable, type Column } from '../sortable-table';
import { groupName, type Slicing } from './slicing';

interface Props extends Slicing {
  readonly model: number;
  /** Changes whenever the groups' numbers may. */
  readonly revision: string;
}

export function SlicesTab({ columns, narrowed, model, revision }: Props) {
  const [picked, setPicked] = useState(narrowed?.column);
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
      <Groups key={column} column={column} model={model} revision={revision} narrowed={narrowed} />
    </>
  );
}

function Groups({ column, model, revision, narrowed }: Omit<Props, 'columns'> & { column: string }) {
  const { send } = useLink();
  const { answer, problem, isCurrent } = useAnswer({ kind: 'slices', model, column }, revision);
  const { box, wanted, matches } = useSearch('Search for a group');
  const rows = useMemo(() => answer?.slices.filter(({ value }) => matches(value)) ?? [], [answer, wanted]);
  if (!answer) return <p class="hint">{problem?.message ?? 'Reading the column…'}</p>;

  const nameCell = ({ value, finding }: Slice) => (
    <>
      <button
        class="link"
        title={`Narrow the panel to ${groupName(value)}`}
        onClick={() => send({ type: 'narrow', group: { column, value } })}
      >
        {groupName(value)}
      </button>
      {finding !== 'none' && <small class={finding}>{finding === 'worse' ? '▼ worse' : 'too few'}</small>}
    </>
  );
  return (
    <div class="slices" aria-busy={!isCurrent}>
      <p class="finding">{findingOf(answer)}</p>
      {answer.total > 12 && box}
      <SortableTable<Slice>
        label="Groups"
        rows={rows}
        pageSize={10}
        isSelected={({ value }) => narrowed?.column === column && narrowed.value === value}
        columns={[
          { title: 'group', value: () => 0, show: nameCell },
          { title: 'rows', value: (slice) => slice.rows, show: (slice) => countText(slice.rows) },
          ...('tp' in answer.slices[0] ? BINARY_COLUMNS : CLASS_COLUMNS),
        ]}
      />
      {answer.total > answer.slices.length && (
        <p class="hint">
          These are the worst {countText(answer.slices.length)} of {countText(answer.total)} groups.
        </p>
      )}
    </div>
  );
}

function findingOf({ slices, total }: SliceList): string {
  const worse = slices.filter(({ finding }) => finding === 'worse').map(({ value }) => groupName(value));
  if (worse.length > 0)
    return `${quoteList(worse, 'and', 3)} ${worse.length === 1 ? 'does' : 'do'} clearly worse than the whole file.`;
  if (slices.every(({ finding }) => finding === 'too-few'))
    return `${total === 1 ? 'The one group is' : `All ${plural(total, 'group')} are`} too small to judge.`;
  return 'No group does clearly worse than the whole file; the differences may be noise.';
}

function estimate(title: string, of: (slice: Slice) => readonly [Metric, Interval] | false): Column<Slice> {
  const read = (slice: Slice) => of(slice) || ([null, null] as const);
  const show = (slice: Slice) => {
    const [value, interval] = read(slice);
    return (
      <span class={slice.finding === 'too-few' ? 'hint' : undefined}>
        {metricText(value)}
        {interval && <small>{intervalText(interval)}</small>}
      </span>
    );
  };
  return { title, value: (slice) => read(slice)[0], show };
}

function binaryEstimate(title: string, key: 'precision' | 'recall' | 'f1' | 'averagePrecision'): Column<Slice> {
  return estimate(title, (slice) => 'tp' in slice && [slice[key], slice.intervals[key]]);
}

const BINARY_COLUMNS = [
  binaryEstimate('precision', 'precision'),
  binaryEstimate('recall', 'recall'),
  binaryEstimate('F1', 'f1'),
  { ...binaryEstimate('AP', 'averagePrecision'), hint: 'Average precision', minor: true },
];

const CLASS_COLUMNS = [
  estimate('accuracy', (slice) => 'macro' in slice && [slice.accuracy, slice.intervals.accuracy]),
  estimate('macro F1', (slice) => 'macro' in slice && [slice.macro.f1, null]),
];
