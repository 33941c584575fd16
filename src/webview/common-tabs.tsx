import type { Around } from './around';
import { CompareTab } from './compare/compare-tab';
import type { Contender } from './compare/standings';
import { useLink } from './link';
import { SlicesTab } from './slices/slices-tab';
import type { Tab } from './tabs';

/** Compare and Slices, which every kind of task has. `revision` changes whenever the models' numbers may. */
export function useCommonTabs(
  { fileName, competition, slicing }: Around,
  models: readonly Contender['model'][],
  model: number,
  revision: string,
): (Tab | false)[] {
  const { isLive } = useLink();
  return [
    (isLive || models.length + competition.rivals.length > 1) && [
      'Compare',
      () => (
        <CompareTab models={models} model={model} fileName={fileName} competition={competition} revision={revision} />
      ),
    ],
    slicing.columns.length > 0 && ['Slices', () => <SlicesTab {...slicing} model={model} revision={revision} />],
  ];
}
