import { recentValues } from '../../core/memoize';
import type { RowItems } from '../../shared/rows';
import type { ItemData } from '../items/evaluation';
import type { MatchedItems } from '../items/matched';
import type { PredictedBoxes, TrueBoxes } from './boxes';
import { boxRanker } from './coco';
import { matchBoxes, overlapsOf, USUAL_IOU } from './match';

/** Each row is an image. There is one model. */
export interface DetectionData extends ItemData {
  readonly imageIds: readonly string[];
  readonly implied: number;
  /** By image, a number that is equal for equal true boxes. */
  readonly truthHashes: Int32Array;
  readonly truth: TrueBoxes;
  readonly predicted: PredictedBoxes;
  readonly frames: readonly RowItems['frame'][];
  matchedAt(iou: number): MatchedItems;
  readonly rankedOf: ReturnType<typeof boxRanker>;
}

/** Matches the boxes. The overlaps are kept, so another IoU needs no file. */
export function matchers(
  truth: TrueBoxes,
  predicted: PredictedBoxes,
  classes: number,
): Pick<DetectionData, 'matchedAt' | 'rankedOf'> {
  const usual = overlapsOf(truth, predicted, USUAL_IOU);
  const recent = recentValues<MatchedItems>(2);
  return {
    matchedAt: (iou) =>
      recent(String(iou), () =>
        matchBoxes(truth, predicted, iou < USUAL_IOU ? overlapsOf(truth, predicted, iou) : usual, iou),
      ),
    rankedOf: boxRanker(truth, predicted, usual, classes),
  };
}
