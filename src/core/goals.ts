import { confidentPrecisionSignedScore, confidentRecallSignedScore } from './confident';
import { bestFSignedScore, forEachPoint } from './curve';
import { bisect } from './distributions';
import { negativesFactor } from './prevalence';
import { forEachRecallStep } from './recall-steps';
import { countsAtSignedScore, highestSignedScore, type SortedScores } from './sorted-scores';
import { withOddsTimes, type UnitWeights } from './weighted-intervals';

/** With a `prevalence`, the goal is met as if that share of the rows were positive. */
export type Goal = GoalKind & { readonly prevalence?: number };

type GoalKind =
  | { readonly kind: 'f'; readonly beta: number }
  /** `confidence` is the probability with which the target must hold on new data. */
  | { readonly kind: 'precision' | 'recall'; readonly target: number; readonly confidence?: number }
  | { readonly kind: 'fpr' | 'specificity' | 'top'; readonly target: number }
  /** At most this many rows on 95% of the days. */
  | { readonly kind: 'top-per-day'; readonly target: number }
  | { readonly kind: 'youden' }
  | { readonly kind: 'cost'; readonly perFp: number; readonly perFn: number }
  /** At least one of the two costs is the name of a column. */
  | { readonly kind: 'row-cost'; readonly perFp: number | string; readonly perFn: number | string };

/** The lowest signed score to flag. For an unreachable goal, the nearest reachable value (`null` with no positives). */
export type Tuning = { readonly signedScore: number } | { readonly reachable: number | null };

/** A goal that needs nothing but the sorted scores. */
export type PlainGoal = Exclude<Goal, { kind: 'row-cost' | 'top-per-day' }>;

export function isPlain(goal: Goal): goal is PlainGoal {
  return goal.kind !== 'row-cost' && goal.kind !== 'top-per-day';
}

/** The operating point that best meets a goal. The highest threshold wins any tie. */
export function tune(sorted: SortedScores, goal: PlainGoal, units?: UnitWeights): Tuning {
  const factor = negativesFactor(sorted, goal.prevalence);
  if (factor === 1) return tuneOnOwnRows(sorted, goal, units);
  // Each goal equals one of the same kind on the file's own rows, in which a false positive counts `factor` times.
  switch (goal.kind) {
    case 'f':
      return tuneOnOwnRows(sorted, { ...goal, beta: goal.beta / Math.sqrt(factor) }, units);
    case 'cost':
      return tuneOnOwnRows(sorted, { ...goal, perFp: goal.perFp * factor }, units);
    case 'precision': {
      const tuning = tuneOnOwnRows(sorted, { ...goal, target: withOddsTimes(goal.target, factor) }, units);
      return 'reachable' in tuning && tuning.reachable !== null
        ? { reachable: withOddsTimes(tuning.reachable, 1 / factor) }
        : tuning;
    }
    case 'recall':
    case 'fpr':
    case 'specificity':
    case 'youden':
    case 'top':
      return tuneOnOwnRows(sorted, goal, units);
  }
}

/** Whether the threshold that meets a goal depends on the share of positives. */
export function dependsOnPrevalence({ kind }: Goal): boolean {
  return kind === 'f' || kind === 'cost' || kind === 'row-cost' || kind === 'precision';
}

function tuneOnOwnRows(sorted: SortedScores, goal: PlainGoal, units?: UnitWeights): Tuning {
  const positives = sorted.positives.total;
  if (goal.kind === 'cost') return { signedScore: cheapestSignedScore(sorted, goal.perFp, goal.perFn) };

  if (goal.kind === 'top') return atMostRows(sorted, goal.target);
  if (positives === 0) return { reachable: null };
  switch (goal.kind) {
    case 'f':
      return { signedScore: bestFSignedScore(sorted, goal.beta) };
    case 'fpr':
      return withinFalsePositiveRate(sorted, goal.target);
    case 'specificity': {
      const tuning = withinFalsePositiveRate(sorted, 1 - goal.target);
      return 'reachable' in tuning ? { reachable: 1 - (tuning.reachable ?? 0) } : tuning;
    }
    case 'youden':
      // The highest recall + specificity is the lowest FP / negatives + FN / positives.
      return { signedScore: cheapestSignedScore(sorted, positives, sorted.negatives.total || 1) };
    case 'precision':
    case 'recall':
      if (goal.confidence !== undefined)
        return tuneWithConfidence(sorted, goal.kind, goal.target, 1 - goal.confidence, units);
      return goal.kind === 'precision' ? atLeastPrecision(sorted, goal.target) : atLeastRecall(sorted, goal.target);
  }
}

/** Sums of weights carry rounding, which must not break a tie or miss a target that is met exactly. */
const SLACK = 1e-14;

function atLeastPrecision(sorted: SortedScores, target: number): Tuning {
  const best = { signedScore: NaN, precision: 0 };
  forEachRecallStep(sorted, (signedScore, tp, fp) => {
    const precision = tp / (tp + fp);
    if (precision >= target - SLACK) best.signedScore = signedScore;
    if (precision > best.precision) best.precision = precision;
  });
  return Number.isNaN(best.signedScore) ? { reachable: best.precision } : { signedScore: best.signedScore };
}

function atLeastRecall(sorted: SortedScores, target: number): Tuning {
  const best = { signedScore: NaN, precision: 0 };
  forEachRecallStep(sorted, (signedScore, tp, fp) => {
    if (tp / sorted.positives.total < target - SLACK || tp / (tp + fp) < best.precision - SLACK) return;
    best.signedScore = signedScore;
    best.precision = tp / (tp + fp);
  });
  return Number.isNaN(best.signedScore)
    ? { reachable: countsAtSignedScore(sorted, -Infinity).tp / sorted.positives.total }
    : { signedScore: best.signedScore };
}

function withinFalsePositiveRate(sorted: SortedScores, target: number): Tuning {
  const rateOf = (fp: number) => (fp === 0 ? 0 : fp / sorted.negatives.total);
  const best = { signedScore: NaN };
  forEachRecallStep(sorted, (signedScore, _tp, fp) => {
    if (rateOf(fp) <= target + SLACK) best.signedScore = signedScore;
  });
  if (!Number.isNaN(best.signedScore)) return best;
  // Every point within the rate has a recall of 0, so the highest of them wins.
  const first = firstPoint(sorted);
  return rateOf(first.fp) <= target + SLACK ? { signedScore: first.signedScore } : { reachable: rateOf(first.fp) };
}

function atMostRows(sorted: SortedScores, most: number): Tuning {
  const best = { signedScore: NaN };
  forEachPoint(sorted, (signedScore, tp, fp) => {
    if (tp + fp <= most * (1 + SLACK)) best.signedScore = signedScore;
  });
  if (!Number.isNaN(best.signedScore)) return best;
  const { tp, fp } = firstPoint(sorted);
  return { reachable: tp + fp };
}

/** Flagging nothing is also considered, unless a score is infinite, because every threshold flags such a score. */
function cheapestSignedScore(sorted: SortedScores, perFp: number, perFn: number): number {
  const positives = sorted.positives.total;
  const strictest = countsAtSignedScore(sorted, Infinity);
  const best = { signedScore: Infinity, cost: perFp * strictest.fp + perFn * strictest.fn };
  forEachRecallStep(sorted, (signedScore, tp, fp) => {
    const cost = perFp * fp + perFn * (positives - tp);
    if (cost >= best.cost * (1 - SLACK)) return;
    best.signedScore = signedScore;
    best.cost = cost;
  });
  return best.signedScore;
}

function tuneWithConfidence(
  sorted: SortedScores,
  kind: 'precision' | 'recall',
  target: number,
  alpha: number,
  units?: UnitWeights,
): Tuning {
  const signedScoreFor = (wanted: number) =>
    (kind === 'precision' ? confidentPrecisionSignedScore : confidentRecallSignedScore)(sorted, wanted, alpha, units);
  const signedScore = signedScoreFor(target);
  if (signedScore !== undefined) return { signedScore };
  const isReachable = (thousandths: number) =>
    thousandths < target * 1000 && signedScoreFor(thousandths / 1000) !== undefined;
  return { reachable: bisect(0, 1024, isReachable, 10) / 1000 };
}

function firstPoint(sorted: SortedScores): { signedScore: number; tp: number; fp: number } {
  const signedScore = highestSignedScore(sorted);
  return { signedScore, ...countsAtSignedScore(sorted, signedScore) };
}
