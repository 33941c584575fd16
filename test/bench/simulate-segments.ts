// Is the estimate for thresholds by segment optimistic, and is a gain claimed where there is none?
import { averageOf } from '../../src/core/averages';
import { parseGoal } from '../../src/shared/goal';
import { PolicyTuner } from '../../src/tasks/binary/policy';
import { ScoredModel } from '../../src/tasks/binary/scored-model';
import { seeded } from '../support/random';

const RUNS = 200;
const NEW_ROWS = 100_000;

const SETTINGS = [
  { name: 'Best F1, 4 segments that are alike', goal: 'f1', segments: 4, spread: 0, rows: 3000 },
  { name: 'Best F1, 4 segments that differ', goal: 'f1', segments: 4, spread: 2, rows: 3000 },
  { name: 'Precision 0.8, 12 segments that are alike', goal: 'precision=0.8', segments: 12, spread: 0, rows: 6000 },
  { name: 'Precision 0.8, 12 segments that differ', goal: 'precision=0.8', segments: 12, spread: 2, rows: 6000 },
  { name: 'Recall 0.9, 12 segments that are alike', goal: 'recall=0.9', segments: 12, spread: 0, rows: 6000 },
];

export function simulateSegments(report) {
  const results = SETTINGS.map((setting, index) => {
    const random = seeded(1300 + index);
    const goal = parseGoal(setting.goal);
    const later = draw({ ...setting, rows: NEW_ROWS }, random);
    const sums = {
      name: setting.name,
      isAlike: setting.spread === 0,
      own: 0,
      precision: 0,
      recall: 0,
      f1: 0,
      gains: 0,
    };
    for (let run = 0; run < RUNS; run++) {
      const scored = draw(setting, random);
      const tuner = new PolicyTuner(
        scored,
        () => scored,
        () => ({ value: 0, source: 'margin' }),
      );
      const threshold = tuner.upper({ goal, source: 'given' }, { thresholdBy: 'segment' });
      const { expected, gain } = tuner.onNewData('segment', goal);
      const real = metricsOf(later, threshold);
      for (const metric of ['precision', 'recall', 'f1']) sums[metric] += (expected[metric] - real[metric]) / RUNS;
      sums.own += (metricsOf(scored, threshold).f1 - real.f1) / RUNS;
      sums.gains += Number(gain.isClear) / RUNS;
    }
    return sums;
  });
  const signed = (value) => `${value < 0 ? '' : '+'}${value.toFixed(3)}`;
  report.table('Thresholds by segment: the estimate minus the value on new data', results, (result) => [
    ['F1 on the same rows', signed(result.own), true],
    // The mean of 200 runs is uncertain by about 0.003.
    ...['precision', 'recall', 'f1'].map((metric) => [
      `expected ${metric}`,
      signed(result[metric]),
      result[metric] < 0.008,
    ]),
    ['a clear gain', `${(100 * result.gains).toFixed(1)}%`, !result.isAlike || result.gains <= 0.05],
  ]);
}

/** A tenth of the rows are positive, and `spread` is the distance between the lowest and the highest segment's scores. */
function draw({ rows, segments, spread }, random) {
  const of = Int32Array.from({ length: rows }, () => Math.floor(random() * segments));
  const truth = Uint8Array.from(of, () => Number(random() < 0.1));
  const values = Float64Array.from(
    of,
    (segment, row) => 2.2 * truth[row] + random.normal() + (spread * segment) / (segments - 1),
  );
  const names = Array.from({ length: segments }, (_, segment) => String(segment));
  const model = { name: 'score', kind: 'margin', scores: { values, sign: 1, type: 'float64' } };
  return new ScoredModel(truth, model, { segments: new Map([['segment', { values: names, of }]]) });
}

function metricsOf(scored, threshold) {
  const isFlagged = scored.flagsAt(threshold);
  const cells = [0, 0, 0, 0];
  scored.truth.forEach((side, row) => cells[2 * side + Number(isFlagged(row))]++);
  return averageOf({ tp: cells[3], fp: cells[1], fn: cells[2] });
}
