import { sumOf, type Metric } from '../../core/counts';
import { memoize } from '../../core/memoize';
import { orderedBy } from '../../core/order';
import { gather, rowsAmong, rowsWhere } from '../../core/partition';
import type { CocoFigures } from '../../shared/result';
import type { ItemScope } from '../slices';
import { isChecked, SIZE_BOUNDS, type BoxList, type PredictedBoxes, type TrueBoxes } from './boxes';
import { matchAt, type Overlaps } from './match';

// The figures of pycocotools, with a whole number of copies of each image so that images can be left out or resampled.

/** These are rounded exactly as NumPy's `linspace` rounds them. */
const IOU_STEPS = Array.from({ length: 10 }, (_, step) => (step === 9 ? 0.95 : step * ((0.95 - 0.5) / 9) + 0.5));
const RECALL_STEPS = Float64Array.from({ length: 101 }, (_, step) => step * 0.01);
const STEPS = IOU_STEPS.length;
const ALL_STEPS = 2 ** STEPS - 1;
export const MAX_DETECTIONS = 100;

/** The detections that count for one range of sizes, by class and then by falling score. */
export interface RankedBoxes {
  /** Class c has the detections from `firsts[c]` up to `firsts[c + 1]`. */
  readonly firsts: Int32Array;
  readonly images: Int32Array;
  readonly scores: Float64Array;
  /** Each one's place among those of its image and class, from 0. */
  readonly ranks: Int32Array;
  /** A bit for each step of IoU. Where neither is set, the detection is ignored. */
  readonly right: Int32Array;
  readonly wrong: Int32Array;
  /** The true boxes that count. */
  readonly truth: Pick<BoxList, 'images' | 'labels'>;
}

/** Returns the detections for a size, or for all sizes; `undefined` for a size if the boxes have none. */
export function boxRanker(
  truth: TrueBoxes,
  predicted: PredictedBoxes,
  overlaps: Overlaps,
  classes: number,
  isCapped = true,
): (size?: number) => RankedBoxes | undefined {
  const { images, labels } = predicted;
  const ranks = new Int32Array(images.length);
  for (let box = 1; box < ranks.length; box++)
    if (images[box] === images[box - 1] && labels[box] === labels[box - 1]) ranks[box] = ranks[box - 1] + 1;
  const { order, firsts } = orderedBy(
    rowsAmong(
      predicted.byClass,
      (box) => !isCapped || (truth.checked ? !predicted.overLvisCap[box] : ranks[box] < MAX_DETECTIONS),
    ),
    labels,
    classes,
  );
  const shared = {
    firsts,
    images: gather(images, order, Int32Array),
    scores: gather(predicted.scores, order, Float64Array),
    ranks: gather(ranks, order, Int32Array),
  };

  const rank = memoize((size: number): RankedBoxes => {
    const [least, most] = size < 0 ? [0, SIZE_BOUNDS[3]] : SIZE_BOUNDS.slice(size);
    const ignored = truth.ignored.map((isIgnored, box) => isIgnored || Number(isOutside(truth, box, least, most)));
    const right = new Int32Array(images.length);
    const wrong = wrongUnlessMatched(truth, predicted, least, most);
    for (const [step, iou] of IOU_STEPS.entries())
      markMatches(overlaps.boxes, matchAt(overlaps, iou, truth.ignored, ignored), 1 << step, ignored, { right, wrong });
    const counted = rowsWhere(ignored.length, (box) => !ignored[box]);
    return {
      ...shared,
      right: gather(right, order, Int32Array),
      wrong: gather(wrong, order, Int32Array),
      truth: { images: gather(truth.images, counted, Int32Array), labels: gather(truth.labels, counted, Int32Array) },
    };
  });
  return (size) => (size === undefined || truth.areas ? rank(size ?? -1) : undefined);
}

function isOutside({ areas }: BoxList, box: number, least: number, most: number): boolean {
  return areas !== undefined && (areas[box] < least || areas[box] > most);
}

/** By detection, the steps of IoU at which it is wrong if it matches nothing: all or none. */
function wrongUnlessMatched(truth: TrueBoxes, predicted: PredictedBoxes, least: number, most: number): Int32Array {
  const wrong = new Int32Array(predicted.images.length);
  for (let box = 0; box < wrong.length; box++)
    if (!isOutside(predicted, box, least, most) && isChecked(truth, predicted, box)) wrong[box] = ALL_STEPS;
  return wrong;
}

/** At the step of this bit, a detection with a match is not wrong, and is right unless the true box is ignored. */
function markMatches(
  boxes: Int32Array,
  matches: Int32Array,
  bit: number,
  ignored: Uint8Array,
  { right, wrong }: Pick<RankedBoxes, 'right' | 'wrong'>,
): void {
  for (let entry = 0; entry < matches.length; entry++) {
    if (matches[entry] < 0) continue;
    wrong[boxes[entry]] &= ~bit;
    if (!ignored[matches[entry]]) right[boxes[entry]] |= bit;
  }
}

/** For each class and then each step of IoU, the mean over the steps of recall of the best precision from there on. NaN for a class without true boxes. */
export function averagePrecisions(ranked: RankedBoxes, weights: Float64Array): Float64Array {
  const totals = trueTotals(ranked, weights);
  const values = new Float64Array(STEPS * totals.length).fill(NaN);
  const best = new Float64Array(STEPS * RECALL_STEPS.length);
  totals.forEach((total, label) => {
    if (total === 0) return;
    bestPrecisions(ranked, weights, label, total, best.fill(0));
    for (let step = 0; step < STEPS; step++) {
      let sum = 0;
      for (let at = RECALL_STEPS.length - 1, highest = 0; at >= 0; at--)
        sum += highest = Math.max(highest, best[step * RECALL_STEPS.length + at]);
      values[STEPS * label + step] = sum / RECALL_STEPS.length;
    }
  });
  return values;
}

/** Writes, for each step of IoU and of recall, the best precision among the points whose recall is in that step. */
function bestPrecisions(
  { firsts, images, scores, right, wrong }: RankedBoxes,
  weights: Float64Array,
  label: number,
  total: number,
  best: Float64Array,
): void {
  const [tp, fp, reached] = [new Float64Array(STEPS), new Float64Array(STEPS), new Int32Array(STEPS)];
  // Most detections are wrong at every step, and need only this one sum.
  let alwaysWrong = 0;
  for (let first = firsts[label], end = first; first < firsts[label + 1]; first = end) {
    do end++;
    while (end < firsts[label + 1] && images[end] === images[first] && scores[end] === scores[first]);
    // Ties keep the order of the images, so each copy of an image has all of its tied detections before the next copy's.
    const copies = end - first > 1 ? weights[images[first]] : 1;
    const weight = end - first > 1 ? 1 : weights[images[first]];
    for (let copy = 0; copy < copies; copy++)
      for (let at = first; at < end; at++)
        if (wrong[at] === ALL_STEPS) alwaysWrong += weight;
        else if (weight > 0 && (right[at] | wrong[at]) !== 0)
          for (let step = 0; step < STEPS; step++) {
            fp[step] += weight * ((wrong[at] >> step) & 1);
            if (((right[at] >> step) & 1) === 0) continue;
            const found = (tp[step] += weight);
            while (reached[step] < 100 && RECALL_STEPS[reached[step] + 1] <= found / total) reached[step]++;
            const slot = step * RECALL_STEPS.length + reached[step];
            best[slot] = Math.max(best[slot], found / (found + fp[step] + alwaysWrong));
          }
  }
}

/** By class, the mean recall over the steps of IoU, with at most this many detections for each image. */
function averageRecalls(ranked: RankedBoxes, weights: Float64Array, most: number): Float64Array {
  const { firsts, images, ranks, right } = ranked;
  return trueTotals(ranked, weights).map((total, label) => {
    let found = 0;
    for (let at = firsts[label]; at < firsts[label + 1]; at++)
      for (let bits = right[at]; bits > 0 && ranks[at] < most; bits &= bits - 1) found += weights[images[at]];
    return found / STEPS / total;
  });
}

function trueTotals({ firsts, truth: { images, labels } }: RankedBoxes, weights: Float64Array): Float64Array {
  const totals = new Float64Array(firsts.length - 1);
  for (let box = 0; box < labels.length; box++) totals[labels[box]] += weights[images[box]];
  return totals;
}

/** The mean of the values that are defined, for one class or all. Each class has `stride` values. */
export function meanOver(values: Float64Array | undefined, label: number | undefined, stride = STEPS): Metric {
  const ofLabel = (label === undefined ? values : values?.subarray(stride * label, stride * (label + 1)))?.filter(
    (value) => !Number.isNaN(value),
  );
  return ofLabel?.length ? sumOf(ofLabel) / ofLabel.length : null;
}

/** The twelve figures, and each class's AP. Within a scope, they are those of its class or its size. */
export function cocoFigures(rankedOf: ReturnType<typeof boxRanker>, weights: Float64Array, { label, size }: ItemScope) {
  const ofSize = (wantedSize: number | undefined) => {
    const ranked = (size ?? wantedSize) === wantedSize ? rankedOf(wantedSize) : undefined;
    const precisions = ranked && averagePrecisions(ranked, weights);
    const arAt = (most = Infinity) => meanOver(ranked && averageRecalls(ranked, weights, most), label, 1);
    return { precisions, ap: meanOver(precisions, label), arAt };
  };
  const [all, small, medium, large] = [size, 0, 1, 2].map(ofSize);
  const apAt = (step: number) =>
    meanOver(
      all.precisions?.filter((_, index) => index % STEPS === step),
      label,
      1,
    );
  const figures: CocoFigures = {
    ap: all.ap,
    ap50: apAt(0),
    ap75: apAt(5),
    apSmall: small.ap,
    apMedium: medium.ap,
    apLarge: large.ap,
    ar1: all.arAt(1),
    ar10: all.arAt(10),
    ar100: all.arAt(),
    arSmall: small.arAt(),
    arMedium: medium.arAt(),
    arLarge: large.arAt(),
  };
  return { figures, apOfClass: (classIndex: number) => meanOver(all.precisions, classIndex) };
}
