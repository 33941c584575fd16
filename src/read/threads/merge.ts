import { firstAtLeast, mergeSorted } from '../../core/sort';
import { Crew } from './crew';

/** The arguments of `mergeSorted`. */
export interface MergeOrder {
  readonly many: Float64Array;
  readonly few: Float64Array;
  readonly into: Float64Array;
}

const PART = 1 << 20;

/**
 * `mergeSorted` in parts, which the crew shares if the long arrays are in shared memory. Most of its time is the first
 * touch of new memory, which threads can make side by side. With nothing in `few` it is a copy, of values in any order.
 */
export async function mergeTogether(crew: Crew, { many, few, into }: MergeOrder, part = PART): Promise<void> {
  const count = Math.max(1, Math.ceil(many.length / part));
  const fewBefore = (index: number) =>
    index === 0 ? 0 : index === count ? few.length : firstAtLeast(few, many[index * part]);
  const order = (index: number): MergeOrder => {
    const own = many.subarray(index * part, (index + 1) * part);
    const added = few.slice(fewBefore(index), fewBefore(index + 1));
    const start = index * part + fewBefore(index);
    return { many: own, few: added, into: into.subarray(start, start + own.length + added.length) };
  };
  const doHere = (index: number) => Promise.resolve(mergePart(order(index)));
  const team = [many, into].every(({ buffer }) => buffer instanceof SharedArrayBuffer) ? crew : new Crew(1);
  let due = 0;
  for await (const done of team.inOrder({ kind: 'merge', count, order, doHere })) {
    if (!done) await doHere(due);
    due++;
  }
}

export function mergePart({ many, few, into }: MergeOrder): true {
  mergeSorted(many, few, into);
  return true;
}
