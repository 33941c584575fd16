import Flatbush from 'flatbush';
import { recentValues } from '../../core/memoize';
import type { PredictedBoxes, TrueBoxes } from './boxes';

/** With up to this many true boxes in an image, trying each is quicker than an index. */
export const FEW_BOXES = 200;

/** Returns a function that gives the true boxes that a prediction touches, ascending. Call it image by image. */
export function touchingBoxes(truth: TrueBoxes, { images, places }: PredictedBoxes): (box: number) => Int32Array {
  const indices = recentValues<Flatbush>(1);
  return (box) => {
    const [from, to] = [truth.firsts[images[box]], truth.firsts[images[box] + 1]];
    const index = indices(String(from), () => {
      const made = new Flatbush(to - from);
      for (let actual = from; actual < to; actual++) made.add(...cornersOf(truth.places, actual));
      made.finish();
      return made;
    });
    return Int32Array.from(index.search(...cornersOf(places, box)), (found) => from + found).sort();
  };
}

function cornersOf(places: Float64Array, box: number): [number, number, number, number] {
  const [left, top, width, height] = places.subarray(4 * box, 4 * box + 4);
  return [left, top, left + width, top + height];
}
