import { plural } from './text';

/** What each task calls one of its rows. */
export const ROW_NOUNS = {
  binary: ['row', 'rows'],
  multiclass: ['row', 'rows'],
  multilabel: ['row', 'rows'],
  ranking: ['query', 'queries'],
  spans: ['sentence', 'sentences'],
  detection: ['image', 'images'],
  outcomes: ['row', 'rows'],
  unlabelled: ['row', 'rows'],
} as const;

export type TaskKind = keyof typeof ROW_NOUNS;

// `Object.keys` forgets which keys an object has.
export const TASK_KINDS = Object.keys(ROW_NOUNS) as TaskKind[];

/** "41 rows", or "41 queries". */
export function rowCountText(count: number, task: TaskKind): string {
  return plural(count, ROW_NOUNS[task][0], ROW_NOUNS[task][1]);
}
