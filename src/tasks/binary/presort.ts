import type { SortedSides } from '../../core/sort';
import { sortInParallel } from '../../read/threads/sort';
import type { EvaluationContext } from '../task';
import type { BinaryData } from './data';

/** Sorts the scores of a large file on the worker pool. For a small file, each model sorts its own scores later. */
export async function presort(
  { truth, models }: BinaryData,
  { parallelism, pause }: EvaluationContext,
): Promise<SortedSides[]> {
  const sorted: SortedSides[] = [];
  if (!parallelism) return sorted;
  const { pool, chunkBytes } = parallelism;
  // A thread that helped to read the file is worth using for long columns with millions of scores between them.
  if (truth.length * 8 <= chunkBytes || truth.length * models.length < chunkBytes) return sorted;
  // Starting a thread is worth it only for millions of rows.

  pool.spawn(truth.length / chunkBytes);
  for (const [index, { scores }] of models.entries()) {
    await pause(index / models.length);
    sorted.push(await sortInParallel(pool, { scores: scores.values, sides: truth, sign: scores.sign }));
  }
  return sorted;
}
