import { confidentPrecisionLevel, confidentRecallLevel, type Sampling } from './confident';
import { forEachCorner } from './corners';
import { bestFLevel, forEachPoint } from './curve';
import { bisect } from './distributions';
import { highestLevel, countsFromLevel, type Ranking } from './ranking';

export type Goal =
  | { readonly kind: 'f'; readonly beta: number }
  /** With a confidence, the target is to hold on new data that often. */
  | { readonly kind: 'precision' | 'recall'; readonly target: number; readonly confidence?: number }
  | { readonly kind: 'fpr' | 'top'; readonly target: number }
  | { readonly kind: 'cost'; readonly perFp: number; readonly perFn: number };

/** The lowest level to flag; or, out of reach, the nearest value that is reachable (`null` with no positives). */
export type Tuning = { readonly level: number } | { readonly reachable: number | null };

/** The operating point that best meets a goal. The highest threshold wins any tie. */
export function tune(ranking: Ranking, goal: Goal, sampling?: Sampling): Tuning {
  const positives = ranking.positives.total;
  if (goal.kind === 'cost') return { level: cheapestLevel(ranking, goal.perFp, goal.perFn) };
  if (goal.kind === 'top') return mostRows(ranking, goal.target);
  if (positives === 0) return { reachable: null };
  switch (goal.kind) {
    case 'f':
      return { level: bestFLevel(ranking, goal.beta) };
    case 'fpr':
      return withinFalsePositiveRate(ranking, goal.target);
    case 'precision':
    case 'recall':
      if (goal.confidence !== undefined)
        return confidently(ranking, goal.kind, goal.target, 1 - goal.confidence, sampling);
      return goal.kind === 'precision' ? atLeastPrecision(ranking, goal.target) : atLeastRecall(ranking, goal.target);
  }
}

/** Sums of weights carry rounding, which must not break a tie or miss a target that is met exactly. */
const SLACK = 1e-14;

function atLeastPrecision(ranking: Ranking, target: number): Tuning {
  const best = { level: NaN, precision: 0 };
  forEachCorner(ranking, (level, tp, fp) => {
    const precision = tp / (tp + fp);
    if (precision >= target - SLACK) best.level = level;
    if (precision > best.precision) best.precision = precision;
  });
  return Number.isNaN(best.level) ? { reachable: best.precision } : { level: best.level };
}

function atLeastRecall(ranking: Ranking, target: number): Tuning {
  const best = { level: NaN, precision: 0 };
  forEachCorner(ranking, (level, tp, fp) => {
    if (tp / ranking.positives.total < target - SLACK || tp / (tp + fp) < best.precision - SLACK) return;
    best.level = level;
    best.precision = tp / (tp + fp);
  });
  return { level: best.level };
}

function withinFalsePositiveRate(ranking: Ranking, target: number): Tuning {
  const rateOf = (fp: number) => (fp === 0 ? 0 : fp / ranking.negatives.total);
  const best = { level: NaN };
  forEachCorner(ranking, (level, _tp, fp) => {
    if (rateOf(fp) <= target + SLACK) best.level = level;
  });
  if (!Number.isNaN(best.level)) return best;
  // Every point within the rate has a recall of 0, so the highest of them wins.
  const first = firstPoint(ranking);
  return rateOf(first.fp) <= target + SLACK ? { level: first.level } : { reachable: rateOf(first.fp) };
}

function mostRows(ranking: Ranking, most: number): Tuning {
  const best = { level: NaN };
  forEachPoint(ranking, (level, tp, fp) => {
    if (tp + fp <= most * (1 + SLACK)) best.level = level;
  });
  if (!Number.isNaN(best.level)) return best;
  const { tp, fp } = firstPoint(ranking);
  return { reachable: tp + fp };
}

/** Flagging nothing is a candidate, unless a score is infinite: every threshold flags that. */
function cheapestLevel(ranking: Ranking, perFp: number, perFn: number): number {
  const positives = ranking.positives.total;
  const strictest = countsFromLevel(ranking, Infinity);
  const best = { level: Infinity, cost: perFp * strictest.fp + perFn * strictest.fn };
  forEachCorner(ranking, (level, tp, fp) => {
    const cost = perFp * fp + perFn * (positives - tp);
    if (cost >= best.cost * (1 - SLACK)) return;
    best.level = level;
    best.cost = cost;
  });
  return best.level;
}

function confidently(
  ranking: Ranking,
  kind: 'precision' | 'recall',
  target: number,
  alpha: number,
  sampling?: Sampling,
): Tuning {
  const levelFor = (wanted: number) =>
    (kind === 'precision' ? confidentPrecisionLevel : confidentRecallLevel)(ranking, wanted, alpha, sampling);
  const level = levelFor(target);
  if (level !== undefined) return { level };
  const thousandths = bisect(0, 1024, (wanted) => wanted < target * 1000 && levelFor(wanted / 1000) !== undefined, 10);
  return { reachable: thousandths / 1000 };
}

function firstPoint(ranking: Ranking): { level: number; tp: number; fp: number } {
  const level = highestLevel(ranking);
  return { level, ...countsFromLevel(ranking, level) };
}
