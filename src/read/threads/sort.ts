import { bucketScores, sortBuckets, type Buckets } from '../../core/sort';
import type { Crew } from './crew';

/** Buckets in shared memory, and the count of those that some thread has taken. */
export interface SortOrder extends Buckets {
  readonly taken: Int32Array;
}

/** `sortedScores`, with the buckets shared out among the crew. A sorted list is the same whoever sorts it. */
export async function sortTogether(
  crew: Crew,
  ...input: [scores: Float64Array, classes: Uint8Array, wanted: number, sign: 1 | -1]
): Promise<Float64Array> {
  const buckets = bucketScores(...input, (length) => new Float64Array(new SharedArrayBuffer(length * 8)));
  const order = { ...buckets, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const helped = crew.askAll('sort', order);
  sortShare(order);
  if ((await helped).every((done) => done)) return buckets.values;
  // A helper that failed may have left a bucket half moved.
  return sortBuckets(bucketScores(...input));
}

export function sortShare(order: SortOrder): true {
  sortBuckets(order, () => Atomics.add(order.taken, 0, 1));
  return true;
}
