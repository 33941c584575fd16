import type { SortedSides } from '../core/sort';
import type { Sharing } from '../read/job';
import type { BinaryModel, Task } from '../read/task/task';
import { sortTogether } from '../read/threads/sort';
import type { Pause } from './evaluation';

/** Sorts each model of a large binary problem with the crew's help. `undefined` leaves the sorting to the ranking. */
export async function presort(
  task: Task,
  { crew, pieceBytes }: Sharing,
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
    sorted.push(await sortAnew(model));
  }
  return sorted;
}
