import { countBuckets, fillBuckets, placeBuckets, TABLE_LENGTH, type Unsorted } from '../../core/buckets';
import { sortBuckets } from '../../core/interpolation';
import { sortedSides, splitBySide, type SortedSides } from '../../core/sort';
import type { HelperJob, WorkerPool } from './worker-pool';

/** One step of a sort in shared memory. */
type Step =
  | { readonly step: 'count'; readonly ranges: readonly RowRange[] }
  | { readonly step: 'fill'; readonly ranges: readonly RowRange[]; readonly values: Float64Array }
  | { readonly step: 'sort'; readonly ends: Int32Array; readonly values: Float64Array };

interface RowRange extends Unsorted {
  readonly table: Int32Array;
}

/** `taken` counts the row ranges or buckets that some thread has taken. */
export type SortRequest = Step & { readonly taken: Int32Array };

/** Like `sortedSides`, with the same result, but the worker pool shares each step. */
export async function sortInParallel(pool: WorkerPool, unsorted: Unsorted): Promise<SortedSides> {
  return (pool.size > 0 ? await sortShared(pool, unsorted) : undefined) ?? sortedSides(unsorted);
}

/** Returns `undefined` if a helper thread failed, because it may have left its part half done. */
async function sortShared(pool: WorkerPool, unsorted: Unsorted): Promise<SortedSides | undefined> {
  const succeeds = async (step: Step) => {
    const request = { ...step, taken: new Int32Array(new SharedArrayBuffer(4)) };
    const helped = pool.requestFromAll(SORT_STEP, request);
    runSortStep(request);
    return (await helped).every((done) => done);
  };
  const ranges = rowRangesOf(unsorted, pool.size + 1);
  if (!(await succeeds({ step: 'count', ranges }))) return undefined;
  const tables = ranges.map(({ table }) => table);
  const buckets = placeBuckets(tables, unsorted.sign);
  const values = new Float64Array(new SharedArrayBuffer(buckets.sideEnds[1] * 8));
  if (!(await succeeds({ step: 'fill', ranges, values }))) return undefined;
  return (await succeeds({ step: 'sort', ends: buckets.ends, values })) ? splitBySide(values, buckets) : undefined;
}

/** Copies the sides, and the scores unless they are shared already, as a large file's columns are. */
function rowRangesOf({ scores, sides, sign }: Unsorted, count: number): RowRange[] {
  const shared = scores.buffer instanceof SharedArrayBuffer ? scores : new Float64Array(sharedCopy(scores));
  const sharedSides = new Uint8Array(sharedCopy(sides));
  const length = Math.ceil(scores.length / count);
  return Array.from({ length: count }, (_, index) => ({
    scores: shared.subarray(index * length, (index + 1) * length),
    sides: sharedSides.subarray(index * length, (index + 1) * length),
    sign,
    table: new Int32Array(new SharedArrayBuffer(TABLE_LENGTH * 4)),
  }));
}

function sharedCopy({ buffer, byteOffset, byteLength }: ArrayBufferView): SharedArrayBuffer {
  const copy = new SharedArrayBuffer(byteLength);
  new Uint8Array(copy).set(new Uint8Array(buffer, byteOffset, byteLength));
  return copy;
}

export const SORT_STEP: HelperJob<SortRequest, true> = { name: 'sort', run: runSortStep };

function runSortStep(request: SortRequest): true {
  const take = () => Atomics.add(request.taken, 0, 1);
  if (request.step === 'sort') {
    sortBuckets(request.values, request.ends, take);
    return true;
  }
  for (let range; (range = request.ranges.at(take()));) {
    if (request.step === 'count') countBuckets(range, range.table);
    else fillBuckets(range, range.table, request.values);
  }
  return true;
}
