import { levelAmong, rateChangeP } from '../../core/compare/rate-change';
import type { Comparison } from '../../shared/comparison';
import type { EvaluateOptions } from '../../shared/options';
import { policyOf } from '../../shared/policy-rules';
import { InputError, type Problem } from '../../shared/problem';
import type { ModelResult } from '../../shared/result';
import type { FlagShifts, LoneValue, RateChange } from '../../shared/shifts';
import { quote } from '../../shared/text';
import { NO_RULES } from '../../shared/threshold-rules';
import type { Pair } from '../../tasks/task';
import type { EvaluatedFile } from '../evaluated-file';
import { FlaggedRows, sharedColumns, slicesOfBoth, type CountedRate } from './flagged-rows';
import { modelAmongSeveral, type ComparedModel } from './paired-comparison';

// Where a file has no labels, two files are compared by how much one policy flags in each.

export function lacksTruth(...files: readonly EvaluatedFile[]): boolean {
  return files.some(({ predictions }) => predictions.lacksTruth);
}

export interface SharedPolicy {
  /** Its thresholds as numbers, which override any file's own rules. */
  readonly options: EvaluateOptions & { readonly threshold: number };
  /** What keeps it from meeting its rules. */
  readonly problems: readonly Problem[];
}

/**
 * The policy for all sides. Its rules are those of `lead`, or else those pinned for the labelled side. Goals are met on the
 * lead's validation file, or else on the labelled side.
 */
export function sharedPolicy(
  lead: ComparedModel,
  others: readonly ComparedModel[],
  given: EvaluateOptions,
): SharedPolicy {
  for (const side of [lead, ...others]) refuseWithoutScores(side);
  const labelled = [lead, ...others].find(({ file }) => !lacksTruth(file)) ?? lead;
  const rulesOf = ({ file, model }: ComparedModel) => {
    const resolved = file.resolve(given);
    return { resolved, rule: resolved.ruleFor({ model }) };
  };
  const [ofLead, ofLabelled] = [rulesOf(lead), rulesOf(labelled)];
  const column = ofLabelled.resolved.thresholdBy;
  const hasSegments = !column || lead.file.source.ruleColumns.segments?.has(column);
  const { resolved, rule } = !ofLead.rule && ofLabelled.rule && hasSegments ? ofLabelled : ofLead;
  const { file, model } = lead.file.source.validation ? lead : labelled;
  const judged = file.predictions.models[model].name;
  const result = file.evaluation.result({ ...resolved, model: judged, ruleFor: () => rule });
  const problems = result.problems.filter(({ severity }) => severity === 'error');
  return { options: { ...given, ...asNumbers(result.models[model]) }, problems };
}

function refuseWithoutScores({ name, file: { evaluation, predictions }, model }: ComparedModel): void {
  if (evaluation.flagsAt && predictions.models[model].hasScores) return;
  const message = `A file without labels is compared only with scores for one class, which ${quote(name)} lacks; choose its score and its positive class.`;
  throw new InputError('not-comparable', message, { fix: { kind: 'choose', what: 'positive' } });
}

function asNumbers(model: ModelResult): SharedPolicy['options'] {
  const { review, thresholdBy = '', segments = [] } = policyOf(model);
  return {
    ...NO_RULES,
    goal: '',
    threshold: model.threshold ?? NaN,
    review: review?.threshold ?? '',
    thresholdBy,
    segmentThresholds: segments.flatMap(({ value, threshold, isShared }) =>
      isShared ? [] : [[value, threshold] as const],
    ),
  };
}

/** Compares the flag rates in the slices of `columns`, or else of the categorical columns that both files have. */
export async function compareFlags(
  sides: Pair<ComparedModel>,
  { options }: SharedPolicy,
  columns: readonly string[] | undefined,
): Promise<Comparison & FlagShifts> {
  const [base, now] = sides.map((side) => new FlaggedRows(side, options));
  const shared: { column: string; value: string; rates: Pair<CountedRate> }[] = [];
  const [newValues, goneValues]: LoneValue[][] = [[], []];
  for (const column of new Set(columns?.length ? columns : sharedColumns([base, now]))) {
    const [before, after] = await slicesOfBoth([base, now], column);
    const lone = (value: string, { rows, share }: CountedRate) => ({ column, value, rows, flagRate: share });
    for (const [value, rate] of before) if (!after.has(value)) goneValues.push(lone(value, rate));
    for (const [value, rate] of after) {
      const earlier = before.get(value);
      if (earlier) shared.push({ column, value, rates: [earlier, rate] });
      else newValues.push(lone(value, rate));
    }
  }

  // The whole file is one more test.
  const alpha = levelAmong(shared.length + 1);
  const overall = [base.overall(), now.overall()] as const;
  const shifts = shared
    .map((slice) => ({ ...slice, p: rateChangeP(...slice.rates, alpha) }))
    .filter(({ p }) => p <= alpha)
    .sort((a, b) => a.p - b.p);
  return {
    base: sides[0].name,
    candidate: sides[1].name,
    baseModel: modelAmongSeveral(sides[0]),
    candidateModel: modelAmongSeveral(sides[1]),
    ...NO_VERDICT,
    threshold: options.threshold,
    thresholdBy: options.thresholdBy || undefined,
    flagRate: { ...changeOf(overall), isClear: rateChangeP(...overall, alpha) <= alpha },
    shifts: shifts.map(({ column, value, rates }) => ({ column, value, ...changeOf(rates) })),
    shiftColumns: [...new Set(shared.map(({ column }) => column))],
    slicesTested: shared.length,
    newValues: newValues.sort((a, b) => b.rows - a.rows),
    goneValues: goneValues.sort((a, b) => b.rows - a.rows),
  };
}

function changeOf([base, now]: Pair<CountedRate>): RateChange {
  return { base: base.share, now: now.share, baseRows: base.rows, rows: now.rows };
}

/** No rows are paired, and no metric can be compared. */
const NO_VERDICT = {
  sharedRows: 0,
  unmatchedRows: 0,
  relabelledRows: 0,
  fixed: null,
  broken: null,
  verdict: null,
  reason: 'no-truth',
  basis: 'f1',
  shape: 'points',
  dominance: null,
  leads: [],
  delta: { f1: null, averagePrecision: null, rocAuc: null },
  intervals: { f1: null, averagePrecision: null },
  pValues: { mcnemar: null, delong: null },
} as const;
