import { forEachPoint } from './curve';
import { binomialTail } from './distributions';
import { forEachRecallStep } from './recall-steps';
import type { SortedScores } from './sorted-scores';

// Thresholds that meet a goal on new data in all but a share `alpha` of samples.

/** With weights: how many independent rows one unit of weight is worth, among the positives and among the flagged. */
export interface Sampling {
  readonly positives: number;
  flaggedFrom(signedScore: number): number;
}

/** The k-th highest positive score, for the smallest k that a recall of `target` would reach with chance `alpha`. */
export function confidentRecallSignedScore(
  sorted: SortedScores,
  target: number,
  alpha: number,
  sampling?: Sampling,
): number | undefined {
  const scale = sampling?.positives ?? 1;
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
 * Tests thresholds in a fixed order and stops at the first that fails, which spends `alpha` only once however many
 * are tested. The first few rows can fail by bad luck, so there are several starts, which share `alpha`.
 * Taking the luckiest of all thresholds' lower bounds instead misses the goal several times too often.
 */
export function confidentPrecisionSignedScore(
  sorted: SortedScores,
  target: number,
  alpha: number,
  sampling?: Sampling,
): number | undefined {
  if (target >= 1) return undefined;
  const { starts, share } = startsOf(sorted.positives.total * (sampling?.positives ?? 1), target, alpha);
  const walk = { started: 0, isPassing: false, signedScore: NaN };
  forEachPoint(sorted, (signedScore, tp, fp) => {
    if (!walk.isPassing && walk.started === starts.length) return;
    const scale = sampling?.flaggedFrom(signedScore) ?? 1;
    const flagged = (tp + fp) * scale;
    for (; walk.started < starts.length && starts[walk.started] <= flagged + 1e-9; walk.started++)
      walk.isPassing = true;
    walk.isPassing &&= exceeds(flagged, tp * scale, target, share);
    if (walk.isPassing) walk.signedScore = signedScore;
  });
  return Number.isNaN(walk.signedScore) ? undefined : walk.signedScore;
}

/** k₀, 2k₀, 4k₀ … flagged rows, up to positives / target, where k₀ is the fewest that could pass at their share. */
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
    if (starts.length <= count) return { starts: starts.map((start) => sharpest(start, target, share)), share };
  }
}

/**
 * A test on few rows cannot use all of its `alpha`, because successes come whole. This moves a start up by at most 15%,
 * to where the test uses most. It looks at no data, so the guarantee stands, and a threshold is found more often.
 */
function sharpest(start: number, p: number, alpha: number): number {
  const best = { rows: start, size: 0 };
  for (let rows = start, needed = Math.floor(start * p); start <= 1000 && rows <= 1.15 * start; rows++) {
    while (binomialTail(rows, p, needed) > alpha) needed++;
    const size = binomialTail(rows, p, needed);
    if (size > best.size) Object.assign(best, { rows, size });
  }
  return best.rows;
}

/** The exact one-sided binomial test. Chernoff's bound settles the clear cases, which are nearly all, cheaply. */
function exceeds(n: number, successes: number, p: number, alpha: number): boolean {
  const share = successes / n;
  if (share <= p) return false;
  const divergence = share * Math.log(share / p) + (share < 1 ? (1 - share) * Math.log((1 - share) / (1 - p)) : 0);
  return n * divergence > -Math.log(alpha) || binomialTail(n, p, successes) <= alpha;
}
