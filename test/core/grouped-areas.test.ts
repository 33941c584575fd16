import assert from 'node:assert/strict';
import { areasOf } from '../../src/core/curve';
import { groupedAreaIntervals } from '../../src/core/grouped-areas';
import { logitInterval, sizesBySide } from '../../src/core/groups';
import { influencesOf, placementOf, withRecallSteps } from '../../src/core/influence';
import { marginOfError } from '../../src/core/leverage';
import { sortScores } from '../../src/core/sorted-scores';
import { seeded } from '../support/random';

const GROUPS = 50;

/** Adds up each row's own influence. */
function byRow(truth, scores, sorted, of) {
  const model = withRecallSteps(truth, scores, sorted);
  const { bySide } = influencesOf(model);
  const { averagePrecision, rocAuc } = areasOf(sorted);
  const [onPrecision, onRoc] = [0, 1].map(() => new Float64Array(GROUPS));
  truth.forEach((side, row) => {
    onPrecision[of[row]] += bySide[side][model.stepOf[row]];
    onRoc[of[row]] += (placementOf(model, row, side) - rocAuc) / (side ? sorted.positives : sorted.negatives).total;
  });
  const sizes = sizesBySide(truth, { of, count: GROUPS }, undefined);
  return {
    averagePrecision: logitInterval(averagePrecision, marginOfError(onPrecision, sizes, 'heavy')),
    rocAuc: logitInterval(rocAuc, marginOfError(onRoc, sizes, 'light')),
  };
}

describe('the intervals of areas in groups', () => {
  for (const [name, rows, gap, reshape, tolerance] of [
    ['a small file with ties', 3000, 1, (score) => Math.round(10 * score), 1e-9],
    ['a large file', 150_000, 1, (score) => score, 0.005],
    ['a large file and a nearly perfect model', 150_000, 3.5, (score) => score, 0.005],
    [
      'a large file in which many rows have one score',
      150_000,
      1,
      (score) => (Math.abs(score - 3) < 0.3 ? 3 : score),
      0.005,
    ],
  ]) {
    it(`are those of each row's own influence, for ${name}`, () => {
      const random = seeded(1);
      const of = Int32Array.from({ length: rows }, (_, row) => row % GROUPS);
      const truth = Uint8Array.from(of, () => Number(random() < 0.4));
      const noise = (row) => random() + random() + random() + random() + of[row] / 500;
      const values = Float64Array.from(truth, (side, row) => reshape(gap * side + noise(row)));
      const scores = { values, sign: 1, type: 'float64' };
      const sorted = sortScores(truth, scores);
      const found = groupedAreaIntervals(truth, { scores, sorted }, { of, count: GROUPS }, undefined);
      for (const [area, [low, high]] of Object.entries(byRow(truth, scores, sorted, of))) {
        const error = Math.max(Math.abs(found[area][0] - low), Math.abs(found[area][1] - high));
        assert.ok(error <= tolerance * (high - low), `${area} is off by ${error / (high - low)} of its width`);
      }
    });
  }
});
