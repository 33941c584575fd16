import { areasOf } from '../../src/core/curve';
import { zForTail } from '../../src/core/distributions';
import { tune } from '../../src/core/goals';
import { averagePrecisionInterval, rateIntervals, shareIntervals, unitWeightsIn } from '../../src/core/intervals';
import { countsAt, sortScores } from '../../src/core/sorted-scores';
import { seeded } from '../support/random';
import { percent, population, RUNS, scoresOf } from './population';

// Do the intervals cover, and do confident thresholds hold, when only some of the negatives are kept?

const SPEC = { rocAuc: 0.92, positives: 200, prevalence: 0.002 };
const SETTINGS = [20, 100].flatMap((weight) => [1, 3, 10, 50].map((falsePositives) => ({ weight, falsePositives })));

export function simulateWeights(report) {
  const world = population(SPEC);
  const results = SETTINGS.map((setting, index) => simulate(world, setting, seeded(200 + index)));
  report.table('Downsampled negatives', results, ({ covered, missed }) => [
    ...Object.entries(covered).map(([name, count]) => [name, percent(count), count >= 0.92 * RUNS]),
    ['confident precision missed', percent(missed), missed <= 0.06 * RUNS],
  ]);
}

/** The threshold is the one at which `falsePositives` of the kept negatives are expected to be flagged. */
function simulate(world, { weight, falsePositives }, random) {
  const negatives = (SPEC.positives * (1 - SPEC.prevalence)) / SPEC.prevalence / weight;
  const threshold = zForTail((2 * falsePositives) / negatives);
  const expected = { ...world.at(threshold), averagePrecision: world.averagePrecision };
  const covered = Object.fromEntries(Object.keys(expected).map((name) => [name, 0]));
  const rows = Math.round(SPEC.positives + negatives);
  let missed = 0;
  for (let run = 0; run < RUNS; run++) {
    const truth = Uint8Array.from({ length: rows }, () => Number(random() < SPEC.positives / rows));
    const scores = scoresOf(new Float64Array(truth).map((side) => side * world.shift + random.normal()));
    const [sorted, squares] = [weight, weight ** 2].map((ofNegative) =>
      sortScores(
        truth,
        scores,
        new Float64Array(truth).map((side) => (side === 1 ? 1 : ofNegative)),
      ),
    );
    const intervals = {
      ...rateIntervals(shareIntervals(countsAt(sorted, threshold), countsAt(squares, threshold))),
      averagePrecision: averagePrecisionInterval(areasOf(sorted).averagePrecision, sorted, squares),
    };
    for (const [name, value] of Object.entries(expected))
      if (intervals[name]?.[0] <= value && value <= intervals[name][1]) covered[name]++;

    const goal = { kind: 'precision', target: expected.precision, confidence: 0.95 };
    const { signedScore } = tune(sorted, goal, unitWeightsIn(sorted, squares));
    if (signedScore !== undefined && world.at(signedScore).precision < goal.target) missed++;
  }
  return { name: `1 in ${weight}, ${falsePositives} false positives expected`, covered, missed };
}
