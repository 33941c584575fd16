import { twoSidedNormalTail, Z_95 } from '../distributions';
import { goalValueOf } from '../goal-value';
import type { Groups } from '../groups';
import { mixHash } from '../hash';
import { POSITIVE } from '../sorted-scores';
import { type Interval } from '../wilson';
import { bootstrapInterval, cellsOf, type YieldingWork } from './bootstrap';
import { binnedModel, countsInBins, type BinnedModel } from './goal-bins';
import type { ModelAtGoal } from './goal-scores';
import { permutationP } from './permutation';
import { isSmallSample } from './small-sample';

/** Drawing a cell's size takes about as long as this many steps of a statistic. */
const STEPS_PER_CELL = 10;

/**
 * The candidate's gain over the base in what their goals maximise, for which a lower cost is a gain. Each draw of the
 * bootstrap meets the goals again, so the interval allows for the thresholds having been tuned.
 * `partners` gives, by row of the candidate, the same row of the base or -1.
 */
export function* testAtGoal(
  [base, candidate]: readonly [ModelAtGoal, ModelAtGoal],
  partners: Int32Array,
  groups: Groups | undefined,
): YieldingWork<{ delta: number; interval: Interval; permutation?: number }> {
  const rowsOfBase = new Int32Array(1 + partners.reduce((last, partner) => Math.max(last, partner), -1)).fill(-1);
  partners.forEach((partner, row) => partner >= 0 && (rowsOfBase[partner] = row));
  const models = [
    binnedModel(base, (row) => (row < rowsOfBase.length ? rowsOfBase[row] : -1)),
    binnedModel(candidate, (row) => (partners[row] < 0 ? -1 : row)),
  ];
  const keys = rowKeys(models, partners.length);
  const cells = cellsOf(keys.length, (row) => (partners[row] < 0 ? undefined : keys[row]), candidate.weights, groups);
  const cellByKey = new Map(cells.map(([key], cell) => [key, cell]));
  // One row of each cell stands for all of them.
  const cellOfRow = new Int32Array(keys.length).fill(-1);
  keys.forEach((key, row) => {
    if (partners[row] < 0) return;
    cellOfRow[row] = cellByKey.get(key) ?? -1;
    cellByKey.delete(key);
  });
  const [ofBase, ofCandidate] = models.map((model) => counterOf(model, cellOfRow));

  const sign = models[0].parts[0].goal.kind === 'cost' ? -1 : 1;
  const gain = (drawn: Float64Array) =>
    sign * (goalValueOf(ofCandidate.counts(drawn, true)) - goalValueOf(ofBase.counts(drawn, true)));
  const delta = gain(Float64Array.from(cells, ([, { weight }]) => weight));
  const steps = STEPS_PER_CELL * cells.length + ofBase.steps + ofCandidate.steps;
  const interval = yield* bootstrapInterval(cells, gain, steps);
  const withPositive = new Set(models[1].entries.filter(({ slot }) => slot % 2 === POSITIVE).map(({ row }) => row));
  if (!interval || !isSmallSample(withPositive, candidate.weights, groups)) return { delta, interval };

  // The bootstrap is too sure of few positives, and a swap of decisions ignores the tuning, so both tests must agree.
  const gainAfterSwaps = (weights: Float64Array) => {
    const [kept, moved] = [weights.subarray(0, cells.length), weights.subarray(cells.length)];
    const valueWith = (fromBase: Float64Array, fromCandidate: Float64Array) =>
      goalValueOf([...ofBase.counts(fromBase, false), ...ofCandidate.counts(fromCandidate, false)]);
    return valueWith(moved, kept) - valueWith(kept, moved);
  };
  const ofSwaps = yield* permutationP(
    cells,
    (key) => key,
    () => gainAfterSwaps,
  );
  const margin = Math.abs(interval[delta < 0 ? 1 : 0] - delta);
  return {
    delta,
    interval,
    permutation: delta === 0 ? 1 : Math.max(ofSwaps, twoSidedNormalTail((Z_95 * delta) / margin)),
  };
}

/** By row, a 52-bit hash that is equal for rows with the same entries in both models. */
function rowKeys(models: readonly BinnedModel[], rows: number): Float64Array {
  const [high, low] = [new Uint32Array(rows), new Uint32Array(rows)];
  models.forEach(({ entries }, model) => {
    for (const { row, slot, cost } of entries) {
      const ofCost = 1e9 * Math.log1p(cost);
      high[row] += mixHash(mixHash(mixHash(1, model), slot), ofCost);
      low[row] += mixHash(mixHash(mixHash(2, ofCost), slot), model);
    }
  });
  return Float64Array.from(high, (bits, row) => bits * 2 ** 20 + (low[row] >>> 12));
}

/** A model's counts as a function of the cells' weights, and the steps that it takes. */
function counterOf(model: BinnedModel, cellOfRow: Int32Array) {
  const entries = model.entries.filter(({ row }) => cellOfRow[row] >= 0);
  const cells = Int32Array.from(entries, ({ row }) => cellOfRow[row]);
  const slots = Int32Array.from(entries, ({ slot }) => slot);
  const costs = Float64Array.from(entries, ({ cost }) => cost);
  const bySlot = new Float64Array(model.slots);
  return {
    steps: cells.length + bySlot.length,
    counts(weights: Float64Array, tunesAgain: boolean) {
      bySlot.fill(0);
      for (let entry = 0; entry < cells.length; entry++) bySlot[slots[entry]] += costs[entry] * weights[cells[entry]];
      return countsInBins(model, bySlot, tunesAgain);
    },
  };
}
