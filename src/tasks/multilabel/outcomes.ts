import { FALSE_ALARM, FOUND, MISSED } from '../../core/compare/macro-f1';
import { fBeta, type MatrixCell } from '../../core/counts';
import { mixHash } from '../../core/hash';
import { memoize } from '../../core/memoize';
import { orderedBy } from '../../core/order';
import { POSITIVE } from '../../core/sorted-scores';
import type { ClassResult } from '../../shared/result';
import type { RowEffects } from '../per-class/paired-test';
import type { SliceScores } from '../per-class/slices';
import type { Slicing } from '../slices';
import type { RowSet } from '../task';
import { evaluatedLabelRows, forEachEffect, type MultilabelData } from './data';

// What one model gets right and wrong for each row and label, at each label's threshold.

type Thresholds = readonly Pick<ClassResult, 'threshold'>[];

/** `places` holds the index by which each label is coded. */
export function multilabelEffects(
  data: MultilabelData,
  model: number,
  thresholds: Thresholds,
  places?: readonly number[],
): RowEffects {
  const [rows, effects]: number[][] = [[], []];
  for (const label of data.classes.keys())
    forEachEffect(data, model, label, thresholds[label].threshold, (row, effect) => {
      rows.push(row);
      effects.push(3 * (places?.[label] ?? label) + effect);
    });
  const { order, firsts } = orderedBy(
    Int32Array.from(rows.keys()),
    Int32Array.from(rows),
    evaluatedLabelRows(data).length,
  );
  const byRow = Array.from(order, (index) => effects[index]);
  return (row) => byRow.slice(firsts[row], firsts[row + 1]);
}

export function multilabelSliceScores(
  data: MultilabelData,
  model: number,
  thresholds: Thresholds,
  slicing: Slicing,
  weights: Float64Array | undefined,
): SliceScores[] {
  const effectsOf = multilabelEffects(data, model, thresholds);
  const counts = new Float64Array(3 * data.classes.length);
  return slicing.rows.map((rows) => {
    const met = new Set<number>();
    let [right, total, f1Sum] = [0, 0, 0];
    for (const row of rows) {
      const [effects, weight] = [effectsOf(row), weights?.[row] ?? 1];
      total += weight;
      if (effects.every((effect) => effect % 3 === FOUND)) right += weight;
      for (const effect of effects) {
        counts[effect] += weight;
        met.add(effect - (effect % 3));
      }
    }
    for (const at of Int32Array.from(met).sort()) {
      f1Sum += fBeta({ tp: counts[at + FOUND], fp: counts[at + FALSE_ALARM], fn: counts[at + MISSED] }, 1) ?? 0;
      counts.fill(0, at, at + 3);
    }
    return { accuracy: right / total, macroF1: f1Sum / data.classes.length };
  });
}

/** The rows with a wrong label, those with the most first. `cell` narrows them to rows with that outcome for some label. */
export function multilabelRows(
  data: MultilabelData,
  model: number,
  thresholds: Thresholds,
  cell: MatrixCell | undefined,
): RowSet {
  const forAll = (visit: (row: number, effect: number, label: string) => void) =>
    data.classes.forEach((name, label) =>
      forEachEffect(data, model, label, thresholds[label].threshold, (row, effect) => visit(row, effect, name)),
    );
  const counted = {
    tp: [FOUND],
    fp: [FALSE_ALARM],
    fn: [MISSED],
    tn: [FOUND, FALSE_ALARM, MISSED],
    errors: [FALSE_ALARM, MISSED],
  }[cell ?? 'errors'];
  const counts = memoize(() => {
    const evaluated = evaluatedLabelRows(data);
    const byRow = new Int32Array(evaluated.length);
    forAll((row, effect) => (byRow[row] += Number(counted.includes(effect))));
    // The true negatives are all the other labels.
    return cell === 'tn'
      ? byRow.map((count, row) => (evaluated[row] === POSITIVE ? data.classes.length - count : 0))
      : byRow;
  });
  return {
    keyOf: (row) => counts()[row] || NaN,
    describe(rows) {
      const labels = new Map(rows.map((row) => [row, { truth: new Array<string>(), predicted: new Array<string>() }]));
      forAll((row, effect, name) => {
        if (effect !== FALSE_ALARM) labels.get(row)?.truth.push(name);
        if (effect !== MISSED) labels.get(row)?.predicted.push(name);
      });
      return rows.map((row) => ({
        truth: labels.get(row)?.truth.join(', ') ?? '',
        predicted: labels.get(row)?.predicted.join(', ') ?? '',
      }));
    },
  };
}

/** By row, a number that is equal for equal sets of true labels. `places` holds the index by which each label is coded. */
export function labelSetHashes(data: MultilabelData, places: readonly number[]): Int32Array {
  const hashes = new Int32Array(evaluatedLabelRows(data).length);
  places.forEach((place, label) => {
    const hash = mixHash(mixHash(1, place), place);
    forEachEffect(data, 0, label, Infinity, (row, effect) => (hashes[row] += effect === FALSE_ALARM ? 0 : hash));
  });
  return hashes;
}
