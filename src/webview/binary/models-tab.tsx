import { thresholdText } from '../../shared/text';
import { Swatch } from '../chart/swatch';
import { shortNames } from '../legend';
import { useLink } from '../link';
import { metricColumn, SortableTable } from '../sortable-table';
import { shownModels, type Scene } from './scene';

export function ModelsTab({ scene }: { scene: Scene }) {
  const { send } = useLink();
  const models = shownModels(scene);
  const names = shortNames(models.map(({ name }) => name));
  const rows = models.map((model, index) => ({ ...model, index }));
  type Row = (typeof rows)[number];
  const nameCell = ({ name, index, threshold }: Row) => (
    <button
      class="link"
      title={threshold === null ? name : `${name}, at ${thresholdText(threshold)}`}
      onClick={() => send({ type: 'model', name })}
    >
      <Swatch series={index} /> {names[index]}
    </button>
  );
  return (
    <SortableTable<Row>
      label="Models"
      rows={rows}
      isSelected={({ index }) => index === scene.model}
      columns={[
        { title: 'model', value: ({ index }) => index, show: nameCell },
        metricColumn('precision', ({ precision }) => precision),
        metricColumn('recall', ({ recall }) => recall),
        metricColumn('F1', ({ f1 }) => f1),
        metricColumn('AP', ({ averagePrecision }) => averagePrecision, 'Average precision'),
        metricColumn('ROC AUC', ({ rocAuc }) => rocAuc),
      ]}
    />
  );
}
