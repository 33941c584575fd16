import type { Average } from '../../core/averages';
import type { ClassesResult } from '../../shared/result';
import { MetricList } from '../metric-list';
import { Share } from '../share';
import { metricColumn, SortableTable } from '../sortable-table';

const AVERAGES = ['macro', 'weighted', 'micro'] as const;

export function ClassesMoreTab({ result, model }: { result: ClassesResult; model: number }) {
  const own = result.models[model];
  return (
    <>
      <SortableTable<Average & { name: string }>
        label="Averages"
        rows={AVERAGES.map((name) => ({ name, ...own[name] }))}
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
      <MetricList
        items={Object.entries(own.topKAccuracy ?? {}).map(([k, value]) => ({
          name: `Top-${k} accuracy`,
          value,
          meaning: `how often the true class is among the ${k} highest scores`,
        }))}
      />
      <Share result={result} />
    </>
  );
}
