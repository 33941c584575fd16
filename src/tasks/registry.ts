import type { Plan, SampledColumns } from '../read/plan';
import type { ReadOptions } from '../shared/options';
import { multilabelTask } from './multilabel/task';
import { singleLabelTask } from './single-label/task';
import type { Predictions, Task } from './task';

/** In the order in which they are tried. The last, which is binary or multiclass, takes any file or says what it lacks. */
const TASKS: readonly Task[] = [multilabelTask, singleLabelTask];

/** The plan of the first task that recognises the columns. */
export function detectTask(columns: SampledColumns, readOptions: ReadOptions): Plan<Predictions> {
  for (const task of TASKS) {
    const plan = task.detect(columns, readOptions);
    if (plan) return plan;
  }
  throw new Error('No task took the file');
}
