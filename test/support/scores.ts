import fc from 'fast-check';
import { roundTo } from '../../src/core/floats';
import { sortScores } from '../../src/core/sorted-scores';
import { seeded } from './random';

// A sample is a binary problem as plain rows, which can be counted without the code under test.

export function sortedScoresOf({ rows, sign = 1, type = 'float64' }) {
  const column = (Type, key) => Type.from(rows, (row) => row[key]);
  const weights = rows[0].weight === undefined ? undefined : column(Float64Array, 'weight');
  return sortScores(column(Uint8Array, 'truth'), { values: column(Float64Array, 'score'), sign, type }, weights);
}

export function countByHand({ rows, sign = 1, type = 'float64' }, threshold) {
  const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
  const rounded = roundTo(type, threshold);
  for (const { truth, score, weight = 1 } of rows) {
    const flagged = sign === 1 ? score >= rounded : score <= rounded;
    counts[flagged ? (truth ? 'tp' : 'fp') : truth ? 'fn' : 'tn'] += weight;
  }
  return counts;
}

/** The counts at each distinct score, from the most positive score on. */
export function curveByHand(sample) {
  const scores = [...new Set(sample.rows.map(({ score }) => score))].sort((a, b) => (sample.sign ?? 1) * (b - a));
  return scores.map((score) => ({ score, ...countByHand(sample, score) }));
}

const scores = fc.oneof(
  { weight: 6, arbitrary: fc.integer({ min: -3, max: 10 }).map((tenths) => tenths / 10) },
  { weight: 4, arbitrary: fc.integer({ min: 0, max: 10_000 }).map((parts) => parts / 10_000) },
  fc.double({ noNaN: true }),
  fc.constantFrom(0, -0, Infinity, -Infinity),
);

/** Small problems with ties and extremes. Weights are quarters, so that every sum is exact. */
export const samples = fc
  .record({
    rows: fc.array(
      fc.record({ truth: fc.constantFrom(0, 1), score: scores, quarters: fc.integer({ min: 1, max: 20 }) }),
      {
        minLength: 1,
        maxLength: 40,
        size: 'max',
      },
    ),
    sign: fc.constantFrom(1, -1),
    type: fc.constantFrom('float64', 'float32', 'float16'),
    weighted: fc.boolean(),
  })
  .map(({ rows, sign, type, weighted }) => ({
    sign,
    type,
    rows: rows.map(({ truth, score, quarters }) => ({
      truth,
      score: roundTo(type, score),
      weight: weighted ? quarters / 4 : undefined,
    })),
  }));

/** Seeded rows whose scores come from `scoreOf(random, truth)`. */
export function drawnRows(length, scoreOf, prevalence = 0.3) {
  const random = seeded(length);
  return Array.from({ length }, () => {
    const truth = Number(random() < prevalence);
    return { truth, score: scoreOf(random, truth) };
  });
}

export function probability(random, truth) {
  return 1 / (1 + Math.exp(1 - 2 * truth - random.normal()));
}
