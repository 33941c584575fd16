import { FALSE_ALARM, FOUND, MISSED } from '../../core/compare/macro-f1';
import { fBeta, sumOf, type MatrixCell } from '../../core/counts';
import { memoize } from '../../core/memoize';
import { gather } from '../../core/partition';
import { LEFT_OUT, POSITIVE, signedThreshold } from '../../core/sorted-scores';
import type { ClassResult } from '../../shared/result';
import { LABELS_THRESHOLD } from '../binary/data';
import type { PerClassData } from '../per-class/evaluation';
import type { RowEffects } from '../per-class/paired-test';
import type { SliceScores } from '../per-class/slices';
import type { Slicing } from '../slices';
import type { RowSet } from '../task';

// What one model gets right and wrong for each row and label, at each label's threshold.

type Thresholds = readonly Pick<ClassResult, 'threshold'>[];

/** Returns a function that gives a row's effect on one label's counts, or `undefined` for a true negative. */
function outcomeOf(data: PerClassData, model: number, label: number, thresholds: Thresholds) {
  const { truth, models } = data.binary(label);
  const { values, sign } = models[model].scores;
  const lowestFlagged = signedThreshold(models[model].scores, thresholds[label].threshold ?? LABELS_THRESHOLD);
  const of = (row: number) => {
    const isFlagged = sign * values[row] >= lowestFlagged;
    if (truth[row] === POSITIVE) return isFlagged ? FOUND : MISSED;
    return isFlagged ? FALSE_ALARM : undefined;
  };
  return { rows: truth.length, of };
}

export function multilabelSliceScores(
  data: PerClassData,
  model: number,
  thresholds: Thresholds,
  slicing: Slicing,
  weights: Float64Array | undefined,
): SliceScores[] {
  const isWrong = new Uint8Array(data.binary(0).truth.length);
  const f1Sums = new Float64Array(slicing.rows.length);
  for (const label of data.classes.keys()) {
    const outcome = outcomeOf(data, model, label, thresholds);
    slicing.rows.forEach((rows, slice) => {
      const counts = [0, 0, 0];
      for (const row of rows) {
        const effect = outcome.of(row);
        if (effect === undefined) continue;
        counts[effect] += weights?.[row] ?? 1;
        if (effect !== FOUND) isWrong[row] = 1;
      }
      f1Sums[slice] += fBeta({ tp: counts[FOUND], fp: counts[FALSE_ALARM], fn: counts[MISSED] }, 1) ?? 0;
    });
  }
  const weightOf = (rows: Int32Array) => (weights ? sumOf(gather(weights, rows, Float64Array)) : rows.length);
  return slicing.rows.map((rows, slice) => ({
    accuracy: weightOf(rows.filter((row) => isWrong[row] === 0)) / weightOf(rows),
    macroF1: f1Sums[slice] / data.classes.length,
  }));
}

/** `places` holds the index of each label among the labels of both compared files. */
export function multilabelEffects(
  data: PerClassData,
  model: number,
  thresholds: Thresholds,
  places: readonly number[],
): RowEffects {
  const byRow = new Map<number, number[]>();
  for (const label of data.classes.keys()) {
    const outcome = outcomeOf(data, model, label, thresholds);
    for (let row = 0; row < outcome.rows; row++) {
      const effect = outcome.of(row);
      if (effect === undefined) continue;
      const effects = byRow.get(row) ?? [];
      effects.push(3 * places[label] + effect);
      byRow.set(row, effects);
    }
  }
  return (row) => byRow.get(row) ?? [];
}

/** The rows with a wrong label, those with the most first. `cell` narrows them to rows with that outcome for some label. */
export function multilabelRows(
  data: PerClassData,
  model: number,
  thresholds: Thresholds,
  cell: MatrixCell | undefined,
): RowSet {
  const wanted = { tp: [FOUND], fp: [FALSE_ALARM], fn: [MISSED], tn: [undefined], errors: [FALSE_ALARM, MISSED] }[
    cell ?? 'errors'
  ];
  const counts = memoize(() => {
    const { truth } = data.binary(0);
    const byRow = new Int32Array(truth.length);
    for (const label of data.classes.keys()) {
      const outcome = outcomeOf(data, model, label, thresholds);
      for (let row = 0; row < byRow.length; row++)
        if (truth[row] !== LEFT_OUT && wanted.some((effect) => effect === outcome.of(row))) byRow[row]++;
    }
    return byRow;
  });
  return {
    keyOf: (row) => counts()[row] || NaN,
    describe(rows) {
      const labels = rows.map(() => ({ truth: new Array<string>(), predicted: new Array<string>() }));
      for (const [label, name] of data.classes.entries()) {
        const outcome = outcomeOf(data, model, label, thresholds);
        rows.map(outcome.of).forEach((effect, index) => {
          if (effect === FOUND || effect === MISSED) labels[index].truth.push(name);
          if (effect === FOUND || effect === FALSE_ALARM) labels[index].predicted.push(name);
        });
      }
      return labels.map(({ truth, predicted }) => ({ truth: truth.join(', '), predicted: predicted.join(', ') }));
    },
  };
}
