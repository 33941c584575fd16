import type { CompareResult } from '../engine/api';
import {
  deltaText,
  dominanceText,
  evidenceText,
  verdictWords,
  withModelName,
  type Comparison,
} from '../shared/comparison';
import { distinctFileNames } from '../shared/short-names';
import { summarise, type ModelSummary } from '../shared/summary';
import { metricText, plural, thresholdText } from '../shared/text';
import { escapeControls } from './escape';
import { sliceListsIn, slicesText } from './slices-text';
import { tableText } from './table';

const MAX_CLASSES = 10;

export function compareText({ task, models, comparisons }: CompareResult): string {
  const short = distinctFileNames(models.map(({ name }) => name));
  const isLong = models.some(({ name }) => name.length > 40 && /[\\/]/.test(name));
  const summaries = models.map((model) =>
    summarise(task, { ...model, name: isLong ? (short.get(model.name) ?? model.name) : model.name }),
  );
  return [
    modelsText(summaries),
    ...comparisons.map(comparisonText),
    ...models.flatMap((model) => slicesText(task, model.name, sliceListsIn(model))),
  ].join('\n\n');
}

/** One line for each model. */
function modelsText(models: readonly ModelSummary[]): string {
  const thresholdCells = ({ threshold, missesGoal }: ModelSummary) =>
    threshold === undefined
      ? []
      : [threshold === null ? 'labels' : `${missesGoal ? 'goal not reached: ' : ''}${thresholdText(threshold)}`];
  const header = [
    '',
    ...thresholdCells(models[0]).map(() => 'threshold'),
    ...models[0].columns.map(({ label }) => label),
  ];
  const rows = models.map((model) => [
    model.name,
    ...thresholdCells(model),
    ...model.columns.map(({ value }) => metricText(value)),
  ]);
  return tableText([header, ...rows]);
}

function comparisonText(comparison: Comparison): string {
  const base = withModelName(comparison.base, comparison.baseModel);
  const candidate = withModelName(comparison.candidate, comparison.candidateModel);
  const { fixed, broken, sharedRows, classes = [] } = comparison;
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
    .slice(0, MAX_CLASSES);
  const table = tableText([
    ['F1 of', 'base', 'candidate', 'change'],
    ...moved.map((own) => [own.label, metricText(own.base), metricText(own.candidate), deltaText(own.delta)]),
  ]);
  const details = [...lines.map(escapeControls), ...(moved.length > 0 ? table.split('\n') : [])];
  return [
    escapeControls(`${candidate} against ${base}: ${verdictWords(comparison)}.`),
    ...details.map((line) => `  ${line}`),
  ].join('\n');
}
