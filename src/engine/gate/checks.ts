import type { MetricLimit } from '../../config/settings';
import { difference, type Metric } from '../../core/counts';
import { evidenceText, verdictWords, withModelName, type Comparison } from '../../shared/comparison';
import { plural, valueBeside } from '../../shared/text';
import type { CheckedModel } from './checked-model';
import { isLowerBetter, rangeOf } from './metric-path';

/** The outcome of one check of the gate. It is part of the public JSON. */
export interface CheckOutcome extends Partial<CheckedModel['fields']> {
  readonly kind: MetricLimit['kind'] | 'base' | 'match' | 'reading' | 'drop' | 'each' | 'corrections';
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

/** The least number of decimals to which a message rounds a value. */
const DIGITS = 4;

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
    message: `${start} ${Number(valueBeside(value, limit, DIGITS))}, ${relation} ${limit}.${limit > 1 ? percentHint(metric, limit) : ''}${checked.caveats}`,
  };
}

/** A sentence, after a space, for a limit on a share that looks like a percentage. */
export function percentHint(metric: string, limit: number): string {
  const isPercent = rangeOf(metric)[1] === 1 && limit >= 1 && limit < 100;
  return isPercent ? ` For ${limit}%, write ${Number((limit / 100).toPrecision(12))}.` : '';
}

/** For a metric in which lower is better, a rise counts as a drop. */
function dropOf(metric: string, base: Metric, candidate: Metric): Metric {
  return isLowerBetter(metric) ? difference(base, candidate) : difference(candidate, base);
}

export function checkDrop(
  metric: string,
  limit: number,
  { base, candidate }: Record<'base' | 'candidate', Metric>,
  baseName: string,
  { fields, subject, caveats }: CheckedModel,
): CheckOutcome {
  const value = dropOf(metric, base, candidate);
  // A drop that equals the limit must not fail by rounding.
  const isAllowed = (drop: number) => drop <= limit + 1e-12;
  const passed = value !== null && isAllowed(value);
  const outcome =
    value === null ? 'so its drop is undefined' : `${passed ? 'within' : 'more than'} the allowed drop of ${limit}`;
  // Both values get as many decimals as it takes for their difference to have the same outcome.
  const rounded = (digits: number) => [base, candidate].map((side) => side && Number(side.toFixed(digits)));
  const showsOutcome = ([before, after]: Metric[]) => {
    const drop = dropOf(metric, before, after);
    return drop === null || isAllowed(drop) === passed;
  };
  let digits = DIGITS;
  while (digits < 17 && !showsOutcome(rounded(digits))) digits++;
  const [before, after] = rounded(digits).map((side) => side ?? 'undefined');
  const message = `${metric} of ${subject} is ${after}, against ${before} in ${baseName}, ${outcome}.${caveats}`;
  return { ...fields, kind: 'drop', metric, limit, value, passed, message };
}

/**
 * `hasOnlyNewRows` says that every unmatched row is new, and that this is allowed. Where the verdict's metric is undefined,
 * only limits on drops can stand in for it.
 */
export function checkComparison(
  comparison: Comparison,
  { fields, subject, caveats }: CheckedModel,
  { hasOnlyNewRows, hasDrops }: Record<'hasOnlyNewRows' | 'hasDrops', boolean>,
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
    passed: verdict !== 'worse' && (delta[basis] !== null || hasDrops) && !mayBeWorse,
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

const RELATIONS = {
  min: { passed: 'at least', failed: 'below the minimum of' },
  max: { passed: 'at most', failed: 'above the maximum of' },
};
