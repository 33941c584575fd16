import { deltaText, dominanceText, evidenceText, verdictWords, type Comparison } from '../shared/comparison';
import type { Result } from '../shared/result';
import { metricText, plural, thresholdText } from '../shared/text';
import { inert } from './inert';
import { tableText } from './table';

const MOST_CLASSES = 10;

/** One line for each model. */
export function standingsText(models: readonly Result['models'][number][]): string {
  const header =
    'macro' in models[0]
      ? ['macro precision', 'macro recall', 'macro F1', 'accuracy']
      : ['threshold', 'precision', 'recall', 'F1', 'avg precision', 'ROC AUC'];
  const rows = models.map((model) =>
    'macro' in model
      ? [model.name, ...[model.macro.precision, model.macro.recall, model.macro.f1, model.accuracy].map(metricText)]
      : [
          model.name,
          model.threshold === null ? 'labels' : thresholdText(model.threshold),
          ...[model.precision, model.recall, model.f1, model.averagePrecision, model.rocAuc].map(metricText),
        ],
  );
  return tableText([['', ...header], ...rows]);
}

export function comparisonText(comparison: Comparison): string {
  const { base, candidate, fixed, broken, sharedRows, classes = [] } = comparison;
  const changes =
    fixed !== null &&
    broken !== null &&
    `Of ${plural(sharedRows, 'shared row')}, ${plural(fixed, 'is', 'are')} fixed and ${plural(broken, 'is', 'are')} broken.`;
  const lines = [evidenceText(comparison), dominanceText(comparison), changes].filter(
    (line) => typeof line === 'string',
  );
  const moved = classes
    .filter(({ delta }) => delta !== 0)
    .sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta))
    .slice(0, MOST_CLASSES);
  const table = tableText([
    ['F1 of', 'base', 'candidate', 'change'],
    ...moved.map((own) => [own.label, metricText(own.base), metricText(own.candidate), deltaText(own.delta)]),
  ]);
  const details = [...lines.map(inert), ...(moved.length > 0 ? table.split('\n') : [])];
  return [
    inert(`${candidate} against ${base}: ${verdictWords(comparison)}.`),
    ...details.map((line) => `  ${line}`),
  ].join('\n');
}
