import type { UnlabelledSlice } from '../../../shared/result';
import { sliceName, slicesText } from '../../../shared/scope';
import { countText, percentText } from '../../../shared/text';
import { useHost, useKept } from '../../host';
import { SliceBy } from '../../slices/slice-by';
import { narrowingTo, type SliceContext } from '../../slices/slicing';
import { SliceProblem, useSlices } from '../../slices/use-slices';
import { SortableTable, type Column } from '../../ui/sortable-table';

interface Props extends SliceContext {
  readonly model: number;
  readonly revision: string;
}

/** The volumes in each slice or period of one column. */
export function VolumeSlices({ columns, model, revision }: Props) {
  const { send, isLive } = useHost();
  const [picked, setPicked] = useKept<string | undefined>('slice', undefined);
  const column = picked !== undefined && columns.includes(picked) ? picked : columns[0];
  const { answer, problem, isCurrent } = useSlices(column, model, revision);
  const { within = [], time } = answer ?? {};
  const slices = (answer?.slices ?? []).filter((slice) => 'flagRate' in slice);
  const countColumn = (title: 'rows' | 'flagged' | 'reviewed'): Column<UnlabelledSlice> => ({
    title,
    minor: title === 'reviewed',
    value: (slice) => slice[title] ?? 0,
    show: (slice) => countText(slice[title] ?? 0),
  });
  const nameCell = ({ value }: UnlabelledSlice) =>
    isLive ? (
      <button
        class="link"
        title={`Narrow the panel to ${sliceName(value)}`}
        onClick={() => send(narrowingTo([...within, { column, value }]))}
      >
        {sliceName(value)}
      </button>
    ) : (
      sliceName(value)
    );
  return (
    <>
      <SliceBy columns={columns} column={column} onPick={setPicked} />
      {answer ? (
        <div class="slices" aria-busy={!isCurrent}>
          {within.length > 0 && <p class="finding">Within {slicesText(within)}:</p>}
          <SortableTable<UnlabelledSlice>
            label="Slices"
            rows={time ? slices.toReversed() : slices}
            pageSize={10}
            columns={[
              { title: time?.period ?? 'slice', value: () => 0, show: nameCell },
              countColumn('rows'),
              countColumn('flagged'),
              slices.at(0)?.reviewed !== undefined && countColumn('reviewed'),
              { title: 'flag rate', value: ({ flagRate }) => flagRate, show: ({ flagRate }) => percentText(flagRate) },
            ]}
          />
          {answer.total > slices.length && (
            <p class="hint">
              These are {countText(slices.length)} of {countText(answer.total)} slices.
            </p>
          )}
        </div>
      ) : (
        <SliceProblem problem={problem} />
      )}
    </>
  );
}
