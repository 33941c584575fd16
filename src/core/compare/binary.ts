import type { Metric } from '../counts';
import { areasOf, forEachPoint } from '../curve';
import { binomialTail, twoSidedNormalTail, Z_95 } from '../distributions';
import { sizesBySide, type Groups } from '../groups';
import { influencesOf, placementOf, type ModelSteps } from '../influence';
import { marginOfError } from '../leverage';
import { firstAtLeast } from '../sort';
import { LEFT_OUT, type SortedScores } from '../sorted-scores';
import type { Interval } from '../wilson';
import {
  bootstrapInterval,
  cellsOf,
  type Cells,
  type RowWeights,
  type Statistic,
  type YieldingWork,
} from './bootstrap';
import { permutationP, testDifference } from './permutation';

// Two models on the same rows. Every difference is the candidate's value minus the base's.

export interface PairedRows {
  readonly truth: Uint8Array;
  readonly weights: RowWeights | undefined;
  readonly groups?: Groups;
}

/** With at least this many positives, the analytic interval agrees with the bootstrap and needs only one pass. */
export const MANY_POSITIVES = 1000;

/** ΔAP ± z·√Σ(uᴬ − uᴮ)², where u is the influence on average precision of a row, or of a whole group. */
export function analyticAreaInterval(
  { truth, weights, groups }: PairedRows,
  base: ModelSteps,
  candidate: ModelSteps,
): Interval {
  const [ofBase, ofCandidate] = [base, candidate].map(influencesOf);
  const byGroup = new Float64Array(groups?.count ?? 0);
  let variance = 0;
  for (let row = 0; row < truth.length; row++) {
    if (truth[row] === LEFT_OUT) continue;
    const gap = ofCandidate.bySide[truth[row]][candidate.stepOf[row]] - ofBase.bySide[truth[row]][base.stepOf[row]];
    if (groups) byGroup[groups.of[row]] += (weights ? weights.values[row] : 1) * gap;
    else variance += (weights ? weights.squares[row] : 1) * gap * gap;
  }
  const delta = ofCandidate.area - ofBase.area;
  const margin = groups
    ? marginOfError(byGroup, sizesBySide(truth, groups, weights?.values), 'heavy')
    : Z_95 * Math.sqrt(variance);
  return Number.isNaN(margin) ? null : [delta - margin, delta + margin];
}

/**
 * Average precision depends only on a row's class and its recall step in each model. Rows that agree in those share one
 * bootstrap cell.
 */
export function bootstrapAreaInterval(
  { truth, weights, groups }: PairedRows,
  base: ModelSteps,
  candidate: ModelSteps,
): YieldingWork<Interval> {
  const span = Math.max(base.steps.signedScores.length, candidate.steps.signedScores.length) + 1;
  const keyOf = (row: number) =>
    truth[row] === LEFT_OUT ? undefined : (base.stepOf[row] * span + candidate.stepOf[row]) * 2 + truth[row];
  const cells = cellsOf(truth.length, keyOf, weights, groups);
  const keys = cells.map(([key]) => key);
  return bootstrapInterval(cells, areaDifference(keys, span));
}

/**
 * The permutation test of the difference in average precision. Two models' scores may be on different scales, so the
 * rows swap their ranks. Only a rank's place among the ranks that any positive has in either model matters.
 */
export function areaPermutationP(
  { truth, weights, groups }: PairedRows,
  base: ModelSteps,
  candidate: ModelSteps,
): YieldingWork<number> {
  const ranks = new Set<number>();
  for (const { sorted } of [base, candidate])
    forEachRank(sorted, (_signedScore, rank, hasPositive) => hasPositive && ranks.add(rank));
  const cuts = Float64Array.from(ranks).sort();
  const span = cuts.length + 1;
  const [stepInBase, stepInCandidate] = [base, candidate].map(({ sorted, scores: { values, sign } }) => {
    // For each cut, minus the lowest signed score that ranks at or above it.
    const bounds = new Float64Array(cuts.length).fill(-Infinity);
    forEachRank(sorted, (signedScore, rank) => (bounds[firstAtLeast(cuts, rank)] = -signedScore));
    for (let cut = 1; cut < bounds.length; cut++) bounds[cut] = Math.max(bounds[cut], bounds[cut - 1]);
    return (row: number) => firstAtLeast(bounds, -sign * values[row]);
  });
  const keyOf = (row: number) =>
    truth[row] === LEFT_OUT ? undefined : (stepInBase(row) * span + stepInCandidate(row)) * 2 + truth[row];
  const swapped = (key: number) => ((Math.floor(key / 2) % span) * span + Math.floor(key / 2 / span)) * 2 + (key % 2);
  return permutationP(cellsOf(truth.length, keyOf, weights, groups), swapped, (keys) => areaDifference(keys, span));
}

/** Visits each score from the highest down. Its rank is the weight above it plus half of its own. */
function forEachRank(
  sorted: SortedScores,
  visit: (signedScore: number, rank: number, hasPositive: boolean) => unknown,
): void {
  const above = { tp: 0, fp: 0 };
  forEachPoint(sorted, (signedScore, tp, fp) => {
    visit(signedScore, (above.tp + above.fp + tp + fp) / 2, tp > above.tp);
    above.tp = tp;
    above.fp = fp;
  });
}

/** A key is (the base's step × `span` + the candidate's step) × 2 + the truth. */
function areaDifference(keys: readonly number[], span: number): Statistic {
  // A slot is twice the index of a recall step, plus 1 for positives.
  const slotsOfBase = new Int32Array(keys.map((key) => Math.floor(key / 2 / span) * 2 + (key % 2)));
  const slotsOfCandidate = new Int32Array(keys.map((key) => key % (2 * span)));
  const [ofBase, ofCandidate] = [0, 1].map(() => new Float64Array(2 * span));
  return (drawn) => {
    ofBase.fill(0);
    ofCandidate.fill(0);
    for (let cell = 0; cell < slotsOfBase.length; cell++) {
      const weight = drawn[cell];
      ofBase[slotsOfBase[cell]] += weight;
      ofCandidate[slotsOfCandidate[cell]] += weight;
    }
    return areaOfSlots(ofCandidate) - areaOfSlots(ofBase);
  };
}

/** Average precision, from the weight in each slot. */
function areaOfSlots(sums: Float64Array): number {
  let area = 0;
  let tp = 0;
  let flagged = 0;
  for (let slot = 0; slot < sums.length; slot += 2) {
    tp += sums[slot + 1];
    flagged += sums[slot] + sums[slot + 1];
    if (tp > 0) area += (sums[slot + 1] * tp) / flagged;
  }
  return area / tp;
}

/** DeLong's test of the difference in ROC AUC. Any weights must be counts. */
export function delongP({ truth, weights }: PairedRows, base: ModelSteps, candidate: ModelSteps): Metric {
  const totals = [base.sorted.negatives.total, base.sorted.positives.total];
  if (totals.some((total) => total < 2)) return null;
  const delta = (areasOf(candidate.sorted).rocAuc ?? 0) - (areasOf(base.sorted).rocAuc ?? 0);
  const sums = new Float64Array(2);
  for (let row = 0; row < truth.length; row++) {
    if (truth[row] === LEFT_OUT) continue;
    const gap = placementOf(candidate, row, truth[row]) - placementOf(base, row, truth[row]) - delta;
    sums[truth[row]] += (weights ? weights.values[row] : 1) * gap * gap;
  }
  const variance = totals.reduce((sum, total, side) => sum + sums[side] / (total - 1) / total, 0);
  return delta === 0 ? 1 : twoSidedNormalTail(delta / Math.sqrt(variance));
}

/** McNemar's exact test of whether the candidate is as likely to fix a row as to break one. */
export function mcnemarP(fixed: number, broken: number): number {
  return Math.min(1, 2 * binomialTail(fixed + broken, 0.5, Math.max(fixed, broken)));
}

/** `outcomeOf` gives 4 for a positive, plus 2 if the base flags the row, plus 1 if the candidate does. */
export function outcomeCells(
  { truth, weights, groups }: PairedRows,
  outcomeOf: (row: number) => number,
): Cells<number> {
  return cellsOf(truth.length, (row) => (truth[row] === LEFT_OUT ? undefined : outcomeOf(row)), weights, groups);
}

export function testF1(outcomes: Cells<number>, isSmall: boolean) {
  const swapped = (outcome: number) => (outcome & 4) | ((outcome & 1) << 1) | ((outcome & 2) >> 1);
  return testDifference(outcomes, swapped, f1Difference, { isSmall });
}

function f1Difference(outcomes: readonly number[]): Statistic {
  const f1Of = (flag: number, drawn: Float64Array) => {
    let [tp, wrong] = [0, 0];
    outcomes.forEach((outcome, cell) => {
      if (outcome & 4 && outcome & flag) tp += drawn[cell];
      else if (outcome & (4 | flag)) wrong += drawn[cell];
    });
    return (2 * tp) / (2 * tp + wrong);
  };
  return (drawn) => f1Of(1, drawn) - f1Of(2, drawn);
}
