import type { MatrixCell, Metric } from '../core/counts';
import type { Interval } from '../core/wilson';
import type { BinaryModelResult, LabelledRows, Result } from './result';
import { countText, metricText, percentText, quote } from './text';

// What the panel and the command line share about partly labelled files.

/** The cells of a confusion matrix that the labels say nothing about; `undefined` if there are none. */
export type UnknownCells = readonly MatrixCell[] | undefined;

const FLAGGED = ['tp', 'fp'] as const;
const ALL_CELLS = ['tp', 'fp', 'fn', 'tn'] as const;

/** The cells that each metric of a binary model or slice is computed from. */
const CELLS_BY_METRIC: Readonly<Record<string, readonly MatrixCell[]>> = {
  precision: FLAGGED,
  npv: ['fn', 'tn'],
  ...Object.fromEntries(
    `recall f1 accuracy specificity balancedAccuracy mcc kappa quadraticKappa prevalence averagePrecision prAucTrapezoid
    rocAuc logLoss brier meanScore`
      .split(/\s+/)
      .map((metric) => [metric, ALL_CELLS]),
  ),
};

/** Makes `null` each metric that depends on an unknown cell, and its interval. */
export function withoutUnknown<Numbers extends { readonly intervals: object }>(
  numbers: Numbers,
  unknownCells: UnknownCells,
): Numbers & { readonly unknownCells?: UnknownCells } {
  if (!unknownCells) return numbers;
  const lost = Object.keys(CELLS_BY_METRIC).filter((key) =>
    CELLS_BY_METRIC[key].some((cell) => unknownCells.includes(cell)),
  );
  const nullsIn = (holder: object) => Object.fromEntries(lost.filter((key) => key in holder).map((key) => [key, null]));
  const intervals = { ...numbers.intervals, ...nullsIn(numbers.intervals) };
  return { ...numbers, ...nullsIn(numbers), intervals, unknownCells };
}

export function isEstimated({ models: [model] }: Result): boolean {
  return 'estimated' in model && model.estimated === true;
}

/** A cell's count as text. An estimate is rounded, and an unknown count is a question mark. */
export function cellCountText(
  counts: Pick<BinaryModelResult, MatrixCell | 'estimated' | 'unknownCells'>,
  cell: MatrixCell,
): string {
  if (counts.unknownCells?.includes(cell)) return '?';
  return counts.estimated ? `~${countText(Math.round(counts[cell]))}` : countText(counts[cell]);
}

/** Below this share of unlabelled rows, a file is all but fully labelled. */
export const NOTABLE_UNLABELLED = 0.05;

export const MAX_ROWS_TO_LABEL = 10_000;

const JUDGE = /judge|grader|evaluator|rater/i;
/** A judge that looks for faults flags an answer where it says yes. */
const FAULT = /fail|flag|toxic|unsafe|harm|halluc|error|violat|refus|wrong|incorrect/i;
const PASS = /^(1|true|t|yes|y|pass(ed)?|correct|ok|good)$/i;
const YES = /^(1|true|t|yes|y|pos|positive)$/i;

/** "The judge passes 68%. Allowing for its errors, about 62% pass (57 to 67%)." It is absent if nearly all rows are labelled. */
export function allRowsSentence({ name, allRows, estimated }: BinaryModelResult, positive: string): string | undefined {
  if (!allRows || (!estimated && allRows.unlabelled < NOTABLE_UNLABELLED * allRows.rows)) return undefined;
  const { flaggedShare, prevalence, intervals } = allRows;
  const isJudge = JUDGE.test(name);
  const passes = isJudge && PASS.test(positive) && !FAULT.test(name);
  const arePositive = passes ? 'pass' : `are ${YES.test(positive) ? 'positive' : quote(positive)}`;
  const estimate = prevalence === null ? undefined : roughly(prevalence, intervals.prevalence, arePositive);
  if (flaggedShare === null) return estimate && `Of all rows, ${estimate}.`;
  const flags = `The ${isJudge ? 'judge' : 'model'} ${passes ? 'passes' : 'flags'} ${roughPercent(flaggedShare)}${passes ? '' : ' of all rows'}.`;
  return estimate
    ? `${flags} Allowing for its errors, ${estimate}.`
    : `${flags} How many ${arePositive} is unknown until rows with every kind of prediction have labels.`;
}

/** The plain figures, which stand beside the estimates. */
export function labelledRowsSentence({ rows, precision, recall, f1 }: LabelledRows, prefix = ''): string {
  const figures: [string, Metric][] = [
    ['precision', precision],
    ['recall', recall],
    ['F1', f1],
  ];
  return `The ${countText(rows)} labelled rows alone give ${prefix}${figures.map(([label, value]) => `${label} ${metricText(value)}`).join(', ')}.`;
}

function roughly(share: number, interval: Interval, arePositive: string): string {
  const range = interval ? ` (${roughPercent(interval[0]).slice(0, -1)} to ${roughPercent(interval[1])})` : '';
  return `about ${roughPercent(share)} ${arePositive}${range}`;
}

/** Whole percentages, except near 0 and 100. */
function roughPercent(share: number): string {
  return share < 0.1 || share > 0.99 ? percentText(share) : `${Math.round(share * 100)}%`;
}
