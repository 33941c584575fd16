import type { ModelSummary } from '../shared/summary';
import { CompareTab } from './compare/compare-tab';
import { useHost } from './host';
import { SlicesTab } from './slices/slices-tab';
import type { TabContext } from './tab-context';
import type { Tab } from './ui/tabs';

/** The Compare and Slices tabs, which every task has. `revision` changes whenever the models' numbers may change. */
export function useCommonTabs(
  { fileName, compared, slicing }: TabContext,
  models: readonly ModelSummary[],
  model: number,
  revision: string,
): (Tab | false)[] {
  const { isLive } = useHost();
  return [
    (isLive || models.length + compared.comparedFiles.length > 1) && [
      'Compare',
      () => <CompareTab models={models} model={model} fileName={fileName} compared={compared} revision={revision} />,
    ],
    slicing.columns.length > 0 && [
      'Slices',
      () => <SlicesTab {...slicing} task={models[model].task} model={model} revision={revision} />,
    ],
  ];
}
