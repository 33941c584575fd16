import { recentValues } from '../../core/memoize';
import type { RowItems } from '../../shared/rows';
import type { ItemData } from '../items/evaluation';
import type { MatchedItems } from '../items/matched';
import type { PredictedBoxes, TrueBoxes } from './boxes';
import { boxRanker } from './coco';
import { matchBoxes, overlapsOf, USUAL_IOU } from './match';

/** Each row is an image. */
export interface DetectionData extends ItemData {
  readonly imageIds: readonly string[];
  readonly implied: number;
  /** By image, a number that is equal for equal true boxes. */
  readonly truthHashes: Int32Array;
  readonly truth: TrueBoxes;
  readonly frames: readonly RowItems['frame'][];
  /** By model. */
  readonly detectors: readonly Detector[];
}

/** One model's boxes, and how they match the true ones. */
export interface Detector {
  readonly predicted: PredictedBoxes;
  matchedAt(iou: number): MatchedItems;
  readonly rankedOf: ReturnType<typeof boxRanker>;
}

export type DetectorData = DetectionData & Detector;

/** Matches the boxes. The overlaps are kept, so another IoU needs no file. */
export function detectorOf(truth: TrueBoxes, predicted: PredictedBoxes, classes: number): Detector {
  const usual = overlapsOf(truth, predicted, USUAL_IOU);
  const recent = recentValues<MatchedItems>(2);
  return {
    predicted,
    matchedAt: (iou) =>
      recent(String(iou), () =>
        matchBoxes(truth, predicted, iou < USUAL_IOU ? overlapsOf(truth, predicted, iou) : usual, iou),
      ),
    rankedOf: boxRanker(truth, predicted, usual, classes),
  };
}
