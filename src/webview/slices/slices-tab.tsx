import { useMemo } from 'preact/hooks';
import { metricOf, type MetricKey } from '../../shared/metrics';
import type { Slice, TaskKind } from '../../shared/result';
import { SUMMARY_METRICS } from '../../shared/summary';
import { capitalised, countText, intervalText, metricText, plural, quoteList } from '../../shared/text';
import type { SliceList } from '../../shared/view';
import { useAnswer, useHost, useKept } from '../host';
import { useSearch } from '../ui/search';
import { SortableTable, type Column } from '../ui/sortable-table';
import { sliceName, type SliceContext } from './slicing';

interface Props extends SliceContext {
  readonly task: TaskKind;
  readonly model: number;
  /** Changes whenever the slices' numbers may have changed. */
  readonly revision: string;
}

export function SlicesTab({ columns, narrowed, task, model, revision }: Props) {
  const [picked, setPicked] = useKept('slice', narrowed?.column);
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

function SliceTable({ column, task, model, revision, narrowed }: Omit<Props, 'columns'> & { column: string }) {
  const { send } = useHost();
  const { answer, problem, isCurrent } = useAnswer({ kind: 'slices', model, column }, revision);
  const { box, wanted, matches } = useSearch('Search for a group');
  const rows = useMemo(() => answer?.slices.filter(({ value }) => matches(value)) ?? [], [answer, wanted]);
  if (!answer) return <p class="hint">{problem?.message ?? 'Reading the column…'}</p>;

  const nameCell = ({ value, finding }: Slice) => (
    <>
      <button
        class="link"
        title={`Narrow the panel to ${sliceName(value)}`}
        onClick={() => send({ type: 'options', set: { narrow: { column, value } } })}
      >
        {sliceName(value)}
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
          ...SUMMARY_METRICS[task].sliceColumns.map(estimateColumn),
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
  const worse = slices.filter(({ finding }) => finding === 'worse').map(({ value }) => sliceName(value));
  if (worse.length > 0)
    return `${quoteList(worse, 'and', 3)} ${worse.length === 1 ? 'does' : 'do'} clearly worse than the whole file.`;
  if (slices.every(({ finding }) => finding === 'too-few'))
    return `${total === 1 ? 'The one group is' : `All ${plural(total, 'group')} are`} too small to judge.`;
  return 'No group does clearly worse than the whole file; the differences may be noise.';
}

/** A column that shows a metric with its interval. A narrow panel keeps only the first three such columns. */
function estimateColumn(key: MetricKey, index: number): Column<Slice> {
  const { label, shortLabel } = metricOf({}, key);
  const show = (slice: Slice) => {
    const { value, interval } = metricOf(slice, key);
    return (
      <span class={slice.finding === 'too-few' ? 'hint' : undefined}>
        {metricText(value)}
        {interval && <small>{intervalText(interval)}</small>}
      </span>
    );
  };
  const minor = index >= 3;
  return {
    title: minor ? shortLabel : label,
    hint: capitalised(label),
    minor,
    value: (slice) => metricOf(slice, key).value,
    show,
  };
}
