import { atThresholdText, withDefinedColumns } from '../../shared/summary';
import { capitalised, listText } from '../../shared/text';
import { Swatch } from '../chart/swatch';
import { useHost } from '../host';
import { Link } from '../ui/link';
import { NumberBox } from '../ui/number-box';
import { metricColumn, SortableTable, TABLE_LABEL_LENGTH } from '../ui/sortable-table';
import { RunName } from './run-name';
import { metricIn, type ModelRow } from './series';

/** A table of the compared models, each at its own threshold. */
export function ModelTable({ modelRows, selected }: { modelRows: readonly ModelRow[]; selected: number }) {
  const { send, isLive } = useHost();
  const [{ columns }] = withDefinedColumns(modelRows.map(({ model }) => model));
  const nameCell = ({ name, fullName, model, series, comparedFile, isPrevious }: ModelRow) => {
    const at = atThresholdText(model);
    const title = at ? `${fullName}, at ${at}` : fullName;
    const content = (
      <>
        {model.threshold !== undefined && <Swatch series={series} isPrevious={isPrevious} />}
        <RunName name={name} />
      </>
    );
    return comparedFile ? (
      <span class="run" title={title}>
        {content}
      </span>
    ) : (
      <Link title={title} sends={{ type: 'model', name: model.name }}>
        <span class="run">{content}</span>
      </Link>
    );
  };
  // Another file has no slider here, so its threshold is typed.
  const typed = modelRows.flatMap(({ name, model, comparedFile }) =>
    isLive && comparedFile?.key.startsWith('file:') && typeof model.threshold === 'number'
      ? [{ name, key: comparedFile.key, threshold: model.threshold }]
      : [],
  );
  const namesOf = (rows: readonly ModelRow[]) =>
    listText(
      rows.map(({ name, model }) => {
        const at = atThresholdText(model);
        return at ? `${name} (at ${at})` : name;
      }),
    );
  const missingGoal = modelRows.filter(({ model }) => model.missesGoal);
  const headline = modelRows[selected].model;
  const others = modelRows.filter(
    ({ model, comparedFile }) =>
      typeof model.threshold === 'number' &&
      typeof headline.threshold === 'number' &&
      model.threshold !== headline.threshold &&
      !model.missesGoal &&
      !typed.some(({ key }) => key === comparedFile?.key),
  );
  return (
    <>
      <SortableTable<ModelRow>
        label="Models"
        rows={modelRows}
        hasLongNames={modelRows.some(({ name }) => name.length > TABLE_LABEL_LENGTH)}
        isSelected={(row) => row === modelRows[selected]}
        columns={[
          { title: 'model', value: () => 0, show: nameCell },
          ...columns.map(({ key, label, shortLabel }, index) => ({
            ...metricColumn<ModelRow>(shortLabel, (row) => metricIn(row, key), capitalised(label)),
            minor: index >= 4,
          })),
        ]}
      />
      {missingGoal.length > 0 && (
        <p class="remark">{namesOf(missingGoal)} cannot reach the goal, and the starting threshold is used instead.</p>
      )}
      {others.length > 0 && (
        <p class="hint">Each is at its own threshold: {namesOf([modelRows[selected], ...others])}.</p>
      )}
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
