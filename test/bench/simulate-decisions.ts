// Do the intervals cover, do confident thresholds hold, and is the estimate for new data less biased than the tuned value?
import { ratesOf } from '../../src/core/counts';
import { expectedOnNewData } from '../../src/core/cross-fit';
import { areasOf } from '../../src/core/curve';
import { tune } from '../../src/core/goals';
import { averagePrecisionInterval, rateIntervals, rocAucInterval, shareIntervals } from '../../src/core/intervals';
import { countsAt, sortScores, thresholdFor } from '../../src/core/sorted-scores';
import { seeded } from '../support/random';
import { drawSortedScores, percent, population, POPULATIONS, RUNS, scoresOf } from './population';

const thresholdOf = (sorted, goal) => {
  const { signedScore } = tune(sorted, goal);
  return signedScore === undefined ? undefined : thresholdFor(sorted, signedScore);
};

export function simulateDecisions(report) {
  const results = POPULATIONS.map((spec, index) => simulate(population(spec), seeded(index + 1)));
  report.table('Coverage of the 95% intervals', results, ({ covered }) =>
    Object.entries(covered).map(([name, count]) => [name, percent(count), count >= 0.92 * RUNS]),
  );
  report.table('Thresholds at 95% confidence', results, ({ goals }) => [
    ['precision goal', goals.precision.target.toFixed(3), true],
    ['returned', percent(goals.precision.returned), goals.precision.returned >= 0.7 * RUNS],
    ['missed', percent(goals.precision.missed), goals.precision.missed <= 0.06 * RUNS],
    ['recall 0.9 missed', percent(goals.recall.missed), goals.recall.missed <= 0.06 * RUNS],
  ]);
  const flat = [100, 1000].flatMap((positives) => [0.5, 0.9].map((target) => simulateFlat(positives, target)));
  report.table('Precision flat at 0.002 under the goal', flat, ({ missed }) => [
    ['missed', percent(missed), missed <= 0.06 * RUNS],
  ]);
  report.table('Bias of F1 at the best-F1 threshold', results, ({ bias }) => [
    ['tuned', bias.tuned.toFixed(4), true],
    ['expected', bias.expected.toFixed(4), Math.abs(bias.expected) < Math.abs(bias.tuned)],
  ]);
}

function simulate(world, random) {
  const truth = { ...world.at(world.bestF1Threshold), averagePrecision: world.averagePrecision, rocAuc: world.rocAuc };
  const covered = Object.fromEntries(Object.keys(truth).map((name) => [name, 0]));
  const reachable = Math.min(0.9, world.at(world.thresholdAtRecall(0.7)).precision);
  const goals = {
    precision: { target: reachable, returned: 0, missed: 0 },
    recall: { target: 0.9, returned: 0, missed: 0 },
  };
  const bias = { tuned: 0, expected: 0 };
  for (let run = 0; run < RUNS; run++) {
    const sorted = drawSortedScores(world, random);
    const areas = areasOf(sorted);
    const intervals = {
      ...rateIntervals(shareIntervals(countsAt(sorted, world.bestF1Threshold))),
      averagePrecision: averagePrecisionInterval(areas.averagePrecision, sorted),
      rocAuc: rocAucInterval(sorted, areas.rocAuc),
    };
    for (const [name, value] of Object.entries(truth))
      if (intervals[name]?.[0] <= value && value <= intervals[name][1]) covered[name]++;

    for (const [kind, tally] of Object.entries(goals)) {
      const threshold = thresholdOf(sorted, { kind, target: tally.target, confidence: 0.95 });
      if (threshold === undefined) continue;
      tally.returned++;
      if (world.at(threshold)[kind] < tally.target) tally.missed++;
    }

    const bestF1 = { kind: 'f', beta: 1 };
    const tuned = thresholdOf(sorted, bestF1);
    bias.tuned += (ratesOf(countsAt(sorted, tuned)).f1 - world.at(tuned).f1) / RUNS;
    bias.expected += (expectedOnNewData(sorted, bestF1).f1 - world.at(tuned).f1) / RUNS;
  }
  return { name: world.name, covered, goals, bias };
}

/** The scores say nothing and the prevalence is just under the goal, so any threshold that is returned misses it. */
function simulateFlat(positives, target) {
  const random = seeded(positives + target * 10);
  let missed = 0;
  for (let run = 0; run < RUNS; run++) {
    const truth = Uint8Array.from({ length: Math.round(positives / target) }, () => Number(random() < target - 0.002));
    const sorted = sortScores(truth, scoresOf(Float64Array.from(truth, () => random())));
    if (thresholdOf(sorted, { kind: 'precision', target, confidence: 0.95 }) !== undefined) missed++;
  }
  return { name: `goal ${target}, ${positives} positives`, missed };
}
