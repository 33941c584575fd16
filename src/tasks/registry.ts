import type { Plan, SampledColumns } from '../read/plan';
import type { ReadOptions } from '../shared/options';
import { multilabelTask } from './multilabel/task';
import { singleLabelTask } from './single-label/task';
import type { Predictions, Task } from './task';

/** Tasks are tried in this order. The last (binary or multiclass) accepts any file or throws what it lacks. */
const TASKS: readonly Task[] = [multilabelTask, singleLabelTask];

/** The plan of the first task that recognises the columns. */
export function detectTask(columns: SampledColumns, readOptions: ReadOptions): Plan<Predictions> {
  for (const task of TASKS) {
    const plan = task.detect(columns, readOptions);
    if (plan) return plan;
  }
  throw new Error('No task took the file');
}
