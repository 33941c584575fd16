import type { BinaryModelResult } from '../../shared/result';
import { PREVIOUS_SAVE, type RivalView } from '../../shared/rivals';
import { thresholdText } from '../../shared/text';
import type { Against } from '../../shared/view';
import { Swatch } from '../chart/swatch';
import { useLink } from '../link';
import { NumberBox } from '../number-box';
import { metricColumn, SortableTable, type Column } from '../sortable-table';

export interface Contender {
  readonly name: string;
  readonly model: NonNullable<RivalView['model']>;
  readonly series: number;
  readonly against: Against;
  /** Absent for a model of the file itself. */
  readonly rival?: RivalView;
}

/** Every contender at its own threshold. */
export function Standings({ contenders, selected }: { contenders: readonly Contender[]; selected: number }) {
  const { send, isLive } = useLink();
  const first = contenders[0].model;
  const nameCell = ({ name, model, series, rival }: Contender) => {
    const title =
      'threshold' in model && model.threshold !== null ? `${name}, at ${thresholdText(model.threshold)}` : name;
    const content = (
      <>
        {!('macro' in model) && <Swatch series={series} ghost={rival?.key === PREVIOUS_SAVE} />} {name}
      </>
    );
    return rival ? (
      <span class="clipped" title={title}>
        {content}
      </span>
    ) : (
      <button class="link" title={title} onClick={() => send({ type: 'model', name: model.name })}>
        {content}
      </button>
    );
  };
  // Another file has no slider here, so its threshold is typed.
  const typed = contenders.flatMap(({ name, model, rival }) =>
    isLive && rival?.key.startsWith('file:') && 'threshold' in model && model.threshold !== null
      ? [{ name, key: rival.key, threshold: model.threshold }]
      : [],
  );
  return (
    <>
      <SortableTable<Contender>
        label="Models"
        rows={contenders}
        isSelected={(contender) => contender === contenders[selected]}
        columns={[
          { title: 'model', value: () => 0, show: nameCell },
          ...('macro' in first ? CLASS_COLUMNS : binaryColumns(Object.keys(first.precisionAtK)[0])),
        ]}
      />
      {typed.map(({ name, key, threshold }) => (
        <p key={key} class="hint">
          {name} flags from{' '}
          <NumberBox
            small
            label={`Where ${name} flags from`}
            value={threshold}
            onCommit={(value) => send({ type: 'threshold', name: key, value })}
          />
        </p>
      ))}
    </>
  );
}

function binaryColumns(k: string): Column<Contender>[] {
  const column = (title: string, value: (model: BinaryModelResult) => number | null, hint: string) =>
    metricColumn<Contender>(title, ({ model }) => ('macro' in model ? null : value(model)), hint);
  return [
    column('prec.', ({ precision }) => precision, 'Precision'),
    column('recall', ({ recall }) => recall, 'Recall'),
    column('F1', ({ f1 }) => f1, 'F1'),
    column('AP', ({ averagePrecision }) => averagePrecision, 'Average precision'),
    { ...column('ROC', ({ rocAuc }) => rocAuc, 'ROC AUC'), minor: true },
    { ...column(`P@${k}`, ({ precisionAtK }) => Object.values(precisionAtK)[0], `Precision at ${k}`), minor: true },
  ];
}

const CLASS_COLUMNS = [
  ...(['precision', 'recall', 'f1'] as const).map((metric) =>
    metricColumn<Contender>(
      metric === 'f1' ? 'macro F1' : metric,
      ({ model }) => ('macro' in model ? model.macro[metric] : null),
      'The macro average',
    ),
  ),
  metricColumn<Contender>('accuracy', ({ model }) => model.accuracy),
];
