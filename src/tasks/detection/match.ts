import { BOX_ERRORS } from '../../shared/item-outcomes';
import { InputError } from '../../shared/problem';
import { countText } from '../../shared/text';
import { IGNORED, RIGHT, type MatchedItems } from '../items/matched';
import { iouOf, isChecked, type PredictedBoxes, type TrueBoxes } from './boxes';
import { FEW_BOXES, touchingBoxes } from './nearby';

// Matching predicted boxes with true ones, as pycocotools does.

export const USUAL_IOU = 0.5;
const LOOSE_IOU = 0.1;
const MAX_COMPARISONS = 2e9;
const MAX_OVERLAPS = 10_000_000;

export interface Overlaps {
  /** The predictions that overlap a true box of their class enough. Entry i has the pairs from `firsts[i]` up to `firsts[i + 1]`. */
  readonly boxes: Int32Array;
  readonly firsts: Int32Array;
  readonly actuals: Int32Array;
  readonly ious: Float64Array;
  /** By prediction, its highest IoU with a true box of its class, and with one of another class. Ignored boxes do not count. */
  readonly withOwn: Float64Array;
  readonly withOther: Float64Array;
}

/** Compares each prediction with the true boxes of its image, and keeps the pairs of one class with an IoU of `least` or more. */
export function overlapsOf(truth: TrueBoxes, predicted: PredictedBoxes, least: number): Overlaps {
  const countIn = (image: number) => truth.firsts[image + 1] - truth.firsts[image];
  if (predicted.images.reduce((sum, image) => sum + countIn(image), 0) > MAX_COMPARISONS)
    throw tooDense(MAX_COMPARISONS, 'share an image');
  const [boxes, firsts, actuals, ious]: number[][] = [[], [0], [], []];
  const [withOwn, withOther] = [0, 1].map(() => new Float64Array(predicted.scores.length));
  const touching = touchingBoxes(truth, predicted);
  for (let box = 0; box < withOwn.length; box++) {
    const image = predicted.images[box];
    const near = countIn(image) > FEW_BOXES ? touching(box) : undefined;
    for (let at = 0, count = near?.length ?? countIn(image); at < count; at++) {
      const actual = near ? near[at] : truth.firsts[image] + at;
      const isCrowd = truth.crowds[actual] === 1;
      const iou = iouOf(predicted.places, 4 * box, truth.places, 4 * actual, isCrowd);
      if (iou === 0) continue;
      const isOwn = truth.labels[actual] === predicted.labels[box];
      const highest = isOwn ? withOwn : withOther;
      if (!truth.ignored[actual] && iou > highest[box]) highest[box] = iou;
      if (!isOwn || !(iou >= least)) continue;
      actuals.push(actual);
      ious.push(iou);
    }
    if (actuals.length === firsts[boxes.length]) continue;
    if (actuals.length > MAX_OVERLAPS) throw tooDense(MAX_OVERLAPS, 'overlap');
    boxes.push(box);
    firsts.push(actuals.length);
  }
  return {
    boxes: Int32Array.from(boxes),
    firsts: Int32Array.from(firsts),
    actuals: Int32Array.from(actuals),
    ious: Float64Array.from(ious),
    withOwn,
    withOther,
  };
}

function tooDense(limit: number, verb: string): InputError {
  return new InputError(
    'over-limit',
    `More than the limit of ${countText(limit)} pairs of a true and a predicted box ${verb}; save fewer detections, or cut the images into tiles.`,
  );
}

/**
 * By entry of `overlaps.boxes`, the true box that it takes, or -1. Each takes the free box with the highest IoU, the last
 * one in a tie, and an ignored one only if there is no other. One that is `reusable` can be taken many times.
 */
export function matchAt(
  { boxes, firsts, actuals, ious }: Overlaps,
  iou: number,
  reusable: Uint8Array,
  ignored: Uint8Array,
): Int32Array {
  const least = Math.min(iou, 1 - 1e-10);
  const taken = new Uint8Array(reusable.length);
  const matches = new Int32Array(boxes.length);
  for (let entry = 0; entry < matches.length; entry++) {
    let best = -1;
    for (let pair = firsts[entry]; pair < firsts[entry + 1]; pair++) {
      if (ious[pair] < least || taken[actuals[pair]] === 1) continue;
      const lead = best < 0 ? 1 : ignored[actuals[best]] - ignored[actuals[pair]];
      if (lead > 0 || (lead === 0 && ious[pair] >= ious[best])) best = pair;
    }
    matches[entry] = best < 0 ? -1 : actuals[best];
    if (best >= 0) taken[actuals[best]] = 1 - reusable[actuals[best]];
  }
  return matches;
}

/** The outcomes, in the order of `BOX_ERRORS`. */
const [DUPLICATE, WRONG_CLASS, LOOSE, BACKGROUND] = [1, 2, 3, 4];

/** What becomes of every box at one IoU. A lower score never takes a box from a higher one, so this holds at any threshold. */
export function matchBoxes(truth: TrueBoxes, predicted: PredictedBoxes, overlaps: Overlaps, iou: number): MatchedItems {
  const { withOwn, withOther, boxes } = overlaps;
  const least = Math.min(iou, 1 - 1e-10);
  const outcomes = new Uint8Array(withOwn.length).map((_, box) =>
    !isChecked(truth, predicted, box)
      ? IGNORED
      : withOwn[box] >= least
        ? DUPLICATE
        : withOther[box] >= least
          ? WRONG_CLASS
          : withOwn[box] >= LOOSE_IOU
            ? LOOSE
            : BACKGROUND,
  );
  const foundAt = new Float64Array(truth.labels.length).fill(NaN);
  const sizes = predicted.sizes?.slice();
  matchAt(overlaps, iou, truth.ignored, truth.ignored).forEach((actual, entry) => {
    if (actual < 0) return;
    const box = boxes[entry];
    outcomes[box] = truth.ignored[actual] ? IGNORED : RIGHT;
    if (!truth.ignored[actual]) foundAt[actual] = predicted.scores[box];
    if (sizes && truth.sizes) sizes[box] = truth.sizes[actual];
  });
  return { predicted: { ...predicted, outcomes, sizes }, truth: { ...truth, foundAt }, errorKinds: BOX_ERRORS };
}
