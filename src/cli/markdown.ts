import { difference } from '../core/counts';
import type { CheckResult, CompareResult } from '../engine/api';
import { calibrationText, deltaText, evidenceText, verdictWords, type Comparison } from '../shared/comparison';
import { leaderboardText, standingText } from '../shared/leaderboard';
import { escapeMarkdown, markdownTable, modelsMarkdown, scopeMarkdown } from '../shared/markdown';
import { policyMarkdown } from '../shared/policy-markdown';
import type { Problem } from '../shared/problem';
import type { Result } from '../shared/result';
import { hasShifts, shiftLines } from '../shared/shifts';
import { summarise, withDefinedColumns } from '../shared/summary';
import { capitalised, metricText, valueBeside } from '../shared/text';
import { searchRemarks, type Searched } from '../shared/weak-slices';
import { escapeControls } from './escape';
import { APART_FROM_GOAL, showsLeaderboard, standingColumns } from './leaderboard-table';
import { FAILED_CHECK_CODES, withFlags } from './problems';

// Results as Markdown, for a pull request's comment or a job summary. Warnings are in it, because nobody reads the log.

export function evaluationMarkdown(file: string, result: Result): string {
  const table = modelsMarkdown(result.models.map((model) => summarise(result.task, model)));
  const findings = result.models.flatMap((model) => findingBlocks(`Weak slices of ${model.name}`, model, false));
  return blocks(
    [scopeMarkdown({ name: file, result }), table, ...policyMarkdown(result.models), ...findings],
    result.problems,
  );
}

export function comparisonMarkdown(result: CompareResult): string {
  const byFlags = result.comparisons.filter(hasShifts).flatMap((pair) => [
    `**${escapeMarkdown(`${pair.candidate} against ${pair.base}`)}: no verdict without labels.**`,
    shiftLines(pair)
      .map((line) => `- ${escapeMarkdown(line)}`)
      .join('\n'),
  ]);
  if (byFlags.length > 0) return blocks(byFlags, result.problems);
  const leaderboard = showsLeaderboard(result) ? leaderboardBlocks(result) : [];
  const beyondRanking = result.comparisons.filter((pair) => pair.unpaired ?? pair.calibration).map(verdictBlock);
  const findings = result.comparisons.flatMap((pair) => findingBlocks(`Where ${pair.candidate} got worse`, pair, true));
  return blocks(
    [
      ...leaderboard,
      ...(result.models.length === 2 ? pairBlocks(result) : beyondRanking),
      ...policyMarkdown(result.models),
      ...findings,
    ],
    result.problems,
  );
}

function findingBlocks(title: string, searched: Searched, isComparison: boolean): string[] {
  if (!searched.weakSlices) return [];
  return [
    `**${escapeMarkdown(title)}**`,
    searched.weakSlices.map(({ text }) => `- ${escapeMarkdown(text)}`).join('\n'),
    escapeMarkdown(searchRemarks(searched, isComparison).join(' ')),
  ];
}

function pairBlocks({ task, models, comparisons: [comparison], ranking }: CompareResult): string[] {
  const [base, candidate] = models.map((model) => summarise(task, model).columns.slice(0, 4));
  const metrics = base.map(({ path, label, value }, index) => ({
    metric: path,
    label,
    base: value,
    candidate: candidate[index].value,
  }));
  return [ranking.isAtGoal ? APART_FROM_GOAL : '', verdictBlock(comparison), differenceTable(metrics)];
}

function verdictBlock(comparison: Comparison): string {
  const { base, candidate, calibration } = comparison;
  const title = `**${escapeMarkdown(candidate)} against ${escapeMarkdown(base)}: ${verdictWords(comparison)}.**`;
  const calibrated = calibration ? ` ${escapeMarkdown(calibrationText(calibration, comparison))}` : '';
  return `${title} ${evidenceText(comparison)}${calibrated}`;
}

function leaderboardBlocks(result: CompareResult): string[] {
  const { task, models, leaderboard, rankedBy, ranking } = result;
  const summaries = withDefinedColumns(models.map((model) => summarise(task, model)));
  const verdicts = leaderboard.map((standing, place) => escapeMarkdown(standingText(standing, place)));
  const columns = standingColumns(result, { title: 'against the best', cells: verdicts });
  const rows = leaderboard.map(({ model }, place) => [
    escapeMarkdown(model),
    ...(summaries.find(({ name }) => name === model)?.columns ?? []).slice(0, 4).map(({ value }) => metricText(value)),
    ...columns.map(({ cells }) => cells[place]),
  ]);
  const header = [
    'run',
    ...summaries[0].columns.slice(0, 4).map(({ label }) => label),
    ...columns.map(({ title }) => escapeMarkdown(title)),
  ];
  const criterion = { metric: rankedBy, ...ranking, label: escapeMarkdown(ranking.label) };
  return [
    leaderboardText(leaderboard, criterion, `**${escapeMarkdown(leaderboard[0].model)}**`, task),
    markdownTable(header.map(capitalised), rows),
  ];
}

export function checkMarkdown({ passed, checks, differences, problems }: CheckResult): string {
  const tables = differences.flatMap(({ file, model, base, metrics }) => [
    escapeMarkdown(`${file} (${model}) against ${base}`),
    differenceTable(
      metrics,
      checks.filter((entry) => entry.file === file && entry.model === model),
    ),
  ]);
  const lines = checks.map(
    (entry) => `- ${entry.passed ? 'Passed' : '**Failed**'}: ${escapeMarkdown(`${entry.file}: ${entry.message}`)}`,
  );
  return blocks(
    [`**The gate ${passed ? 'passed' : 'failed'}.**`, ...tables, lines.join('\n')],
    problems.filter(({ code }) => !FAILED_CHECK_CODES.includes(code)),
  );
}

/** A value on which one of `checks` sets a limit gets the digits that show its side of that limit. */
function differenceTable(
  metrics: CheckResult['differences'][number]['metrics'],
  checks: CheckResult['checks'] = [],
): string {
  const defined = metrics.filter(({ base, candidate }) => base !== null || candidate !== null);
  const rows = defined.map(({ metric, label, base, candidate }) => {
    const limitsOf = (...kinds: string[]) =>
      checks.flatMap((entry) => (entry.metric === metric && kinds.includes(entry.kind) ? (entry.limit ?? []) : []));
    const delta = difference(base, candidate);
    // A drop may exceed its limit by a floating-point error and still pass.
    const drop = delta !== null && delta < 0 && longerText(-Number(delta.toFixed(12)), limitsOf('drop'));
    return [
      capitalised(label),
      metricText(base),
      candidate === null ? '–' : (longerText(candidate, limitsOf('min', 'max')) ?? metricText(candidate)),
      drop ? `−${drop}` : delta === null ? '–' : deltaText(delta),
    ];
  });
  return markdownTable(['Metric', 'Base', 'Candidate', 'Difference'], rows);
}

/** The value with more than three decimals, if three would misstate its side of a limit. */
function longerText(value: number, limits: readonly number[]): string | undefined {
  return limits.map((limit) => valueBeside(value, limit, 3)).find((text) => text !== value.toFixed(3));
}

function blocks(texts: readonly string[], problems: readonly Problem[]): string {
  const notes = problems
    .filter(({ severity }) => severity !== 'info')
    .map((entry) => `> ${capitalised(entry.severity)}: ${escapeMarkdown(withFlags(entry).message)}`);
  return [...texts, ...notes]
    .filter(Boolean)
    .map((text) => text.trimEnd().replace(/[^\n]+/g, escapeControls))
    .join('\n\n');
}
