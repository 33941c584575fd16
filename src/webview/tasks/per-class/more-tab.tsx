import type { Average } from '../../../core/averages';
import { labelledRowsSentence } from '../../../shared/estimates';
import { metricsOf } from '../../../shared/metrics';
import type { PerClassResult } from '../../../shared/result';
import { MetricList } from '../../ui/metric-list';
import { metricColumn, SortableTable } from '../../ui/sortable-table';

const AVERAGES = ['macro', 'weighted', 'micro'] as const;
const OTHER_METRICS = ['topKAccuracy', 'kappa', 'quadraticKappa'] as const;

export function ClassesMoreTab({ result, model }: { result: PerClassResult; model: number }) {
  const modelResult = result.models[model];
  return (
    <>
      <SortableTable<Average & { name: string }>
        label="Averages"
        rows={AVERAGES.map((name) => ({ name, ...modelResult[name] }))}
        columns={[
          { title: 'average', value: () => 0, show: ({ name }) => name },
          metricColumn('precision', ({ precision }) => precision),
          metricColumn('recall', ({ recall }) => recall),
          metricColumn('F1', ({ f1 }) => f1),
        ]}
      />
      <p class="hint">
        Macro counts a rare class as much as a common one. Weighted counts each by its number of rows. Micro adds up all
        their counts first.
      </p>
      {modelResult.labelledRows && <p class="hint">{labelledRowsSentence(modelResult.labelledRows, 'macro ')}</p>}
      <MetricList items={OTHER_METRICS.flatMap((key) => metricsOf(modelResult, key)).map((metric) => ({ metric }))} />
    </>
  );
}
