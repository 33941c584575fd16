import type { ClassesModelResult } from '../../shared/result';
import { MetricList } from '../metric-list';

export function ClassesMoreTab({
  result: { macro, weighted, micro, topKAccuracy = {} },
}: {
  result: ClassesModelResult;
}) {
  return (
    <MetricList
      items={[
        ...Object.entries(topKAccuracy).map(([k, value]) => ({
          name: `Top-${k} accuracy`,
          value,
          meaning: `how often the true class is among the ${k} highest scores`,
        })),
        { name: 'Macro F1', value: macro.f1, meaning: 'the plain mean: a rare class counts as much as a common one' },
        {
          name: 'Weighted F1',
          value: weighted.f1,
          meaning: 'the mean in which each class counts by its number of rows',
        },
        { name: 'Micro F1', value: micro.f1, meaning: "F1 of all classes' counts added up" },
      ]}
    />
  );
}
