import type { CompareResult } from '../engine/api';
import {
  calibrationText,
  deltaText,
  dominanceText,
  evidenceText,
  verdictWords,
  withModelName,
  type Comparison,
} from '../shared/comparison';
import { leaderboardText, standingText } from '../shared/leaderboard';
import { hasShifts, shiftLines } from '../shared/shifts';
import { distinctFileNames, runShortener } from '../shared/short-names';
import { summarise, withDefinedColumns, type ModelSummary } from '../shared/summary';
import { rowCountText, type TaskKind } from '../shared/task-kinds';
import { metricText, plural, thresholdText } from '../shared/text';
import { escapeControls } from './escape';
import { APART_FROM_GOAL, showsLeaderboard, standingColumns, type TextColumn } from './leaderboard-table';
import { sliceListsIn, slicesText, weakSlicesText } from './slices-text';
import { MAX_CELL_LENGTH, tableText } from './table';

const MAX_CLASSES = 10;

/** With more runs than this, only the JSON has each one's comparison with the first. */
const MAX_DETAILED = 6;

export function compareText(result: CompareResult): string {
  const byFlags = result.comparisons.filter(hasShifts).map((pair) => {
    const lines = [`${pair.candidate} against ${pair.base}: no verdict without labels.`, ...shiftLines(pair)];
    return lines.map(escapeControls).join('\n  ');
  });
  if (byFlags.length > 0) return byFlags.join('\n\n');
  const { task, models, comparisons, leaderboard, rankedBy, ranking } = result;
  const short = distinctFileNames(models.map(({ name }) => name));
  const isLong = models.some(({ name }) => name.length > MAX_CELL_LENGTH && /[\\/]/.test(name));
  const fileNameOf = (name: string) => (isLong ? (short.get(name) ?? name) : name);
  const shortName = runShortener(
    models.map(({ name }) => fileNameOf(name)),
    MAX_CELL_LENGTH,
  );
  const nameOf = (name: string) => shortName(fileNameOf(name));
  const summaries = withDefinedColumns(models.map((model) => summarise(task, { ...model, name: nameOf(model.name) })));
  const ranked = leaderboard.flatMap(({ model }) => summaries[models.findIndex(({ name }) => name === model)]);
  const verdicts = leaderboard.map((standing, place) => standingText(standing, place, nameOf));
  const leaderboardBlocks = () => [
    escapeControls(leaderboardText(leaderboard, { metric: rankedBy, ...ranking }, ranked[0].name, task)),
    modelsText(ranked, standingColumns(result, { title: '', cells: verdicts })),
  ];
  const detailed = models.length <= MAX_DETAILED ? comparisons : [];
  return [
    ...(showsLeaderboard(result) ? leaderboardBlocks() : [modelsText(summaries)]),
    ...(ranking.isAtGoal && detailed.length > 0 ? [APART_FROM_GOAL] : []),
    ...detailed.map((pair) => comparisonText(pair, task)),
    ...comparisons.flatMap((pair) =>
      weakSlicesText(`Where ${withModelName(pair.candidate, pair.candidateModel)} got worse`, pair, true),
    ),
    ...models.flatMap((model) => slicesText(task, model.name, sliceListsIn(model))),
  ].join('\n\n');
}

/** One line for each model. */
function modelsText(models: readonly ModelSummary[], standings: readonly TextColumn[] = []): string {
  const thresholdCells = ({ threshold, missesGoal }: ModelSummary) =>
    threshold === undefined
      ? []
      : [
          threshold === null
            ? 'labels'
            : `${missesGoal && standings.length === 0 ? 'goal not reached: ' : ''}${thresholdText(threshold)}`,
        ];
  const header = [
    '',
    ...thresholdCells(models[0]).map(() => 'threshold'),
    ...models[0].columns.map(({ label }) => label),
    ...standings.map(({ title }) => title),
  ];
  const rows = models.map((model, place) => [
    model.name,
    ...thresholdCells(model),
    ...model.columns.map(({ value }) => metricText(value)),
    ...standings.map(({ cells }) => cells[place]),
  ]);
  return tableText([header, ...rows]);
}

function comparisonText(comparison: Comparison, task: TaskKind): string {
  const base = withModelName(comparison.base, comparison.baseModel);
  const candidate = withModelName(comparison.candidate, comparison.candidateModel);
  const { fixed, broken, sharedRows, classes = [] } = comparison;
  const changes =
    fixed !== null &&
    broken !== null &&
    `Of ${rowCountText(sharedRows, task).replace(' ', ' shared ')}, ${plural(fixed, 'is', 'are')} fixed and ${plural(broken, 'is', 'are')} broken.`;
  const lines = [
    evidenceText(comparison),
    dominanceText(comparison),
    comparison.calibration && calibrationText(comparison.calibration, { base, candidate }),
    changes,
  ].filter((line) => typeof line === 'string');
  const moved = classes
    .filter(({ delta }) => delta !== 0)
    .sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta))
    .slice(0, MAX_CLASSES);
  const table = tableText([
    ['F1 of', 'base', 'candidate', 'change'],
    ...moved.map((change) => [
      change.label,
      metricText(change.base),
      metricText(change.candidate),
      deltaText(change.delta),
    ]),
  ]);
  const details = [...lines.map(escapeControls), ...(moved.length > 0 ? table.split('\n') : [])];
  return [
    escapeControls(`${candidate} against ${base}: ${verdictWords(comparison)}.`),
    ...details.map((line) => `  ${line}`),
  ].join('\n');
}
