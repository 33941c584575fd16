import { countBuckets, fillBuckets, placeBuckets, TABLE_LENGTH, type Unsorted } from '../../core/buckets';
import { sortBuckets } from '../../core/interpolation';
import { sidesOf, sortedSides, type SortedSides } from '../../core/sort';
import type { Crew } from './crew';

/** One step of a sort in shared memory. */
type Step =
  | { readonly step: 'count'; readonly stretches: readonly Stretch[] }
  | { readonly step: 'fill'; readonly stretches: readonly Stretch[]; readonly values: Float64Array }
  | { readonly step: 'sort'; readonly ends: Int32Array; readonly values: Float64Array };

interface Stretch extends Unsorted {
  readonly table: Int32Array;
}

/** `taken` counts the stretches or buckets that some thread has taken. */
export type SortOrder = Step & { readonly taken: Int32Array };

/** `sortedSides`, with each step shared out among the crew. They are the same whoever sorts them. */
export async function sortTogether(crew: Crew, unsorted: Unsorted): Promise<SortedSides> {
  return (crew.size > 0 ? await sortShared(crew, unsorted) : undefined) ?? sortedSides(unsorted);
}

/** A helper that failed may have left its part half done, and then nothing is returned. */
async function sortShared(crew: Crew, unsorted: Unsorted): Promise<SortedSides | undefined> {
  const succeeds = async (step: Step) => {
    const order = { ...step, taken: new Int32Array(new SharedArrayBuffer(4)) };
    const helped = crew.askAll('sort', order);
    sortShare(order);
    return (await helped).every((done) => done);
  };
  const stretches = stretchesOf(unsorted, crew.size + 1);
  if (!(await succeeds({ step: 'count', stretches }))) return undefined;
  const tables = stretches.map(({ table }) => table);
  const buckets = placeBuckets(tables, unsorted.sign);
  const values = new Float64Array(new SharedArrayBuffer(buckets.sideEnds[1] * 8));
  if (!(await succeeds({ step: 'fill', stretches, values }))) return undefined;
  return (await succeeds({ step: 'sort', ends: buckets.ends, values })) ? sidesOf(values, buckets) : undefined;
}

/** Copies the sides, and the scores unless they are shared already, as a large file's columns are. */
function stretchesOf({ scores, sides, sign }: Unsorted, count: number): Stretch[] {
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

export function sortShare(order: SortOrder): true {
  const take = () => Atomics.add(order.taken, 0, 1);
  if (order.step === 'sort') {
    sortBuckets(order.values, order.ends, take);
    return true;
  }
  for (let stretch; (stretch = order.stretches.at(take()));) {
    if (order.step === 'count') countBuckets(stretch, stretch.table);
    else fillBuckets(stretch, stretch.table, order.values);
  }
  return true;
}
