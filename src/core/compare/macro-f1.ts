import { sumOf } from '../counts';
import type { Cells, Statistic } from './bootstrap';
import { testDifference } from './permutation';

/** The effects that a row can have on a class's counts. They are stored as `3 × class + effect`. */
export const FOUND = 0;
export const FALSE_ALARM = 1;
export const MISSED = 2;

/** The effects of a cell's rows under the base and under the candidate. */
export type Effects = readonly [base: readonly number[], candidate: readonly number[]];

/** Multiclass macro F1 averages over the classes that occur. Multilabel macro F1 averages over all classes. */
export type MeanOver = 'present' | 'all';

export function testMacroF1(cells: Cells<Effects>, classes: number, over: MeanOver, isSmall: boolean) {
  const swapped = ([base, candidate]: Effects): Effects => [candidate, base];
  const stepsPerDraw = sumOf(cells.map(([[base, candidate]]) => base.length + candidate.length));
  return testDifference(cells, swapped, (keys) => macroDifference(keys, classes, over), { isSmall, stepsPerDraw });
}

function macroDifference(cells: readonly Effects[], classes: number, over: MeanOver): Statistic {
  const counts = new Float64Array(3 * classes);
  const entries = [0, 1].map((model) => {
    const [effects, cellOf]: number[][] = [[], []];
    cells.forEach((sides, cell) => sides[model].forEach((effect) => (cellOf[effects.push(effect) - 1] = cell)));
    return [effects, cellOf].map((values) => Int32Array.from(values));
  });
  const macroOf = (model: number, drawn: Float64Array) => {
    const [effects, cellOf] = entries[model];
    counts.fill(0);
    for (let entry = 0; entry < effects.length; entry++) counts[effects[entry]] += drawn[cellOf[entry]];
    let [sum, present] = [0, 0];
    for (let at = 0; at < counts.length; at += 3) {
      const whole = 2 * counts[at + FOUND] + counts[at + FALSE_ALARM] + counts[at + MISSED];
      if (whole === 0) continue;
      sum += (2 * counts[at + FOUND]) / whole;
      present++;
    }
    return sum / (over === 'all' ? classes : present);
  };
  return (drawn) => macroOf(1, drawn) - macroOf(0, drawn);
}
