// How often do two samples of one population get a verdict, and calibrated probabilities a note?
import { compareUnpaired } from '../../src/engine/compare/unpaired-comparison';
import { binaryPair } from '../../src/tasks/binary/paired-test';
import { labelsModel } from '../../src/tasks/binary/data';
import { ScoredModel } from '../../src/tasks/binary/scored-model';
import { groupedColumns } from '../support/grouped';
import { seeded } from '../support/random';

const RUNS = 1000;

const SETTINGS = [
  { name: '1,000 rows, 30% positive', rows: [1000, 1000], prevalence: 0.3 },
  { name: '100 rows, 30% positive', rows: [100, 100], prevalence: 0.3 },
  { name: '2,000 rows, 2% positive', rows: [2000, 2000], prevalence: 0.02 },
  { name: '1,000 rows, 1% positive', rows: [1000, 1000], prevalence: 0.01 },
  { name: '5,000 and 500 rows, 1% positive', rows: [5000, 500], prevalence: 0.01 },
  { name: '5,000 and 500 rows, 2% positive, a weak model', rows: [5000, 500], prevalence: 0.02, shift: 0.5 },
  { name: '1,000 weighted rows, 10% positive', rows: [1000, 1000], prevalence: 0.1, isWeighted: true },
  { name: '500 predicted labels, 10% positive', rows: [500, 500], prevalence: 0.1, isLabels: true },
  { name: '100 groups, 30% positive', groups: 100, prevalence: 0.3 },
  { name: '100 groups, 5% positive', groups: 100, prevalence: 0.05 },
  { name: '20 groups, 30% positive', groups: 20, prevalence: 0.3 },
];

export function simulateUnpaired(report) {
  const results = SETTINGS.map((setting, index) => {
    const random = seeded(1300 + index);
    let [verdicts, notes] = [0, 0];
    for (let run = 0; run < RUNS; run++) {
      const sides = [0, 1].map((side) => ({ scored: drawModel(random, setting, side), thresholdAt: () => undefined }));
      const models = sides.map(({ scored }) => scored.result({ value: 0.5, source: 'given' }, [], undefined));
      const { verdict = 'unclear' } = compareUnpaired('binary', models, binaryPair(sides)) ?? {};
      if (verdict !== 'unclear') verdicts++;
      if (models[0].miscalibrated) notes++;
    }
    return { name: setting.name, verdicts: verdicts / RUNS, notes: notes / RUNS };
  });
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  report.table('Two samples of one population, with calibrated scores', results, ({ verdicts, notes }) => [
    ['better or worse', percent(verdicts), verdicts <= 0.065],
    ['miscalibrated', percent(notes), notes <= 0.01],
  ]);
}

function drawModel(random, { rows, groups, prevalence, shift = 1.5, isWeighted, isLabels }, side) {
  const columns = groups ? groupedColumns(random, { groups, prevalence, shift }) : undefined;
  const truth = Uint8Array.from(columns?.truth ?? Array.from({ length: rows[side] }, () => random() < prevalence));
  const margins = columns?.scores[0] ?? Array.from(truth, (label) => label * shift + random.normal());
  const toProbability = (margin) => 1 / (1 + (1 / prevalence - 1) * Math.exp(shift * (shift / 2 - margin)));
  const values = Float64Array.from(margins, toProbability);
  const flags = Uint8Array.from(margins, (margin) => margin > shift);
  const model = isLabels
    ? labelsModel('model', flags)
    : { name: 'model', kind: 'score', scores: { values, sign: 1, type: 'float64' } };
  return new ScoredModel(truth, model, {
    weighting: isWeighted ? { values: values.map(() => Math.exp(random.normal())), weighted: true } : undefined,
    groups: columns && { of: Int32Array.from(columns.group), count: groups },
  });
}
