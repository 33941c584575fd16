import { sortedSides, type SortedSides } from '../core/sort';
import { numberArray } from '../read/builders';
import type { Sharing } from '../read/job';
import type { BinaryModel, Task } from '../read/task/task';
import type { Crew } from '../read/threads/crew';
import { mergeTogether } from '../read/threads/merge';
import { sortTogether } from '../read/threads/sort';
import type { Evaluation, Pause } from './evaluation';

/** Merging costs a search for each new row, so past this share of them a sort is quicker. */
const MOST_NEW_ROWS = 1 / 16;

/**
 * For each model of a large binary problem, its sorted levels: from those of the earlier revision if rows were only
 * added, or else with the crew's help. `undefined` leaves the sorting to the ranking itself.
 */
export async function presort(
  task: Task,
  { crew, pieceBytes }: Sharing,
  earlier: Evaluation | undefined,
  pause: Pause,
): Promise<SortedSides[] | undefined> {
  if (task.kind !== 'binary') return undefined;
  const { truth, models } = task;
  if (truth.length * 8 <= pieceBytes) return undefined;
  const sortAnew = ({ scores: { values, sign } }: BinaryModel): Promise<SortedSides> => {
    // Starting a helper pays only for millions of rows, but one that helped to read is there already.
    crew.hire(truth.length / pieceBytes);
    return sortTogether(crew, { scores: values, sides: truth, sign });
  };
  const sorted: SortedSides[] = [];
  for (const [index, model] of models.entries()) {
    await pause(index / models.length);
    sorted.push((earlier && (await extended(crew, earlier, index, truth, model))) ?? (await sortAnew(model)));
  }
  return sorted;
}

/** It compares the rows themselves, since an appended row can change how all the others are read. */
async function extended(
  crew: Crew,
  earlier: Evaluation,
  index: number,
  truth: Uint8Array,
  { scores }: BinaryModel,
): Promise<SortedSides | undefined> {
  const { task } = earlier.dataset;
  if (task.kind !== 'binary' || index >= task.models.length) return undefined;
  const old = task.models[index].scores;
  const rows = task.truth.length;
  if (old.sign !== scores.sign || truth.length - rows > rows * MOST_NEW_ROWS) return undefined;
  if (!startsWith(truth, task.truth) || !startsWith(scores.values, old.values)) return undefined;
  const { negatives, positives } = earlier.binaryOf(undefined).models[index].ranking;
  const added = sortedSides({ scores: scores.values.subarray(rows), sides: truth.subarray(rows), sign: scores.sign });
  const merged = async (many: Float64Array, few: Float64Array) => {
    const into = numberArray(many.length + few.length);
    await mergeTogether(crew, { many, few, into });
    return into;
  };
  return [await merged(negatives.levels, added[0]), await merged(positives.levels, added[1])];
}

function startsWith(all: ArrayBufferView, start: ArrayBufferView): boolean {
  const bytesOf = ({ buffer, byteOffset }: ArrayBufferView) => Buffer.from(buffer, byteOffset, start.byteLength);
  return all.byteLength >= start.byteLength && bytesOf(all).equals(bytesOf(start));
}
