import { fBeta, ratesOf, ratio } from '../../core/counts';
import { areasOf } from '../../core/curve';
import { groupsOfRows } from '../../core/groups';
import { f1Interval, rateIntervals } from '../../core/intervals';
import { gather } from '../../core/partition';
import { countsAt, sortScores, type SortedScores } from '../../core/sorted-scores';
import { weightingOf } from '../../dataset/weights';
import { withoutUnknown } from '../../shared/estimates';
import type { BinarySlice } from '../../shared/result';
import { judgeSlices, type Slicing } from '../slices';
import type { Threshold } from '../threshold';
import { unknownCells } from './all-rows';
import { LABELS_THRESHOLD } from './data';
import type { ScoredModel } from './scored-model';
import { Uncertainty } from './uncertainty';

export interface BinarySlices {
  sorted(): SortedScores[];
  /** The worst first. */
  at(threshold: Threshold | undefined): BinarySlice[];
}

/** A slice this small is sorted again each time, because keeping tens of thousands would take much memory. */
const FEW_ROWS = 50;

/** Sorts each slice's scores once, so that moving the threshold is quick. */
export function binarySlices(whole: ScoredModel, slicing: Slicing): BinarySlices {
  const kept = slicing.rows.map((rows, slice) =>
    rows.length > FEW_ROWS ? sortSlice(whole, slicing, slice) : undefined,
  );
  const sliceAt = (slice: number) => kept[slice] ?? sortSlice(whole, slicing, slice);
  const at = (threshold: Threshold | undefined) => {
    const overall = whole.unknownCells(threshold) ? null : fBeta(whole.counts(threshold), 1);
    const value = threshold?.value ?? LABELS_THRESHOLD;
    return judgeSlices(slicing, overall, whole.context.weighting, (rows, alpha, slice) => {
      const { uncertainty, areas, areaInterval, labelling, plain } = sliceAt(slice);
      const counts = countsAt(uncertainty.sorted, value);
      const { precision, recall, f1, specificity, npv } = ratesOf(counts);
      const prevalence = ratio(counts.tp + counts.fn, counts.tp + counts.fn + counts.fp + counts.tn);
      const shares = uncertainty.sharesAt(value);
      const intervals = {
        ...rateIntervals(shares()),
        averagePrecision: areaInterval,
        prevalence: shares()(['tp', 'fn'], ['fp', 'tn']),
      };
      const numbers = { ...counts, precision, recall, f1, specificity, npv, prevalence, ...areas, intervals };
      const plainCounts = plain && countsAt(plain, value);
      const ofLabelled = labelling &&
        plainCounts && { rows: labelling.countOf(rows), ...plainCounts, ...ratesOf(plainCounts) };
      const known = ofLabelled
        ? {
            ...withoutUnknown(numbers, unknownCells(labelling, whole.model, value)),
            estimated: true as const,
            labelledRows: ofLabelled,
          }
        : numbers;
      // The sample size counts only positives. Without any, a single false positive makes F1 0, which means nothing.
      const interval = known.f1 === null ? null : f1Interval(shares(alpha));
      return { numbers: known, value: known.f1, size: uncertainty.positives(), interval };
    });
  };
  return { sorted: () => kept.map((_, slice) => sliceAt(slice).uncertainty.sorted), at };
}

/** The slices of a model's decisions, with the areas that its scores have in each. */
export function decidedSlices(decided: ScoredModel, slicing: Slicing, ofScores: readonly BinarySlice[]): BinarySlice[] {
  const byValue = new Map(ofScores.map((slice) => [slice.value, slice]));
  return binarySlices(decided, slicing)
    .at(undefined)
    .map((slice) => {
      const { averagePrecision, rocAuc, intervals } = byValue.get(slice.value) ?? slice;
      return {
        ...slice,
        averagePrecision,
        rocAuc,
        intervals: { ...slice.intervals, averagePrecision: intervals.averagePrecision },
      };
    });
}

const NO_SIDES = new Uint8Array(0);
const NO_VALUES = new Float64Array(0);

function sortSlice({ truth, model, context, hasScores }: ScoredModel, slicing: Slicing, slice: number) {
  const [rows, unlabelled] = [slicing.rows[slice], slicing.unlabelled?.[slice]];
  // Without its own unlabelled rows, a slice keeps the weights of the whole file.
  const ofSlice = unlabelled && context.labelling?.within({ labelled: rows, unlabelled });
  const labelling = ofSlice ?? context.labelling;
  const given = labelling ? labelling.source.given : context.weighting;
  const sides = gather(truth, rows, Uint8Array);
  const scores = { ...model.scores, values: gather(model.scores.values, rows, Float64Array) };
  const sampling = {
    weighting: ofSlice?.isEstimate
      ? ofSlice.weightsOfLabelled()
      : weightingOf(ofSlice ? given : context.weighting, rows),
    groups: context.groups && groupsOfRows(context.groups, rows),
  };
  const sorted = sortScores(sides, scores, sampling.weighting?.values);
  const { averagePrecision = null, rocAuc = null } = hasScores ? areasOf(sorted) : {};
  // There may be tens of thousands of slices, and only groups and weights need a slice's own rows.
  const uncertainty =
    sampling.groups || sampling.weighting
      ? new Uncertainty(sides, scores, sorted, sampling)
      : new Uncertainty(NO_SIDES, { ...scores, values: NO_VALUES }, sorted, sampling);
  const areaInterval = uncertainty.areaIntervals({ averagePrecision, rocAuc: null }).averagePrecision;
  const plain = labelling?.isEstimate ? sortScores(sides, scores, weightingOf(given, rows)?.values) : undefined;
  return { labelling, plain, uncertainty, areas: { averagePrecision, rocAuc }, areaInterval };
}
