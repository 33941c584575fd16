import assert from 'node:assert/strict';
import fc from 'fast-check';
import { binomialTail } from '../../src/core/distributions';
import { tune } from '../../src/core/goals';
import { countsAtSignedScore, thresholdFor } from '../../src/core/sorted-scores';
import { parseThreshold, thresholdText } from '../../src/shared/text';
import { holds } from '../support/random';
import { countByHand, curveByHand, drawnRows, probability, samples, sortedScoresOf } from '../support/scores';

const precision = ({ tp, fp }) => tp / (tp + fp);
const recall = ({ tp, fn }) => tp / (tp + fn);
const countsOf = ({ tp, fp, fn, tn }) => ({ tp, fp, fn, tn });

/** Which points a goal allows, and what it then maximises, in order. */
function criteriaOf(goal) {
  const b2 = goal.beta ** 2;
  return {
    f: [() => true, ({ tp, fp, fn }) => [((1 + b2) * tp) / ((1 + b2) * tp + fp + b2 * fn)]],
    precision: [(point) => precision(point) >= goal.target, (point) => [recall(point)]],
    recall: [(point) => recall(point) >= goal.target, (point) => [precision(point), recall(point)]],
    fpr: [({ fp, tn }) => fp === 0 || fp / (fp + tn) <= goal.target, (point) => [recall(point)]],
    top: [({ tp, fp }) => tp + fp <= goal.target, ({ tp, fp }) => [tp + fp]],
    cost: [() => true, ({ fp, fn }) => [-(goal.perFp * fp + goal.perFn * fn)]],
  }[goal.kind];
}

/** Tries every point from the highest threshold down, keeping the first of equals. */
function searchByHand(sample, goal) {
  const points = curveByHand(sample);
  const nothing = countByHand(sample, sample.sign * Infinity);
  const [allows, objective] = criteriaOf(goal);
  const beats = (a, b) =>
    (objective(a)
      .map((value, i) => value - objective(b)[i])
      .find((gap) => gap !== 0) ?? 0) > 0;
  const allowed = (goal.kind === 'cost' ? [nothing, ...points] : points).filter(allows);
  return allowed.reduce((best, point) => (beats(point, best) ? point : best), allowed[0]);
}

const share = fc.integer({ min: 1, max: 20 }).map((twentieths) => twentieths / 20);
const GOALS = {
  f: fc.record({ beta: fc.constantFrom(0.5, 1, 2, 3) }),
  precision: fc.record({ target: share }),
  recall: fc.record({ target: share }),
  fpr: fc.record({ target: fc.oneof(share, fc.constant(0)) }),
  top: fc.record({ target: fc.integer({ min: 1, max: 30 }) }),
  cost: fc.record({ perFp: fc.integer({ min: 0, max: 5 }), perFn: fc.integer({ min: 1, max: 8 }) }),
};

describe('goals', () => {
  const withPositives = samples.filter(({ rows }) => rows.some(({ truth }) => truth === 1));
  for (const [kind, numbers] of Object.entries(GOALS)) {
    it(`${kind} picks what a search of every threshold picks, and its threshold typed back gives those counts`, () => {
      const property = fc.property(withPositives, numbers, (sample, own) => {
        const sorted = sortedScoresOf(sample);
        const { signedScore } = tune(sorted, { kind, ...own });
        const expected = searchByHand(sample, { kind, ...own });
        assert.equal(signedScore === undefined, expected === undefined);
        if (!expected) return;
        assert.deepEqual(countsAtSignedScore(sorted, signedScore), countsOf(expected));
        assert.deepEqual(
          countByHand(sample, parseThreshold(thresholdText(thresholdFor(sorted, signedScore)))),
          countsOf(expected),
        );
      });
      holds(property, 400);
    });
  }

  it('report the best reachable value when they cannot be met', () => {
    const rows = [0, 1, 0, 1, 0].map((truth, row) => ({ truth, score: row < 3 ? 0.9 : 0.5 - row / 100 }));
    assert.deepEqual(tune(sortedScoresOf({ rows }), { kind: 'precision', target: 0.9 }), { reachable: 0.5 });
    assert.deepEqual(tune(sortedScoresOf({ rows }), { kind: 'top', target: 2 }), { reachable: 3 });
  });
});

describe('goals with a confidence', () => {
  const rows = drawnRows(1500, probability);
  const sorted = sortedScoresOf({ rows });
  const points = curveByHand({ rows });
  const positives = sorted.positives.total;

  it('take for recall the fewest positives that pass the binomial test', () => {
    const { tp } = countsAtSignedScore(
      sorted,
      tune(sorted, { kind: 'recall', target: 0.8, confidence: 0.95 }).signedScore,
    );
    assert.ok(binomialTail(positives, 0.8, tp) <= 0.05 && binomialTail(positives, 0.8, tp - 1) > 0.05);
  });

  it('take for precision the most rows reached from any start without a failed test', () => {
    // With these 400 or so positives, five starts from 21 rows fit under positives / 0.8.
    const alpha = 0.05 / 5;
    const starts = [1, 2, 4, 8, 16].map((times) => times * Math.ceil(Math.log(alpha) / Math.log(0.8)));
    assert.ok(starts[4] <= positives / 0.8 && 2 * starts[4] > positives / 0.8);
    const reached = starts.map((start) => {
      let flagged = start;
      while (binomialTail(flagged, 0.8, points[flagged - 1].tp) <= alpha) flagged++;
      return flagged === start ? 0 : flagged - 1;
    });
    const { tp, fp } = countsAtSignedScore(
      sorted,
      tune(sorted, { kind: 'precision', target: 0.8, confidence: 0.95 }).signedScore,
    );
    assert.equal(tp + fp, Math.max(...reached));
  });

  it('report the reachable target when there are too few positives', () => {
    const few = sortedScoresOf({ rows: [1, 1, 1, 1, 1, 0].map((truth, row) => ({ truth, score: -row })) });
    assert.deepEqual(tune(few, { kind: 'recall', target: 0.9, confidence: 0.95 }), { reachable: 0.549 });
  });
});
