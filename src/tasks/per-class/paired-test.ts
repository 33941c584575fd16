import { averagesOf } from '../../core/averages';
import { cellsOf, type BootstrapCell, type YieldingWork } from '../../core/compare/bootstrap';
import {
  bootstrapMacroInterval,
  FOUND,
  macroPermutationP,
  type Effects,
  type MeanOver,
} from '../../core/compare/macro-f1';
import type { RowRatio } from '../../core/compare/sign-flip';
import { difference, fBeta, sumOf, type Metric } from '../../core/counts';
import type { Groups } from '../../core/groups';
import { FEW_POSITIVES } from '../../core/intervals';
import { effectiveSize } from '../../core/wilson';
import { countGroups } from '../../dataset/grouping';
import { rowWeights, type Weighting } from '../../dataset/weights';
import { keyOf } from '../../read/cells/label';
import { verdictOf, type Comparison } from '../../shared/comparison';
import type { ResolvedOptions } from '../resolved-options';
import type { ModelPair, Pair, PairedMeasures } from '../task';

// Models with several classes or labels are compared by macro F1.

/** The classes of two files in one list. */
export interface MergedClasses {
  readonly classes: readonly string[];
  /** For each file, the index in `classes` of each of its own. */
  readonly places: readonly (readonly number[])[];
}

export function mergeClasses(lists: readonly (readonly string[])[]): MergedClasses {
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
export type RowEffects = (row: number) => readonly number[];

interface PerClassPairing extends Pick<ModelPair, 'truthColumns'> {
  readonly classes: readonly string[];
  readonly meanOver: MeanOver;
  /** The weighting of the candidate's file. */
  readonly weighting: Weighting | undefined;
  /** `side` is 0 for the base and 1 for the candidate. Rows are numbered as in that side's own file. */
  effectsOf(side: number, options: ResolvedOptions): RowEffects;
  macroF1Of(side: number, options: ResolvedOptions): Metric;
}

export function perClassPair(pairing: PerClassPairing): ModelPair {
  const effectsAt = (options: Pair<ResolvedOptions>) => options.map((own, side) => pairing.effectsOf(side, own));
  return {
    truthColumns: () => pairing.truthColumns(),
    unpairedDifferences: ([base, candidate]) =>
      macroDifference(pairing.macroF1Of(0, base), pairing.macroF1Of(1, candidate)),
    onRows: ({ partners, groups }) => ({
      changes: (options) => changesOf(partners, effectsAt(options)),
      ratios(options) {
        const [base, candidate] = effectsAt(options);
        return [microF1((row) => base(partners[row])), microF1(candidate)];
      },
      measure: (options) => measure(pairing, partners, groups, effectsAt(options)),
    }),
  };
}

function macroDifference(base: Metric, candidate: Metric): Pick<Comparison, 'basis' | 'shape' | 'delta'> {
  return {
    basis: 'f1',
    shape: 'classes',
    delta: { f1: difference(base, candidate), averagePrecision: null, rocAuc: null },
  };
}

function changesOf(partners: Int32Array, [base, candidate]: readonly RowEffects[]): Int8Array {
  const isRight = (effects: readonly number[]) => Number(effects.every((effect) => effect % 3 === FOUND));
  return Int8Array.from(partners, (partner, row) =>
    partner < 0 ? 0 : isRight(candidate(row)) - isRight(base(partner)),
  );
}

function microF1(effectsOf: RowEffects): RowRatio {
  const foundIn = (row: number) => effectsOf(row).filter((effect) => effect % 3 === FOUND).length;
  return { partOf: (row) => 2 * foundIn(row), wholeOf: (row) => effectsOf(row).length + foundIn(row) };
}

const COUNT_OF_EFFECT = ['tp', 'fp', 'fn'] as const;

function* measure(
  { classes, meanOver, weighting }: PerClassPairing,
  partners: Int32Array,
  groups: Groups | undefined,
  [ofBase, ofCandidate]: readonly RowEffects[],
): YieldingWork<PairedMeasures> {
  const effectsByKey = new Map<string, Effects>();
  const keyOfRow = (row: number) => {
    if (partners[row] < 0) return undefined;
    const effects = [ofBase(partners[row]), ofCandidate(row)] as const;
    const key = `${effects[0].join()};${effects[1].join()}`;
    effectsByKey.set(key, effects);
    return key;
  };
  const cells = cellsOf(partners.length, keyOfRow, rowWeights(weighting), groups).map(
    ([key, cell]): [Effects, BootstrapCell] => [effectsByKey.get(key) ?? [[], []], cell],
  );
  const [base, candidate] = [0, 1].map((side) => {
    const counts = classes.map(() => ({ tp: 0, fp: 0, fn: 0 }));
    for (const [effects, { weight }] of cells)
      for (const effect of effects[side]) counts[Math.floor(effect / 3)][COUNT_OF_EFFECT[effect % 3]] += weight;
    const f1 = counts.map((own) => fBeta(own, 1));
    return { f1, macro: averagesOf(counts.filter((_, index) => meanOver === 'all' || f1[index] !== null)).macro.f1 };
  });

  const interval = yield* bootstrapMacroInterval(cells, classes.length, meanOver);
  const total = (part: 'weight' | 'squares') => sumOf(cells.map(([, cell]) => cell[part]));
  const sharedGroups = groups ? countGroups(groups, (row) => partners[row] >= 0) : Infinity;
  const hasFewRows = Math.min(effectiveSize(total('weight'), total('squares')), sharedGroups) < FEW_POSITIVES;
  const permutation = hasFewRows ? yield* macroPermutationP(cells, classes.length, meanOver) : undefined;
  return {
    ...verdictOf(interval, difference(base.macro, candidate.macro), permutation),
    permutation,
    identical: cells.every(([[ofOne, ofOther]]) => ofOne.join() === ofOther.join()) || undefined,
    ...macroDifference(base.macro, candidate.macro),
    dominance: null,
    leads: [],
    delong: null,
    intervals: { f1: interval, averagePrecision: null },
    classes: classes.map((label, i) => ({
      label,
      base: base.f1[i],
      candidate: candidate.f1[i],
      delta: (candidate.f1[i] ?? 0) - (base.f1[i] ?? 0),
    })),
  };
}
