import { averagesOf } from '../../core/averages';
import { cellsOf } from '../../core/compare/bootstrap';
import { FOUND, testMacroF1, type Effects, type MeanOver } from '../../core/compare/macro-f1';
import { isSmallSample } from '../../core/compare/small-sample';
import { difference, fBeta } from '../../core/counts';
import { rowsWhere } from '../../core/partition';
import { rowWeights, type Weighting } from '../../dataset/weights';
import { keyOf } from '../../read/cells/label';
import type { PairedMetric, RowResults } from '../paired-test';

// Models with several classes or labels are compared by macro F1.

/** The classes of two files in one list. `places` has, for each file, the index in that list of each of its own. */
export function mergeClasses(lists: readonly (readonly string[])[]): { classes: string[]; places: number[][] } {
  // If a file has two classes that differ only in case, then case is significant.
  const caseMatters = lists.some((labels) => new Set(labels.map(keyOf)).size < labels.length);
  const known = new Map<string, number>();
  const classes: string[] = [];
  const places = lists.map((labels) =>
    labels.map((label) => {
      const key = caseMatters ? label : keyOf(label);
      if (!known.has(key)) known.set(key, classes.push(label) - 1);
      return known.get(key) ?? 0;
    }),
  );
  return { classes, places };
}

/** What one row does to the counts of the merged classes, coded as in `core/compare/macro-f1.ts`. */
export interface RowEffects extends RowResults {
  readonly effectsOf: (row: number) => readonly number[];
}

/** A row is right if it has no error in any class, and its ratio is that of micro F1. */
export function rowEffects(effectsOf: RowEffects['effectsOf']): RowEffects {
  const foundIn = (row: number) => effectsOf(row).filter((effect) => effect % 3 === FOUND).length;
  return {
    effectsOf,
    isRight: (row) => effectsOf(row).every((effect) => effect % 3 === FOUND),
    partOf: (row) => 2 * foundIn(row),
    wholeOf: (row) => effectsOf(row).length + foundIn(row),
  };
}

const COUNT_OF_EFFECT = ['tp', 'fp', 'fn'] as const;

/** `weighting` is that of the candidate's file. */
export function macroF1(
  classes: readonly string[],
  meanOver: MeanOver,
  weighting: Weighting | undefined,
): PairedMetric<RowEffects> {
  return {
    basis: 'f1',
    shape: 'classes',
    *test({ partners, groups }, [ofBase, ofCandidate]) {
      const effectsByKey = new Map<string, Effects>();
      const keyOfRow = (row: number) => {
        if (partners[row] < 0) return undefined;
        const effects = [ofBase.effectsOf(partners[row]), ofCandidate.effectsOf(row)] as const;
        const key = `${effects[0].join()};${effects[1].join()}`;
        effectsByKey.set(key, effects);
        return key;
      };
      const cells = cellsOf(partners.length, keyOfRow, rowWeights(weighting), groups).map(
        ([key, cell]) => [effectsByKey.get(key) ?? [[], []], cell] as const,
      );
      const [base, candidate] = [0, 1].map((side) => {
        const counts = classes.map(() => ({ tp: 0, fp: 0, fn: 0 }));
        for (const [effects, { weight }] of cells)
          for (const effect of effects[side]) counts[Math.floor(effect / 3)][COUNT_OF_EFFECT[effect % 3]] += weight;
        const f1 = counts.map((classCounts) => fBeta(classCounts, 1));
        return { f1, ...averagesOf(counts.filter((_, index) => meanOver === 'all' || f1[index] !== null)) };
      });
      const shared = rowsWhere(partners.length, (row) => partners[row] >= 0);
      const isSmall = isSmallSample(shared, rowWeights(weighting), groups);
      return {
        ...(yield* testMacroF1(cells, classes.length, meanOver, isSmall)),
        delta: difference(base.macro.f1, candidate.macro.f1),
        identical: cells.every(([[ofOne, ofOther]]) => ofOne.join() === ofOther.join()) || undefined,
        classes: classes.map((label, i) => ({
          label,
          base: base.f1[i],
          candidate: candidate.f1[i],
          delta: (candidate.f1[i] ?? 0) - (base.f1[i] ?? 0),
        })),
      };
    },
  };
}
