import assert from 'node:assert/strict';
import fc from 'fast-check';
import { analyticAreaInterval, bootstrapAreaInterval, delongP, mcnemarP } from '../../src/core/compare/binary';
import { bootstrapInterval, cellsOf, MANY_STEPS } from '../../src/core/compare/bootstrap';
import { dominanceOf } from '../../src/core/compare/dominance';
import { areasOf } from '../../src/core/curve';
import { twoSidedNormalTail, Z_95 } from '../../src/core/distributions';
import { withRecallSteps } from '../../src/core/influence';
import { recallStepsOf } from '../../src/core/recall-steps';
import { sortScores } from '../../src/core/sorted-scores';
import { holds, seeded } from '../support/random';
import { assertNear } from '../support/results';
import { curveByHand, drawnRows, probability } from '../support/scores';
import { runToEnd } from '../support/steps';

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Rows of a truth and two models' scores, with many ties. */
const pairs = fc
  .array(fc.tuple(fc.nat(1), fc.nat(6), fc.nat(6)), { maxLength: 25, size: 'max' })
  .map((rows) => [[1, 3, 2], [1, 1, 4], [0, 2, 2], [0, 0, 5], ...rows]);

function placedOf(rows) {
  const truth = Uint8Array.from(rows, ([side]) => side);
  const models = [1, 2].map((column) => {
    const scores = { values: Float64Array.from(rows, (row) => row[column]), sign: 1, type: 'float64' };
    return withRecallSteps(truth, scores, sortScores(truth, scores));
  });
  return [{ truth, weights: undefined }, ...models];
}

describe('two models on the same rows', () => {
  it("dominate when each of the other's points is matched or beaten", () => {
    const property = fc.property(pairs, (rows) => {
      const [base, candidate] = [1, 2].map((column) =>
        curveByHand({ rows: rows.map((row) => ({ truth: row[0], score: row[column] })) }).filter(({ tp }) => tp > 0),
      );
      const covers = (own, other) =>
        other.every((b) => own.some((a) => a.tp >= b.tp && a.tp * (b.tp + b.fp) >= b.tp * (a.tp + a.fp)));
      const expected = covers(base, candidate)
        ? covers(candidate, base)
          ? 'equal'
          : 'base'
        : covers(candidate, base)
          ? 'candidate'
          : 'neither';
      const [, a, b] = placedOf(rows);
      assert.equal(
        dominanceOf(recallStepsOf(a.sorted), recallStepsOf(b.sorted), a.sorted.positives.total).dominance,
        expected,
      );
    });
    holds(property, 500);
  });

  it('say over which recalls each leads', () => {
    assert.deepEqual(dominanceOf({ tp: [2, 4], fp: [0, 6] }, { tp: [1, 4], fp: [1, 2] }, 4).leads, [
      { leader: 'base', from: 0, to: 0.5 },
      { leader: 'candidate', from: 0.5, to: 1 },
    ]);
  });

  it('have the analytic interval of the definition, summed row by row', () => {
    const property = fc.property(pairs, (rows) => {
      const positives = rows.filter(([side]) => side);
      const [base, candidate] = [1, 2].map((column) => {
        const flagged = (row) => rows.filter((other) => other[column] >= row[column]);
        const precision = (row) => sum(flagged(row).map(([side]) => side)) / flagged(row).length;
        const area = sum(positives.map(precision)) / positives.length;
        const below = (row) =>
          positives
            .filter((other) => other[column] <= row[column])
            .map((other) => (row[0] - precision(other)) / flagged(other).length);
        return {
          area,
          influences: rows.map((row) => (row[0] * (precision(row) - area) + sum(below(row))) / positives.length),
        };
      });
      const half = Z_95 * Math.sqrt(sum(base.influences.map((u, row) => (u - candidate.influences[row]) ** 2)));
      assertNear(analyticAreaInterval(...placedOf(rows))[1], candidate.area - base.area + half);
    });
    holds(property);
  });

  it("have DeLong's p-value, computed pair by pair", () => {
    const property = fc.property(pairs, (rows) => {
      const [negatives, positives] = [0, 1].map((side) => rows.filter(([own]) => own === side));
      const gain = (high, low) => (Math.sign(high[2] - low[2]) - Math.sign(high[1] - low[1])) / 2;
      const parts = [
        positives.map((high) => sum(negatives.map((low) => gain(high, low))) / negatives.length),
        negatives.map((low) => sum(positives.map((high) => gain(high, low))) / positives.length),
      ];
      const delta = sum(parts[0]) / positives.length;
      const variance = sum(
        parts.map((own) => sum(own.map((value) => (value - delta) ** 2)) / (own.length - 1) / own.length),
      );
      fc.pre(variance > 1e-9);
      assertNear(delongP(...placedOf(rows)), twoSidedNormalTail(delta / Math.sqrt(variance)), 1e-9);
    });
    holds(property);
  });

  it('have a bootstrap interval that agrees with the analytic one on many positives, in any order of the rows', () => {
    const rows = drawnRows(1500, (random, truth) => [probability(random, truth), probability(random, 1.2 * truth)]).map(
      ({ truth, score }) => [truth, ...score],
    );
    const placed = placedOf(rows);
    const interval = runToEnd(bootstrapAreaInterval(...placed));
    analyticAreaInterval(...placed).forEach((end, index) => assertNear(interval[index], end, 0.006));
    assert.ok(interval[0] < areasOf(placed[2].sorted).averagePrecision - areasOf(placed[1].sorted).averagePrecision);
    assert.deepEqual(runToEnd(bootstrapAreaInterval(...placedOf(rows.toReversed()))), interval);
  });

  it("have McNemar's exact p-value", () => {
    assertNear(mcnemarP(8, 2), 0.109375);
    assert.deepEqual([mcnemarP(0, 0), mcnemarP(4, 4)], [1, 1]);
  });
});

describe('a bootstrap whose draws take many steps', () => {
  it('gives about the interval of the full one, from fewer draws', () => {
    const random = seeded(3);
    const values = Array.from({ length: 2000 }, () => random.normal());
    const [full, few] = [0, MANY_STEPS + 1].map((steps) => {
      let draws = 0;
      const mean = (weights) =>
        ++draws && values.reduce((sum, value, at) => sum + value * weights[at], 0) / values.length;
      const work = bootstrapInterval(
        cellsOf(values.length, (row) => row),
        mean,
        steps,
      );
      for (let step = work.next(); ; step = work.next()) if (step.done) return { draws, interval: step.value };
    });
    // One call is for the estimate.
    assert.deepEqual([full.draws, few.draws], [1 + 1000, 1 + 100]);
    for (const end of [0, 1])
      assert.ok(Math.abs(few.interval[end] - full.interval[end]) < 0.15 * (full.interval[1] - full.interval[0]));
  });
});
