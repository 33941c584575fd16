import { forEachPoint } from './curve';
import { binomialTail } from './distributions';
import { memoize } from './memoize';
import { forEachRecallStep } from './recall-steps';
import type { SortedScores } from './sorted-scores';
import { withOddsTimes, type UnitWeights } from './weighted-intervals';

// Thresholds that meet a goal on new data in all but a share `alpha` of samples.

/**
 * The k-th highest positive score. k is the smallest number of true positives that a true recall of `target` would
 * reach with a probability of at most `alpha`.
 */
export function confidentRecallSignedScore(
  sorted: SortedScores,
  target: number,
  alpha: number,
  units?: UnitWeights,
): number | undefined {
  const scale = 1 / (units?.positive ?? 1);
  const n = sorted.positives.total * scale;
  if (binomialTail(n, target, n) > alpha) return undefined;
  let [fails, passes] = [0, Math.ceil(n - 1e-9)];
  while (passes - fails > 1) {
    const k = Math.floor((fails + passes) / 2);
    if (binomialTail(n, target, k) <= alpha) passes = k;
    else fails = k;
  }
  let found: number | undefined;
  forEachRecallStep(sorted, (signedScore, tp) => {
    if (found === undefined && tp * scale >= Math.min(passes, n) - 1e-9) found = signedScore;
  });
  return found;
}

/**
 * Tests thresholds in a fixed order and stops at the first that fails, so the error rate is `alpha` however many are
 * tested. The first few rows can fail by chance, so the sequence has several starting points, which share `alpha`.
 * Picking from the lower bounds of all thresholds instead would miss the goal several times too often.
 * With weights, it tests the rows that were drawn against the precision that the target means among them.
 */
export function confidentPrecisionSignedScore(
  sorted: SortedScores,
  weightedTarget: number,
  alpha: number,
  units?: UnitWeights,
): number | undefined {
  const { positive = 1, negative = 1 } = units ?? {};
  const target = units ? withOddsTimes(weightedTarget, negative / positive) : weightedTarget;
  if (target >= 1) return undefined;
  const { starts, share } = startsOf(sorted.positives.total / positive, target, alpha);
  const walk = { started: 0, isPassing: false, signedScore: NaN };
  forEachPoint(sorted, (signedScore, tp, fp) => {
    if (!walk.isPassing && walk.started === starts.length) return;
    const flagged = tp / positive + fp / negative;
    for (; walk.started < starts.length && starts[walk.started] <= flagged + 1e-9; walk.started++)
      walk.isPassing = true;
    walk.isPassing &&= passesBinomialTest(flagged, tp / positive, target, share);
    if (walk.isPassing) walk.signedScore = signedScore;
  });
  return Number.isNaN(walk.signedScore) ? undefined : walk.signedScore;
}

/**
 * The starting points are k₀, 2k₀, 4k₀ … flagged rows, up to positives / target. k₀ is the fewest rows that could pass
 * the test with one starting point's share of `alpha`.
 */
function startsOf(positives: number, target: number, alpha: number): { starts: number[]; share: number } {
  for (let count = 1; ; count++) {
    const starts: number[] = [];
    for (
      let k = Math.max(1, Math.ceil(Math.log(alpha / count) / Math.log(target)));
      k <= positives / target && starts.length < 60;
      k *= 2
    )
      starts.push(k);
    const share = alpha / count;
    if (starts.length <= count)
      return { starts: starts.map((start) => mostPowerfulStart(start, target, share)), share };
  }
}

/**
 * A test on few rows cannot use all of its `alpha`, because the number of successes is an integer. This raises a
 * starting point by at most 15%, to the number of rows at which the test uses the most. It does not look at the data,
 * so the guarantee still holds, and a threshold is found more often.
 */
const mostPowerfulStart = memoize((start: number, p: number, alpha: number): number => {
  const best = { rows: start, size: 0 };
  for (let rows = start, needed = Math.floor(start * p); start <= 1000 && rows <= 1.15 * start; rows++) {
    while (binomialTail(rows, p, needed) > alpha) needed++;
    const size = binomialTail(rows, p, needed);
    if (size > best.size) Object.assign(best, { rows, size });
  }
  return best.rows;
});

/**
 * The exact one-sided binomial test. Chernoff's bound cheaply decides the clear cases, which are nearly all of them.
 */
function passesBinomialTest(n: number, successes: number, p: number, alpha: number): boolean {
  const share = successes / n;
  if (share <= p) return false;
  const divergence = share * Math.log(share / p) + (share < 1 ? (1 - share) * Math.log((1 - share) / (1 - p)) : 0);
  return n * divergence > -Math.log(alpha) || binomialTail(n, p, successes) <= alpha;
}
