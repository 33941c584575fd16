// Do intervals, verdicts and confident goals hold on grouped rows, and is a drift claimed only where there is one?
import { rowsByGroup } from '../../src/core/partition';
import { findDrift } from '../../src/engine/slices/drift';
import { SUMMARY_METRICS } from '../../src/shared/summary';
import { binaryPair } from '../../src/tasks/binary/paired-test';
import { ScoredModel } from '../../src/tasks/binary/scored-model';
import { binarySlices } from '../../src/tasks/binary/slices';
import { groupedRows, weeklyRows } from '../support/grouped';
import { seeded } from '../support/random';
import { runToEnd } from '../support/steps';
import { percent, population, RUNS, scoresOf } from './population';

const WORLD = population({ rocAuc: 0.85, positives: 0, prevalence: 0.3 });
/** With a spread of 1.5, the largest tenth of the groups holds over half of the rows. */
const SETTINGS = [0.7, 1.5].flatMap((spread) => [60, 300].flatMap((groups) =>
  [true, false].flatMap((truthByGroup) => [0.1, 0.5].map((shared) => ({ spread, groups, truthByGroup, shared }))),
));
/** A verdict costs a bootstrap, so only every so many runs have one. */
const VERDICT_EVERY = 4;

export function simulateGroups(report) {
  const results = SETTINGS.map((setting, index) => simulate(setting, seeded(300 + index)));
  report.table('Grouped rows', results, ({ covered, decided, missed }) => [
    ...Object.entries(covered).map(([name, count]) => [
      name,
      percent(count),
      count >= 0.93 * RUNS,
    ]),
    ['a verdict on equals', percent(decided * VERDICT_EVERY), decided * VERDICT_EVERY <= 0.08 * RUNS],
    ...Object.entries(missed).map(([name, count]) => [`${name} goal missed`, percent(count), count <= 0.08 * RUNS]),
  ]);
}

function simulate(setting, random) {
  const threshold = WORLD.bestF1Threshold;
  const expected = { ...WORLD.at(threshold), averagePrecision: WORLD.averagePrecision, rocAuc: WORLD.rocAuc };
  const covered = Object.fromEntries(Object.keys(expected).map((name) => [name, 0]));
  const targets = { precision: WORLD.at(WORLD.thresholdAtRecall(0.7)).precision, recall: 0.8 };
  const missed = { precision: 0, recall: 0 };
  let decided = 0;
  for (let run = 0; run < RUNS; run++) {
    const rows = groupedRows(random, { ...setting, shift: WORLD.shift, models: 2 });
    const truth = Uint8Array.from(rows, (row) => row.truth);
    const groups = { of: Int32Array.from(rows, (row) => row.group), count: setting.groups };
    const [own, other] = [0, 1].map((model) => {
      const scores = scoresOf(Float64Array.from(rows, (row) => row.scores[model]));
      return new ScoredModel(truth, { name: '', kind: 'margin', scores }, { groups });
    });
    const { intervals } = own.result({ value: threshold }, [], undefined);
    for (const [name, value] of Object.entries(expected))
      if (intervals[name]?.[0] <= value && value <= intervals[name][1]) covered[name]++;
    for (const [kind, target] of Object.entries(targets)) {
      const tuned = own.tuned({ kind, target, confidence: 0.95 });
      if ('threshold' in tuned && WORLD.at(tuned.threshold)[kind] < target) missed[kind]++;
    }
    if (run % VERDICT_EVERY > 0) continue;
    const pair = binaryPair([own, other].map((scored) => ({ scored, thresholdAt: () => ({ value: threshold }) })));
    if (runToEnd(pair.onRows({ areIdentical: true, groups }).measure([{}, {}])).verdict !== 'unclear') decided++;
  }
  const name = `${setting.groups} ${setting.spread > 1 ? 'very ' : ''}uneven groups, truth by ${setting.truthByGroup ? 'group' : 'row'}, ${setting.shared} shared`;
  return { name, covered, decided, missed };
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
