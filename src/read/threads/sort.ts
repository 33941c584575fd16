import { bucketScores, sortBuckets, type Buckets, type Unsorted } from '../../core/sort';
import type { Crew } from './crew';

/** Buckets in shared memory, and the count of those that some thread has taken. */
export interface SortOrder extends Buckets {
  readonly taken: Int32Array;
}

/** Each class's `sortedScores`, with the buckets shared out among the crew. They are the same whoever sorts them. */
export async function sortTogether(crew: Crew, unsorted: Unsorted): Promise<Float64Array[]> {
  const { values, classEnds } = (crew.size > 0 ? await sortShared(crew, unsorted) : undefined) ?? sortAlone(unsorted);
  return classEnds.map((end, index) => values.subarray(index > 0 ? classEnds[index - 1] : 0, end));
}

/** A helper that failed may have left a bucket half moved, and then nothing is returned. */
async function sortShared(crew: Crew, unsorted: Unsorted): Promise<Buckets | undefined> {
  const buckets = bucketScores(unsorted, (length) => new Float64Array(new SharedArrayBuffer(length * 8)));
  const order = { ...buckets, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const helped = crew.askAll('sort', order);
  sortShare(order);
  return (await helped).every((done) => done) ? buckets : undefined;
}

function sortAlone(unsorted: Unsorted): Buckets {
  const buckets = bucketScores(unsorted);
  sortBuckets(buckets);
  return buckets;
}

export function sortShare(order: SortOrder): true {
  sortBuckets(order, () => Atomics.add(order.taken, 0, 1));
  return true;
}
