// How often do two equally good models get a verdict other than "unclear"?
import { testAtGoal } from '../../src/core/compare/at-goal';
import {
  analyticAreaInterval,
  areaPermutationP,
  bootstrapAreaInterval,
  MANY_POSITIVES,
} from '../../src/core/compare/binary';
import { valueAtGoal } from '../../src/core/compare/goal-scores';
import { areasOf } from '../../src/core/curve';
import { withRecallSteps } from '../../src/core/influence';
import { FEW_POSITIVES } from '../../src/core/intervals';
import { sortScores } from '../../src/core/sorted-scores';
import { verdictOf } from '../../src/shared/comparison';
import { parseGoal } from '../../src/shared/goal';
import { isWorseThanBest } from '../../src/shared/leaderboard';
import { binaryGoalScores } from '../../src/tasks/binary/at-goal';
import { binaryPair } from '../../src/tasks/binary/paired-test';
import { ScoredModel } from '../../src/tasks/binary/scored-model';
import { thresholdBy } from '../../src/tasks/threshold';
import { seeded } from '../support/random';
import { runToEnd } from '../support/steps';
import { percent, population, RUNS, scoresOf } from './population';

/** The share of each model's noise that the two have in common, as models trained on the same data do. */
const SHARED = 0.5;

const SETTINGS = [10, 20, 100, 1000].flatMap((positives) => [
  { rocAuc: 0.76, positives, prevalence: 0.3 },
  { rocAuc: 0.92, positives, prevalence: 0.02 },
]);

export function simulateVerdicts(report) {
  const results = SETTINGS.map((spec, index) => simulate(spec, seeded(100 + index)));
  report.table('Verdicts on two equally good models', results, ({ decided }) => [
    ['better or worse', percent(decided), decided <= 0.075 * RUNS],
  ]);
}

function simulate(spec, random) {
  const world = population(spec);
  // Exactly this many positives, so that each setting tries one method: permutations, the bootstrap, or the analytic interval.
  const truth = Uint8Array.from({ length: Math.round(spec.positives / spec.prevalence) }, (_, row) =>
    Number(row < spec.positives),
  );
  const rows = { truth, weights: undefined };
  let decided = 0;
  for (let run = 0; run < RUNS; run++) {
    const common = new Float64Array(truth).map((side) => side * world.shift + Math.sqrt(SHARED) * random.normal());
    const [base, candidate] = [0, 1].map(() => {
      const scores = scoresOf(common.map((score) => score + Math.sqrt(1 - SHARED) * random.normal()));
      return withRecallSteps(truth, scores, sortScores(truth, scores));
    });
    const permutation = spec.positives < FEW_POSITIVES ? runToEnd(areaPermutationP(rows, base, candidate)) : undefined;
    const interval =
      permutation !== undefined
        ? null
        : spec.positives >= MANY_POSITIVES
          ? analyticAreaInterval(rows, base, candidate)
          : runToEnd(bootstrapAreaInterval(rows, base, candidate));
    const delta = areasOf(candidate.sorted).averagePrecision - areasOf(base.sorted).averagePrecision;
    if (verdictOf(interval, delta, permutation).verdict !== 'unclear') decided++;
  }
  return { name: world.name, decided };
}

const SWEEPS = 200;
const SWEEP_RUNS = 20;

/** How often is any of 20 equally good runs called worse than the best? */
export function simulateLeaderboards(report) {
  const results = [100, 1000].map((positives, index) => {
    const [world, random] = [population({ rocAuc: 0.85, positives, prevalence: 0.3 }), seeded(150 + index)];
    let wrong = 0;
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const runs = equalRuns(world, positives, SWEEP_RUNS, random);
      const [best, ...others] = runs.sort((a, b) => b.areas().averagePrecision - a.areas().averagePrecision);
      const pairWith = (other) =>
        binaryPair([best, other].map((scored) => ({ scored }))).onRows({ areIdentical: true });
      if (others.some((other) => isWorseThanBest(runToEnd(pairWith(other).measureArea()), SWEEP_RUNS))) wrong++;
    }
    return { name: world.name, share: wrong / SWEEPS };
  });
  report.table('Leaderboards of 20 equally good runs', results, ({ share }) => [
    ['any is called worse', percent(share * RUNS), share <= 0.1],
  ]);
}

const GOAL_SETTINGS = [
  ...['precision=0.8', 'recall=0.9', 'fpr=0.05', 'top=50', 'f2', 'youden', 'cost=1:5'].map((goal) => [goal, 100, 2]),
  ['precision=0.95', 100, 2],
  ['precision=0.7@0.95', 100, 2],
  ['precision=0.8', 15, 2],
  ['precision=0.8', 1000, 2],
  ['precision=0.8', 100, 5],
];

/** How often is any of several equally good runs called worse than the best, where each has been tuned to a goal? */
export function simulateLeaderboardsAtGoal(report) {
  const results = GOAL_SETTINGS.map(([text, positives, count], index) => {
    const [world, random] = [population({ rocAuc: 0.85, positives, prevalence: 0.3 }), seeded(170 + index)];
    const goal = parseGoal(text);
    const sign = goal.kind === 'cost' ? -1 : 1;
    let wrong = 0;
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const runs = equalRuns(world, positives, count, random);
      const partners = Int32Array.from(runs[0].truth.keys());
      const [best, ...others] = runs
        .map((scored) => tunedTo(goal, scored))
        .sort((a, b) => sign * ((valueAtGoal(b).value ?? -1) - (valueAtGoal(a).value ?? -1)));
      if (others.some((other) => isWorseThanBest(runToEnd(testAtGoal([best, other], partners)), count))) wrong++;
    }
    return { name: `${text}, ${positives} positives, ${count} runs`, share: wrong / SWEEPS };
  });
  // One setting has too few sweeps to be held to 5%.
  const overall = {
    name: 'all',
    share: results.reduce((sum, { share }) => sum + share, 0) / results.length,
    most: 0.05,
  };
  report.table('Leaderboards of equally good runs at a goal', [...results, overall], ({ share, most = 0.1 }) => [
    ['any is called worse', percent(share * RUNS), share <= most],
  ]);
}

function tunedTo(goal, scored) {
  const threshold = thresholdBy({ goal }, () => ({ value: 0 }), scored.tuned);
  return { parts: () => [{ label: '', ...binaryGoalScores(scored, goal, threshold, true) }] };
}

function equalRuns(world, positives, count, random) {
  const truth = Uint8Array.from({ length: Math.round(positives / 0.3) }, (_, row) => Number(row < positives));
  const common = new Float64Array(truth).map((side) => side * world.shift + Math.sqrt(SHARED) * random.normal());
  return Array.from({ length: count }, () => {
    const scores = scoresOf(common.map((score) => score + Math.sqrt(1 - SHARED) * random.normal()));
    return new ScoredModel(truth, { name: '', kind: 'margin', scores }, {});
  });
}
