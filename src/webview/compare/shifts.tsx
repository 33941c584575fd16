import { PREVIOUS_SAVE, type ComparedFileView } from '../../shared/compared-files';
import {
  hasShifts,
  loneValueTexts,
  overallShiftText,
  shiftCountText,
  shiftName,
  type FlagShifts,
  type Shift,
} from '../../shared/shifts';
import { percentText, plural } from '../../shared/text';
import { useAnswer, useHost } from '../host';
import { SortableTable, type Column } from '../ui/sortable-table';

interface Props {
  readonly fileName: string;
  readonly model: number;
  readonly base: ComparedFileView;
  /** Changes whenever this file's numbers may have changed. */
  readonly revision: string;
}

/** Where one of two files has no labels: how the flag rates differ, overall and by slice. */
export function ShiftsCard({ fileName, model, base, revision }: Props) {
  const { send } = useHost();
  const query = { kind: 'compare', model, against: { comparedFile: base.key } } as const;
  const { answer, problem, isCurrent } = useAnswer(query, `${revision} ${base.revision}`);
  const isPrevious = base.key === PREVIOUS_SAVE;
  return (
    <section class="verdict" aria-busy={!isCurrent}>
      {!isPrevious && (
        <button
          class="link remove"
          aria-label={`Remove ${base.name}`}
          onClick={() => send({ type: 'drop-compared-file', key: base.key })}
        >
          Remove
        </button>
      )}
      <h2>
        {fileName} against {isPrevious ? 'the previous save' : base.name}: flag rates
      </h2>
      {problem && <p>{problem.message}</p>}
      {answer && hasShifts(answer.comparison) && <Shifts found={answer.comparison} />}
      {answer?.problems.map(({ message }) => (
        <p key={message} class="remark">
          {message}
        </p>
      ))}
    </section>
  );
}

function Shifts({ found }: { found: FlagShifts }) {
  const rateColumn = (title: string, rate: 'base' | 'now', rows: 'baseRows' | 'rows'): Column<Shift> => ({
    title,
    value: (shift) => shift[rate],
    show: (shift) => (
      <>
        {percentText(shift[rate])}
        <small>of {plural(shift[rows], 'row')}</small>
      </>
    ),
  });
  return (
    <div class="slices">
      <p>
        {overallShiftText(found)} {shiftCountText(found)}
      </p>
      {found.shifts.length > 0 && (
        <SortableTable<Shift>
          label="Slices whose flag rate has changed"
          rows={found.shifts}
          pageSize={10}
          columns={[
            {
              title: 'slice',
              value: () => 0,
              show: (shift) => `${shift.now > shift.base ? '▲' : '▼'} ${shiftName(shift)}`,
            },
            rateColumn('base', 'base', 'baseRows'),
            rateColumn('this', 'now', 'rows'),
          ]}
        />
      )}
      {loneValueTexts(found).map((text) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
