import { useMemo } from 'preact/hooks';
import { driftText } from '../../shared/across-slices';
import { metricOf, valueAt, type MetricValue } from '../../shared/metrics';
import type { Slice } from '../../shared/result';
import { sliceName, slicesText } from '../../shared/scope';
import { isJudged, SUMMARY_METRICS } from '../../shared/summary';
import { ROW_NOUNS, type TaskKind } from '../../shared/task-kinds';
import { capitalised, countText, intervalText, metricText, plural, quoteList } from '../../shared/text';
import type { SliceList } from '../../shared/view';
import { useHost } from '../host';
import { useSearch } from '../ui/search';
import { SortableTable, type Column } from '../ui/sortable-table';
import { Folds } from './folds';
import { narrowingTo, type SliceContext } from './slicing';
import { TimeChart } from './time-chart';
import { SliceProblem, useSlices } from './use-slices';

interface Props extends Pick<SliceContext, 'narrowed'> {
  readonly column: string;
  readonly task: TaskKind;
  readonly model: number;
  readonly revision: string;
}

/** One model's numbers in each slice, fold or period of a column. */
export function SliceTable({ column, task, model, revision, narrowed }: Props) {
  const { send, isLive } = useHost();
  const { answer, problem, isCurrent } = useSlices(column, model, revision);
  const within = answer?.within ?? [];
  const narrowTo = (value: string) => send(narrowingTo([...within, { column, value }]));
  const selected = narrowed?.slices.find((slice) => slice.column === column && (slice.test ?? 'is') === 'is')?.value;
  const { box, wanted, matches } = useSearch('Search for a slice');
  const rows = useMemo(
    () => (answer ? inTableOrder(answer).filter(({ value }) => matches(value)) : []),
    [answer, wanted],
  );
  if (!answer) return <SliceProblem problem={problem} />;

  const { sliceCounts = [], sliceColumns, overTime } = SUMMARY_METRICS[task];
  const nameCell = ({ value, finding }: Slice) => (
    <>
      {isLive ? (
        <button class="link" title={`Narrow the panel to ${sliceName(value)}`} onClick={() => narrowTo(value)}>
          {sliceName(value)}
        </button>
      ) : (
        sliceName(value)
      )}
      {finding !== 'none' && <small class={finding}>{finding === 'worse' ? '▼ worse' : 'too few'}</small>}
    </>
  );
  return (
    <div class="slices" aria-busy={!isCurrent}>
      <p class="finding">
        {within.length > 0 && `Within ${slicesText(within)}: `}
        {isJudged(task) && findingOf(answer, task)}
      </p>
      {answer.time && (
        <TimeChart
          slices={answer.slices}
          time={answer.time}
          metrics={overTime}
          selected={selected}
          onPick={narrowTo}
          onPeriod={(period) => send(narrowingTo(within, { period }))}
        />
      )}
      {answer.folds && <Folds slices={answer.slices} folds={answer.folds} model={model} />}
      {answer.total > 12 && !answer.time && box}
      <SortableTable<Slice>
        label="Slices"
        rows={rows}
        pageSize={10}
        isSelected={({ value }) => value === selected}
        columns={[
          { title: answer.time?.period ?? (answer.folds ? 'fold' : 'slice'), value: () => 0, show: nameCell },
          { title: ROW_NOUNS[task][1], value: (slice) => slice.rows, show: (slice) => countText(slice.rows) },
          ...sliceCounts.filter((name) => valueAt(answer.slices.at(0), name) !== undefined).map(countColumn),
          ...sliceColumns.map(
            (key, index) =>
              answer.slices.some((slice) => metricOf(slice, key).value !== null) &&
              estimateColumn(metricOf(answer.slices[0], key), index),
          ),
        ]}
      />
      {answer.total > answer.slices.length && (
        <p class="hint">
          These are the {answer.time ? 'newest' : isJudged(task) ? 'worst' : 'first'} {countText(answer.slices.length)}{' '}
          of {countText(answer.total)} slices.
        </p>
      )}
    </div>
  );
}

/** The worst first, or the newest period first and the rows without a date last. */
function inTableOrder({ slices, time }: SliceList): readonly Slice[] {
  return time ? slices.toReversed().sort((a, b) => Number(a.value === '') - Number(b.value === '')) : slices;
}

function findingOf({ slices, total, time, within = [] }: SliceList, task: TaskKind): string {
  if (time) return driftText(time);
  const whole = within.length > 0 ? `these ${ROW_NOUNS[task][1]} together` : 'the whole file';
  const worse = slices.filter(({ finding }) => finding === 'worse').map(({ value }) => sliceName(value));
  if (worse.length > 0)
    return `${quoteList(worse, 'and', 3)} ${worse.length === 1 ? 'does' : 'do'} clearly worse than ${whole}.`;
  if (slices.every(({ finding }) => finding === 'too-few'))
    return `${total === 1 ? 'The one slice is' : `All ${plural(total, 'slice')} are`} too small to judge.`;
  // The search for weak slices counts errors and combines columns, so this says only what was tested here.
  const { label } = metricOf(slices[0], SUMMARY_METRICS[task].sliceFinding);
  return `By ${slices[0].column} alone, no slice has a clearly lower ${label} than ${whole}.`;
}

/** A narrow panel keeps only the first such column. */
function countColumn(name: string, index: number): Column<Slice> {
  const value = (slice: Slice) => Number(valueAt(slice, name));
  return { title: name, minor: index > 0, value, show: (slice) => countText(value(slice)) };
}

/** A column that shows a metric with its interval. A narrow panel keeps only the first three such columns. */
function estimateColumn({ key, label, shortLabel }: MetricValue, index: number): Column<Slice> {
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
    title: minor || label.includes(' at ') ? shortLabel : label,
    hint: capitalised(label),
    minor,
    value: (slice) => metricOf(slice, key).value,
    show,
  };
}
