import type { MetricLimit } from '../../config/settings';
import { difference, type Metric } from '../../core/counts';
import { evidenceText, verdictWords, withModelName, type Comparison } from '../../shared/comparison';
import type { Problem, ProblemCode } from '../../shared/problem';
import type { Result } from '../../shared/result';
import { plural } from '../../shared/text';
import { checkedModelIn, type CheckedModel } from './checked-model';
import { gatedMetric } from './metric-path';

/** The outcome of one check of the gate. It is part of the public JSON. */
export interface CheckOutcome extends Partial<CheckedModel['fields']> {
  readonly kind: MetricLimit['kind'] | 'base' | 'match' | 'reading' | 'drop' | 'each';
  /** With `--each`: the column, the slice that failed, and the slices that are too small to judge. */
  readonly column?: string;
  readonly slice?: string;
  readonly tooSmall?: readonly string[];
  readonly metric?: string;
  readonly limit?: number;
  readonly value?: number | null;
  readonly passed: boolean;
  readonly message: string;
}

export function checkLimits(limits: readonly MetricLimit[], result: Result, model: number): CheckOutcome[] {
  return limits.map((limit) =>
    checkLimit(limit, gatedMetric(result, model, limit.metric), checkedModelIn(result, model, limit.metric)),
  );
}

export function checkLimit(
  { kind, metric, limit }: MetricLimit,
  value: number | null,
  checked: CheckedModel,
): CheckOutcome {
  const fields = { ...checked.fields, kind, metric, limit, value };
  const start = `${metric} of ${checked.subject} is`;
  if (value === null)
    return { ...fields, passed: false, message: `${start} undefined, so it cannot meet its ${kind}imum of ${limit}.` };
  const passed = kind === 'min' ? value >= limit : value <= limit;
  const relation = RELATIONS[kind][passed ? 'passed' : 'failed'];
  return {
    ...fields,
    passed,
    message: `${start} ${roundedToDiffer(value, limit)}, ${relation} ${limit}.${checked.caveats}`,
  };
}

/** For a metric in which lower is better, a rise counts as a drop. */
export function checkDrop(
  metric: string,
  limit: number,
  { base, candidate }: Record<'base' | 'candidate', Metric>,
  baseName: string,
  { fields, subject, caveats }: CheckedModel,
): CheckOutcome {
  const isLowerBetter = /(^|\.)(logLoss|brier|fp|fn|cost|skippedRows)$/.test(metric);
  const value = isLowerBetter ? difference(base, candidate) : difference(candidate, base);
  // A drop that equals the limit must not fail by rounding.
  const passed = value !== null && value <= limit + 1e-12;
  const outcome =
    value === null ? 'so its drop is undefined' : `${passed ? 'within' : 'more than'} the allowed drop of ${limit}`;
  const [before, after] = [base, candidate].map((side) => (side === null ? 'undefined' : Number(side.toFixed(4))));
  const message = `${metric} of ${subject} is ${after}, against ${before} in ${baseName}, ${outcome}.${caveats}`;
  return { ...fields, kind: 'drop', metric, limit, value, passed, message };
}

/** `hasOnlyNewRows` says that every unmatched row is new, and that this is allowed. */
export function checkComparison(
  comparison: Comparison,
  { fields, subject, caveats }: CheckedModel,
  hasOnlyNewRows: boolean,
): CheckOutcome {
  const { base, verdict, unmatchedRows, relabelledRows, delta, basis } = comparison;
  const newRows =
    hasOnlyNewRows && unmatchedRows > 0 ? ` ${plural(unmatchedRows, 'new row is', 'new rows are')} not compared.` : '';
  if ((hasOnlyNewRows ? 0 : unmatchedRows) + relabelledRows > 0 || verdict === null) {
    const message = `Its rows are not those of ${base}: ${plural(unmatchedRows, 'row is', 'rows are')} in only one, and ${plural(relabelledRows, 'has', 'have')} another truth.`;
    return { ...fields, kind: 'base', passed: false, message };
  }
  const mayBeWorse = fellInFewUnits(comparison);
  const doubt = mayBeWorse ? ' It falls in nearly all of them, so it may well be worse; add more to find out.' : '';
  return {
    ...fields,
    kind: 'base',
    passed: verdict !== 'worse' && delta[basis] !== null && !mayBeWorse,
    message: `${subject} against ${withModelName(base, comparison.baseModel)}: ${verdictWords(comparison)}. ${evidenceText(comparison)}${doubt}${newRows}${caveats}`,
  };
}

/**
 * Whether the groups, queries, sentences or images are too few for a verdict, but the difference's whole interval is below 0.
 * With five or fewer of them no fall can be significant, so any model would pass on the verdict alone.
 */
function fellInFewUnits({ reason, isGrouped, shape, intervals, basis }: Comparison): boolean {
  const swapsWholeUnits = isGrouped === true || shape === 'queries' || shape === 'sentences' || shape === 'images';
  return reason === 'few-positives' && swapsWholeUnits && (intervals[basis]?.[1] ?? 0) < 0;
}

/** A failure for each warning about the file itself that could let a bad model through. */
export function checkReading(problems: readonly Problem[], limits: readonly MetricLimit[]): CheckOutcome[] {
  const allowsSkips = limits.some(({ kind, metric }) => kind === 'max' && metric === 'skippedRows');
  return failures(
    problems.filter(({ code, passesCheck }) => !passesCheck && !(allowsSkips && code === 'skipped-rows')),
    UNSOUND,
  );
}

export function checkBaseReading(problems: readonly Problem[]): CheckOutcome[] {
  return failures(problems, UNSOUND_IN_BASE);
}

const RELATIONS = {
  min: { passed: 'at least', failed: 'below the minimum of' },
  max: { passed: 'at most', failed: 'above the maximum of' },
};

type Messages = Readonly<Partial<Record<ProblemCode, string>>>;

const UNSOUND: Messages = {
  'skipped-rows': 'Rows were left out, and may be the hard ones; correct them, or allow some with --max skippedRows=N.',
  'unmatched-ids': 'Not every label has a prediction, or the other way round; write the same rows to both files.',
  'unreadable-predictions':
    'A prediction could not be evaluated, and may be the one that failed; correct it, or name the columns to check.',
  'copied-truth': 'The prediction may be a copy of the truth; if it is not, name it with --predicted or --score.',
  'stacked-models':
    'Several models are pooled, so a good one may hide a bad one; check them apart, or say that they are one with --model-column "".',
  'duplicate-setting': 'A key of cutoff.json is written twice, and may hide a limit; merge the two.',
  'unused-option': 'A threshold or a model that was asked for does not apply; correct or remove it.',
};

const UNSOUND_IN_BASE: Messages = {
  'inverted-scores': 'The base does worse than guessing, so anything would pass; check its direction.',
  'box-format': 'The base seems to write its boxes differently, so anything would pass; correct its boxes.',
  'class-mismatch': 'The base seems to number its classes differently, so anything would pass; correct its labels.',
};

function failures(problems: readonly Problem[], messages: Messages): CheckOutcome[] {
  return problems.flatMap(({ code }) => {
    const message = messages[code];
    return message === undefined ? [] : { kind: 'reading', passed: false, message };
  });
}

/** Rounds a value, but keeps enough digits that it never looks equal to a limit that it differs from. */
function roundedToDiffer(value: number, limit: number): number {
  const roundings = [4, 6, 10].map((digits) => Number(value.toFixed(digits)));
  return roundings.find((rounded) => Math.sign(rounded - limit) === Math.sign(value - limit)) ?? value;
}
