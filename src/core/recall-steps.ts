import { inBlocks } from './blocks';
import { LEFT_OUT, weightFrom, type Scores, type SortedScores } from './sorted-scores';

/**
 * The operating points at which recall rises, from the highest signed score down. Every area and most best thresholds
 * depend only on these points. `fpAbove` is the weight of the negatives strictly above the signed score.
 */
export interface RecallSteps {
  readonly signedScores: Float64Array;
  readonly tp: Float64Array;
  readonly fp: Float64Array;
  readonly fpAbove: Float64Array;
}

/** With more negatives per positive than this, the recall steps are cached, which costs under 4 bytes a row. */
const CACHE_RATIO = 8;
const CACHE = new WeakMap<SortedScores, RecallSteps>();
const BLOCK = 512;

/** All recall steps. They take 32 bytes for each positive. */
export function recallStepsOf(sorted: SortedScores): RecallSteps {
  const cached = CACHE.get(sorted);
  if (cached) return cached;
  const walk = startOf(sorted);
  const all = emptySteps(walk.p);
  let count = 0;
  while (walk.p > 0) count += nextSteps(sorted, walk, part(all, count, count + BLOCK));
  return part(all, 0, count);
}

export function forEachRecallStep(
  sorted: SortedScores,
  visit: (signedScore: number, tp: number, fp: number) => void,
): void {
  forEachRecallStepBlock(sorted, ({ signedScores, tp, fp }) =>
    signedScores.forEach((signedScore, i) => visit(signedScore, tp[i], fp[i])),
  );
}

/** Visits the steps in blocks, whose arrays may be reused. A loop over a block is far faster than a call per step. */
export function forEachRecallStepBlock(sorted: SortedScores, visit: (block: RecallSteps) => void): void {
  const walk = startOf(sorted);
  if (walk.p * CACHE_RATIO < walk.n) {
    const all = recallStepsOf(sorted);
    CACHE.set(sorted, all);
    for (let from = 0; from < all.tp.length; from += BLOCK) visit(part(all, from, from + BLOCK));
    return;
  }
  const block = emptySteps(Math.min(BLOCK, walk.p));
  while (walk.p > 0) visit(part(block, 0, nextSteps(sorted, walk, block)));
}

/** How many positives and negatives are still to be visited. */
type Walk = Record<'p' | 'n', number>;

function startOf({ positives, negatives }: SortedScores): Walk {
  return { p: positives.signedScores.length, n: negatives.signedScores.length };
}

/** If positives are rare, long runs of negatives lie between recall steps. They are skipped this many at a time. */
const STRIDE = 16;

/** Walks on until `into` is full, and returns how many steps it holds. */
function nextSteps({ positives, negatives }: SortedScores, walk: Walk, into: RecallSteps): number {
  const { signedScores, tp, fp, fpAbove } = into;
  const high = positives.signedScores;
  const low = negatives.signedScores;
  let { p, n } = walk;
  let count = 0;
  for (; p > 0 && count < signedScores.length; count++) {
    const signedScore = high[p - 1];
    while (p > 0 && high[p - 1] === signedScore) p--;
    // The subtraction runs at every step. If it first ran late, V8 would have to compile this function again.
    for (let far; (far = n - STRIDE) >= 0 && low[far] > signedScore;) n = far;
    while (n > 0 && low[n - 1] > signedScore) n--;
    fpAbove[count] = weightFrom(negatives, n);
    while (n > 0 && low[n - 1] === signedScore) n--;
    signedScores[count] = signedScore;
    tp[count] = weightFrom(positives, p);
    fp[count] = weightFrom(negatives, n);
  }
  walk.p = p;
  walk.n = n;
  return count;
}

function part(steps: RecallSteps, from: number, to: number): RecallSteps {
  const [signedScores, tp, fp, fpAbove] = [steps.signedScores, steps.tp, steps.fp, steps.fpAbove].map((all) =>
    all.subarray(from, to),
  );
  return { signedScores, tp, fp, fpAbove };
}

function emptySteps(length: number): RecallSteps {
  const [signedScores, tp, fp, fpAbove] = [0, 1, 2, 3].map(() => new Float64Array(length));
  return { signedScores, tp, fp, fpAbove };
}

/** With few steps and many rows, this many ranges leave most rows with nothing to search. */
const RANGES_FOR_FEW_STEPS = 1 << 15;

/** For each row, the index of the first recall step that flags it, or the number of steps if none does. */
export function recallStepOfEachRow(
  { signedScores }: Pick<RecallSteps, 'signedScores'>,
  truth: Uint8Array,
  { values, sign }: Scores,
): Int32Array {
  // A table of equal ranges of scores narrows each search, which would otherwise miss the processor's cache at most steps.
  const ranges = Math.max(signedScores.length, Math.min(truth.length >> 4, RANGES_FOR_FEW_STEPS));
  const finite = signedScores.filter(Number.isFinite);
  const top = finite.at(0) ?? 0;
  const scale = (ranges - 1) / (top - (finite.at(-1) ?? 0));
  const rangeOf = (signedScore: number) => Math.max(0, Math.min(ranges - 1, (top - signedScore) * scale || 0)) | 0;
  const starts = new Int32Array(ranges + 2);
  for (const signedScore of signedScores) starts[rangeOf(signedScore) + 1]++;
  for (let range = 0; range < ranges; range++) starts[range + 1] += starts[range];

  const steps = new Int32Array(truth.length);
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (truth[row] === LEFT_OUT) continue;
      const signedScore = sign * values[row];
      const range = rangeOf(signedScore);
      let low = starts[range];
      for (let high = starts[range + 1]; low < high;) {
        const middle = (low + high) >>> 1;
        if (signedScores[middle] > signedScore) low = middle + 1;
        else high = middle;
      }
      steps[row] = low;
    }
  });
  return steps;
}
