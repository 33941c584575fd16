import fc from 'fast-check';
import assert from 'node:assert/strict';
import { expectedOnNewData } from '../../src/core/cross-fit';
import { areasOf } from '../../src/core/curve';
import { binomialTail, twoSidedNormalTail, Z_95, zForTail } from '../../src/core/distributions';
import { rateIntervals, rocAucInterval, shareIntervals } from '../../src/core/intervals';
import { averagePrecisionAtPrevalence } from '../../src/core/prevalence';
import { calibrationOf, scoreMeansOf } from '../../src/core/probabilities';
import { binomialDraw, seededRandom } from '../../src/core/random';
import { wilson } from '../../src/core/wilson';
import { holds } from '../support/random';
import { assertNear } from '../support/results';
import { drawnRows, probability, samples, sortedScoresOf } from '../support/scores';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const variance = (values, centre = mean(values)) =>
  (mean(values.map((value) => (value - centre) ** 2)) * values.length) / (values.length - 1);

describe('distributions', () => {
  it("have SciPy's tails", () => {
    for (const [n, p, k, tail] of [
      [10, 0.5, 8, 0.0546875],
      [100, 0.9, 96, 0.023711082663476803],
      [1e6, 0.3, 301_000, 0.014608639268019837],
      [53, 0.5, 53, 2 ** -53],
    ]) {
      assertNear(binomialTail(n, p, k) / tail, 1, 1e-8);
    }
    for (const [z, tail] of [
      [0.3, 0.7641771556220948],
      [1.96, 0.04999579029644087],
      [2.9, 0.003731626600768075],
      [-12, 3.552964224155306e-33],
    ]) {
      assertNear(twoSidedNormalTail(z) / tail, 1, 1e-11);
    }
    assertNear(zForTail(0.05), Z_95);
  });

  it('give binomial draws their mean and variance', () => {
    const random = seededRandom(1);
    for (const [n, p] of [
      [3, 0.2],
      [40, 0.9],
      [1e7, 1e-7],
      [1e10, 0.3],
    ]) {
      const draws = Array.from({ length: 20_000 }, () => binomialDraw(random, n, p));
      assertNear(mean(draws) / (n * p), 1, 0.03);
      assertNear(variance(draws) / (n * p * (1 - p)), 1, 0.05);
    }
  });
});

describe('intervals', () => {
  it("are SciPy's Wilson intervals, and absent where the value is undefined", () => {
    assertNear(wilson(0.5, 6)[0], 0.18761630648265054);
    assert.equal(rateIntervals(shareIntervals({ tp: 0, fp: 0, fn: 3, tn: 4 })).precision, null);
  });

  it('do not narrow when every weight is scaled up', () => {
    const scaled = (by) => ({ tp: 3 * by, fp: 3 * by, fn: 2 * by, tn: 12 * by });
    const [weighted, plain] = [
      rateIntervals(shareIntervals(scaled(8), scaled(64))),
      rateIntervals(shareIntervals(scaled(1))),
    ].map((own) => Object.values(own).flat());
    weighted.forEach((end, index) => assertNear(end, plain[index]));
  });

  for (const fp of [0, 1, 7]) {
    it(`are Wilson's with scaled odds for ${fp} false positives that each stand for 100`, () => {
      const sums = (weight) => ({ tp: 90, fp: fp * weight, fn: 10, tn: 300 * weight });
      const { precision, f1 } = rateIntervals(shareIntervals(sums(100), sums(100 ** 2)));
      wilson(90 / (90 + fp), 90 + fp).forEach((end, side) =>
        assertNear(precision[side], end / (end + 100 * (1 - end)), 1e-9),
      );
      // One more false positive is plausible, so F1's interval reaches what that would give.
      assert.ok(f1[0] < 180 / (190 + 100 * (fp + 1)));
    });
  }

  it("equal DeLong's, computed pair by pair", () => {
    const property = fc.property(samples, ({ rows: weighted, ...rest }) => {
      const rows = weighted.map(({ truth, score }) => ({ truth, score }));
      const [negatives, positives] = [0, 1].map((side) =>
        rows.filter(({ truth }) => truth === side).map(({ score }) => rest.sign * score),
      );
      fc.pre(positives.length > 1 && negatives.length > 1);
      const win = (high, low) => (high > low ? 1 : high === low ? 0.5 : 0);
      const own = positives.map((high) => mean(negatives.map((low) => win(high, low))));
      const other = negatives.map((low) => mean(positives.map((high) => win(high, low))));
      const half = Z_95 * Math.sqrt(variance(own) / own.length + variance(other) / other.length);
      const sorted = sortedScoresOf({ ...rest, rows });
      const [low, high] = rocAucInterval(sorted, areasOf(sorted).rocAuc);
      assertNear(low, Math.max(0, mean(own) - half));
      assertNear(high, Math.min(1, mean(own) + half));
    });
    holds(property);
  });
});

describe('probabilities', () => {
  const rows = [0.9, 0.2, 0, 1, 0.6].map((score, row) => ({ truth: 1 - (row % 2), score }));

  it("have scikit-learn's log loss and Brier score, with weights and in either direction", () => {
    const weighted = rows.map((row, index) => ({ ...row, weight: [1, 2, 0.5, 1, 3][index] }));
    const inverted = { sign: -1, rows: rows.map(({ truth, score }) => ({ truth, score: 1 - score })) };
    for (const [sample, logLoss, brier] of [
      [{ rows }, 14.58532729379447, 0.442],
      [inverted, 14.58532729379447, 0.442],
      [{ rows: weighted }, 7.486613943101327, 0.276],
    ]) {
      assertNear(scoreMeansOf(sortedScoresOf(sample)).logLoss, logLoss);
      assertNear(scoreMeansOf(sortedScoresOf(sample)).brier, brier);
    }
  });

  it('fall in calibration bins of equal count, as many as the cube root of the rows', () => {
    const many = drawnRows(1000, probability).sort((a, b) => a.score - b.score);
    const bins = calibrationOf(sortedScoresOf({ rows: many }), 1000);
    assert.equal(bins.length, 10);
    bins.forEach(({ predicted, observed }, bin) => {
      const own = many.slice(bin * 100, bin * 100 + 100);
      assertNear(predicted, mean(own.map(({ score }) => score)));
      assertNear(observed, mean(own.map(({ truth }) => truth)));
    });
  });

  it('have at another prevalence the area of the same rows reweighted to it', () => {
    const many = drawnRows(300, probability);
    const positives = many.filter(({ truth }) => truth).length;
    const reweighted = many.map((row) => ({ ...row, weight: row.truth ? 0.01 / positives : 0.99 / (300 - positives) }));
    assertNear(
      averagePrecisionAtPrevalence(sortedScoresOf({ rows: many }), 0.01),
      areasOf(sortedScoresOf({ rows: reweighted })).averagePrecision,
    );
  });
});

describe('the estimate for new data', () => {
  it('is the same for counted rows as for repeated ones, in any order', () => {
    const rows = drawnRows(400, (random, truth) => Math.round(probability(random, truth) * 30) / 30);
    const goal = { kind: 'precision', target: 0.6 };
    const counted = expectedOnNewData(sortedScoresOf({ rows: rows.map((row) => ({ ...row, weight: 3 })) }), goal);
    assert.deepEqual(expectedOnNewData(sortedScoresOf({ rows: [...rows, ...rows, ...rows].reverse() }), goal), counted);
    assert.ok(counted.precision > 0.5 && counted.precision < 0.7);
  });

  it('is below a precision that was reached only by chance', () => {
    const noise = sortedScoresOf({ rows: drawnRows(2000, (random) => random(), 0.5) });
    assert.ok((expectedOnNewData(noise, { kind: 'precision', target: 0.6 })?.precision ?? 0) < 0.6);
  });
});
