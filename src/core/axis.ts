import { firstAtLeast } from './sort';
import {
  countsAtSignedScore,
  isProbabilityRange,
  nextUp,
  scoreRange,
  weightFrom,
  type SortedScores,
} from './sorted-scores';

/**
 * The axis of the slider and the histogram. Its bins have equal widths on screen, and its edges are ascending scores.
 */
export interface Axis {
  /** The scales other than `linear` give more room to ranges where scores are dense. */
  readonly scale: 'linear' | 'log-odds' | 'rank';
  readonly edges: readonly number[];
}

export interface Histogram {
  readonly positives: readonly number[];
  readonly negatives: readonly number[];
}

const BINS = 50;
const PROBES = 1000;
/** A scale is rejected if two of its bins hold more than this share of the probes. */
const CROWDED = 0.85;
/** A tied score counts as at most this many probes, because it is one operating point and no scale can spread it. */
const MAX_REPEATS = 12;

/** The simplest scale that spreads the scores enough for the slider to tell them apart. */
export function axisOf(sorted: SortedScores): Axis {
  const repeats = probeScores(sorted);
  const probes = [...repeats.keys()].sort((a, b) => a - b);
  const probabilities = isProbabilityRange(...scoreRange(sorted));
  const low = probabilities ? 0 : (probes.at(0) ?? -1);
  const high = probabilities ? 1 : (probes.at(-1) ?? 1);
  const linear = low < high ? spaced(low, high) : around(low);
  if (probes.length < 8 || !isCrowded(linear, repeats)) return { scale: 'linear', edges: linear };

  const inside = probes.filter((score) => score > 0 && score < 1).map((score) => Math.log(score / (1 - score)));
  if (probabilities && inside.length >= 2) {
    const edges = spaced(inside[0], inside[inside.length - 1]).map((logOdds) => 1 / (1 + Math.exp(-logOdds)));
    if (!isCrowded(edges, repeats)) return { scale: 'log-odds', edges };
  }
  return { scale: 'rank', edges: spaced(0, probes.length - 1).map((index) => interpolate(probes, index)) };
}

/** Where a score lies on the axis, from 0 to 1. Scores beyond an end lie at that end. */
export function positionOf({ edges }: Axis, score: number): number {
  const after = firstAtLeast(edges, score);
  if (after === 0) return 0;
  if (after === edges.length) return 1;
  return (after - (edges[after] - score) / (edges[after] - edges[after - 1])) / (edges.length - 1);
}

export function scoreAt({ edges }: Axis, position: number): number {
  return interpolate(edges, Math.min(1, Math.max(0, position)) * (edges.length - 1));
}

/** The weight of each class in each bin. The outer bins take whatever lies beyond them. */
export function histogramOf(sorted: SortedScores, { edges }: Axis): Histogram {
  const { positives, negatives, sign } = sorted;
  const atLeast = edges.map((edge, index) => {
    if (index === 0) return [weightFrom(positives, 0), weightFrom(negatives, 0)];
    if (index === edges.length - 1) return [0, 0];
    const { tp, fp, fn, tn } = countsAtSignedScore(sorted, sign === 1 ? edge : nextUp(-edge));
    return sign === 1 ? [tp, fp] : [fn, tn];
  });
  const bins = (side: number) => atLeast.slice(1).map((above, bin) => atLeast[bin][side] - above[side]);
  return { positives: bins(0), negatives: bins(1) };
}

/** Samples finite scores at even steps, including each class's extremes. Maps each to how often it was sampled. */
function probeScores({ positives, negatives, sign }: SortedScores): Map<number, number> {
  const stride = Math.ceil((positives.signedScores.length + negatives.signedScores.length) / PROBES);
  const probes = new Map<number, number>();
  const add = (signedScore: number) =>
    probes.set(sign * signedScore + 0, (probes.get(sign * signedScore + 0) ?? 0) + 1);
  for (const { signedScores } of [positives, negatives]) {
    const finite = signedScores.subarray(
      firstAtLeast(signedScores, -Number.MAX_VALUE),
      firstAtLeast(signedScores, Infinity),
    );
    for (let i = 0; i < finite.length; i += stride) add(finite[i]);
    if (finite.length > 0) add(finite[finite.length - 1]);
  }
  return probes;
}

function isCrowded(edges: readonly number[], probes: ReadonlyMap<number, number>): boolean {
  const counts = new Array<number>(BINS).fill(0);
  for (const [probe, repeats] of probes)
    counts[Math.min(BINS - 1, Math.max(0, firstAtLeast(edges, probe) - 1))] += Math.min(repeats, MAX_REPEATS);
  const [first, second] = counts.sort((a, b) => b - a);
  return first + second > CROWDED * counts.reduce((sum, count) => sum + count);
}

function spaced(low: number, high: number): number[] {
  return Array.from({ length: BINS + 1 }, (_, i) => interpolate([low, high], i / BINS));
}

function around(score: number): number[] {
  const margin = 1 + Math.abs(score);
  return spaced(Math.max(score - margin, -Number.MAX_VALUE), Math.min(score + margin, Number.MAX_VALUE));
}

/** The result never decreases as the index grows, even between values that differ only in their last digit. */
function interpolate(values: readonly number[], index: number): number {
  const before = Math.min(Math.floor(index), values.length - 2);
  const share = index - before;
  const [low, high] = [values[before], values[before + 1]];
  if (share === 1) return high;
  return high - low === Infinity ? low * (1 - share) + high * share : Math.min(high, low + (high - low) * share);
}
