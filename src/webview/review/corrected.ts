import type { TaskKind } from '../../shared/task-kinds';

/** What a reviewer can correct in each task. Only labels can be suspects, and a task with neither has no sample. */
export const CORRECTED: Readonly<Record<TaskKind, 'label' | 'verdict' | undefined>> = {
  binary: 'label',
  multiclass: 'label',
  multilabel: 'label',
  outcomes: 'verdict',
  unlabelled: undefined,
  ranking: undefined,
  spans: undefined,
  detection: undefined,
};
