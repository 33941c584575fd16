import assert from 'node:assert/strict';
import fc from 'fast-check';
import { areasOf, bestFSignedScore, forEachPoint, leastRocAuc, precisionAtK } from '../../src/core/curve';
import { countsAtSignedScore } from '../../src/core/sorted-scores';
import { holds } from '../support/random';
import { assertNear } from '../support/results';
import { curveByHand, samples, sortedScoresOf } from '../support/scores';

const sum = (values) => values.reduce((total, value) => total + value, 0);

function areasByHand(sample) {
  const curve = curveByHand(sample).map(({ tp, fp, fn }) => ({ precision: tp / (tp + fp), recall: tp / (tp + fn) }));
  const area = (height) =>
    sum(
      curve.map((point, index) => {
        const before = curve[index - 1] ?? { precision: 1, recall: 0 };
        return (point.recall - before.recall) * height(point.precision, before.precision);
      }),
    );
  const [negatives, positives] = [0, 1].map((side) => sample.rows.filter(({ truth }) => truth === side));
  const pairs = positives.flatMap((p) =>
    negatives.map((n) => ({
      weight: (p.weight ?? 1) * (n.weight ?? 1),
      won: p.score === n.score ? 0.5 : Number(sample.sign * p.score > sample.sign * n.score),
    })),
  );
  return {
    averagePrecision: positives.length ? area((own) => own) : null,
    prAucTrapezoid: positives.length ? area((own, before) => (own + before) / 2) : null,
    rocAuc: pairs.length
      ? sum(pairs.map(({ weight, won }) => weight * won)) / sum(pairs.map(({ weight }) => weight))
      : null,
  };
}

describe('the curve', () => {
  it('has one point per distinct score, with the counts of the rows', () => {
    holds(
      fc.property(samples, (sample) => {
        const points = [];
        forEachPoint(sortedScoresOf(sample), (signedScore, tp, fp) => points.push([signedScore, tp, fp]));
        assert.deepEqual(
          points,
          curveByHand(sample).map(({ score, tp, fp }) => [sample.sign * score + 0, tp, fp]),
        );
      }),
    );
  });

  it('has a ROC AUC of at least its quick lower bound', () => {
    holds(
      fc.property(samples, (sample) => {
        const [least, { rocAuc }] = [leastRocAuc(sortedScoresOf(sample)), areasByHand(sample)];
        assert.ok(rocAuc === null ? Number.isNaN(least) : least <= rocAuc + 1e-12);
      }),
    );
  });

  it('has the three areas of their definitions', () => {
    holds(
      fc.property(samples, (sample) => {
        const areas = areasOf(sortedScoresOf(sample));
        for (const [name, expected] of Object.entries(areasByHand(sample))) assertNear(areas[name], expected);
      }),
    );
  });

  it('overestimates one big tie only in the trapezoid area', () => {
    const { averagePrecision, prAucTrapezoid, rocAuc } = areasOf(
      sortedScoresOf({ rows: [1, 0, 0, 0].map((truth) => ({ truth, score: 0.5 })) }),
    );
    assert.deepEqual([averagePrecision, prAucTrapezoid, rocAuc], [0.25, 0.625, 0.5]);
  });

  it('gives the expected precision at k inside a tie, and none past the last row', () => {
    holds(
      fc.property(samples, fc.integer({ min: 1, max: 30 }), ({ rows, sign }, k) => {
        const ordered = rows
          .map(({ truth, score }) => ({ truth, score }))
          .sort((a, b) => (a.score === b.score ? 0 : sign * (b.score - a.score)));
        const chances = ordered.slice(0, k).map(({ score }) => {
          const tie = rows.filter((row) => row.score === score);
          return sum(tie.map(({ truth }) => truth)) / tie.length;
        });
        assertNear(precisionAtK(sortedScoresOf({ rows: ordered, sign }), k), k > rows.length ? null : sum(chances) / k);
      }),
    );
  });

  it('finds the best F-beta, flagging the fewest rows on a tie', () => {
    const withPositives = samples.filter(({ rows }) => rows.some(({ truth }) => truth));
    holds(
      fc.property(withPositives, fc.constantFrom(1, 2, 0.5), (sample, beta) => {
        const f = ({ tp, fp, fn }) => ((1 + beta ** 2) * tp) / ((1 + beta ** 2) * tp + fp + beta ** 2 * fn);
        const best = curveByHand(sample).reduce((kept, point) => (f(point) > f(kept) ? point : kept));
        const sorted = sortedScoresOf(sample);
        assert.deepEqual({ score: best.score, ...countsAtSignedScore(sorted, bestFSignedScore(sorted, beta)) }, best);
      }),
    );
  });
});
