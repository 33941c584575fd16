// Do intervals, verdicts and confident goals hold on grouped rows, and is a drift claimed only where there is one?
import { rowsByGroup } from '../../src/core/partition';
import { findDrift } from '../../src/engine/slices/drift';
import { SUMMARY_METRICS } from '../../src/shared/summary';
import { binaryPair } from '../../src/tasks/binary/paired-test';
import { ScoredModel } from '../../src/tasks/binary/scored-model';
import { binarySlices } from '../../src/tasks/binary/slices';
import { groupedColumns, weeklyRows } from '../support/grouped';
import { seeded } from '../support/random';
import { runToEnd } from '../support/steps';
import { percent, population, RUNS, scoresOf } from './population';

const WORLD = population({ rocAuc: 0.85, positives: 0, prevalence: 0.3 });
/** With a spread of 1.5, the largest tenth of the groups holds over half of the rows. */
const SETTINGS = [0.7, 1.5].flatMap((spread) =>
  [60, 300].flatMap((groups) =>
    [true, false].flatMap((truthByGroup) => [0.1, 0.5].map((shared) => ({ spread, groups, truthByGroup, shared }))),
  ),
);
/** A verdict costs a bootstrap, so there are fewer runs of those. */
const DECISION_RUNS = 500;
const THRESHOLD = WORLD.bestF1Threshold;

export function simulateGroups(report) {
  const expected = { ...WORLD.at(THRESHOLD), averagePrecision: WORLD.averagePrecision, rocAuc: WORLD.rocAuc };
  const results = SETTINGS.map((setting, index) => {
    const random = seeded(300 + index);
    const covered = Object.fromEntries(Object.keys(expected).map((name) => [name, 0]));
    for (let run = 0; run < RUNS; run++) {
      const { intervals } = drawModels(setting, 1, random)[0].result({ value: THRESHOLD }, [], undefined);
      for (const [name, value] of Object.entries(expected))
        if (intervals[name]?.[0] <= value && value <= intervals[name][1]) covered[name]++;
    }
    return { name: nameOf(setting), covered };
  });
  report.table('Intervals on grouped rows', results, ({ covered }) =>
    Object.entries(covered).map(([name, count]) => [name, percent(count), count >= 0.93 * RUNS]),
  );
}

/** Few groups are the hard case, so only those are tried. */
export function simulateGroupedDecisions(report) {
  const targets = { precision: WORLD.at(WORLD.thresholdAtRecall(0.7)).precision, recall: 0.8 };
  const results = SETTINGS.filter(({ groups, shared }) => groups < 100 && shared > 0.1).map((setting, index) => {
    const random = seeded(350 + index);
    const wrong = { 'a verdict on equals': 0, 'precision goal missed': 0, 'recall goal missed': 0 };
    for (let run = 0; run < DECISION_RUNS; run++) {
      const models = drawModels(setting, 2, random);
      for (const [kind, target] of Object.entries(targets)) {
        const tuned = models[0].tuned({ kind, target, confidence: 0.95 });
        if ('threshold' in tuned && WORLD.at(tuned.threshold)[kind] < target) wrong[`${kind} goal missed`]++;
      }
      const pair = binaryPair(models.map((scored) => ({ scored, thresholdAt: () => ({ value: THRESHOLD }) })));
      const test = pair.onRows({ areIdentical: true, groups: models[0].context.groups });
      if (runToEnd(test.measure([{}, {}])).verdict !== 'unclear') wrong['a verdict on equals']++;
    }
    return { name: nameOf(setting), wrong };
  });
  report.table('Verdicts and goals on grouped rows', results, ({ wrong }) =>
    Object.entries(wrong).map(([name, count]) => [
      name,
      percent((count * RUNS) / DECISION_RUNS),
      count <= 0.08 * DECISION_RUNS,
    ]),
  );
}

function drawModels(setting, models, random) {
  const { group, truth, scores } = groupedColumns(random, { ...setting, shift: WORLD.shift, models });
  const [sides, groups] = [new Uint8Array(truth), { of: new Int32Array(group), count: setting.groups }];
  return scores.map(
    (values) =>
      new ScoredModel(sides, { name: '', kind: 'score', scores: scoresOf(new Float64Array(values)) }, { groups }),
  );
}

function nameOf({ groups, spread, truthByGroup, shared }) {
  return `${groups} ${spread > 1 ? 'very ' : ''}uneven, by ${truthByGroup ? 'group' : 'row'}, ${shared} shared`;
}

export function simulateDrift(report) {
  const settings = [
    { name: 'recall stays at 0.8', recallIn: () => 0.8, holds: (share) => share <= 0.07 },
    {
      name: 'recall falls to 0.5 in the last two',
      recallIn: (week) => (week < 18 ? 0.8 : 0.5),
      holds: (share) => share >= 0.9,
    },
  ];
  const results = settings.map(({ name, recallIn, holds }, index) => {
    const random = seeded(400 + index);
    const claimed = Array.from({ length: RUNS }, () => hasDrift(weeklyRows(random, recallIn))).filter(Boolean).length;
    return { name, claimed, isWithinBounds: holds(claimed / RUNS) };
  });
  report.table('Drift over 20 periods', results, ({ claimed, isWithinBounds }) => [
    ['a drift is claimed', percent(claimed), isWithinBounds],
  ]);
}

function hasDrift(rows) {
  const scores = scoresOf(Float64Array.from(rows, ({ score }) => score));
  const model = new ScoredModel(
    Uint8Array.from(rows, ({ truth }) => truth),
    { name: '', kind: 'score', scores },
    {},
  );
  const weeks = rowsByGroup(
    Int32Array.from(rows, ({ week }) => week),
    20,
  );
  const slicing = { column: 'week', values: weeks.map((_, week) => String(week)), rows: weeks };
  const slicesOf = (own) => binarySlices(model, own).at({ value: 0.5 });
  const inOrder = slicesOf(slicing).sort((a, b) => a.value - b.value);
  return findDrift(slicing, inOrder, SUMMARY_METRICS.binary.drift, slicesOf).drift !== null;
}
