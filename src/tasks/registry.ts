import { readDataset } from '../dataset/dataset';
import type { JoinedTables } from '../dataset/joined-tables';
import type { Plan, SampledColumns } from '../dataset/plan';
import { pooledModelWarnings } from '../dataset/stacked-models';
import type { Job } from '../read/job';
import type { ReadOptions } from '../shared/options';
import { InputError } from '../shared/problem';
import type { TaskKind } from '../shared/task-kinds';
import { quote } from '../shared/text';
import { detectionTask } from './detection/task';
import { multilabelTask } from './multilabel/task';
import { rankingTask } from './ranking/task';
import { singleLabelTask } from './single-label/task';
import { spansTask } from './spans/task';
import type { Predictions, Regrouped, Task } from './task';

/** Tasks are tried in this order. The last (binary or multiclass) accepts any file or throws what it lacks. */
const TASKS: Readonly<Record<TaskKind, Task>> = {
  detection: detectionTask,
  spans: spansTask,
  ranking: rankingTask,
  multilabel: multilabelTask,
  multiclass: singleLabelTask,
  binary: singleLabelTask,
};

/** Reads the files as the task that the options name, or else as the first task that recognises their columns. */
export async function readAsTask(files: JoinedTables, readOptions: ReadOptions, job: Job) {
  const kind = namedTask(readOptions);
  const tasks = kind ? [TASKS[kind]] : [...new Set(Object.values(TASKS))];
  let regrouped: Regrouped | undefined;
  for (const task of tasks) regrouped ??= await task.regroup?.(files, readOptions, job);

  const fix = { kind: 'choose', what: 'task' } as const;
  const detect = (columns: SampledColumns, own: ReadOptions): Plan<Predictions> => {
    let plan = regrouped?.plan;
    for (const task of tasks) plan ??= task.detect(columns, own);
    if (!plan)
      throw new InputError(
        'no-predictions',
        `No columns of this file fit the task ${quote(kind ?? '')}; choose another task.`,
        { fix },
      );
    const chosen = plan;
    const missed = kind ? [] : tasks.flatMap((task) => task.warnIfMissed?.(chosen, columns) ?? []);
    const pooled = plan.hasItems
      ? pooledModelWarnings(files.predictions.fields, readOptions, regrouped?.modelField)
      : [];
    return { ...plan, warnings: [...plan.warnings, ...missed, ...pooled] };
  };
  const { dataset, content } = await readDataset(
    regrouped?.tables ?? files,
    regrouped?.readOptions ?? readOptions,
    detect,
    job,
  );
  if (kind && content.kind !== kind)
    throw new InputError(
      'bad-option',
      `This file is ${content.kind}, not ${kind}; choose ${kind === 'binary' ? 'its positive class' : 'another task'}.`,
      {
        fix: kind === 'binary' ? { kind: 'choose', what: 'positive' } : fix,
      },
    );
  if (!regrouped) return { dataset, content };
  const { lines, problems, pairedBy } = regrouped;
  const own = lines && { skippedRows: dataset.skippedRows + lines.skippedRows, lines: { lines: lines.lines } };
  return { dataset: { ...dataset, ...own, files, pairedBy, problems: [...problems, ...dataset.problems] }, content };
}

function namedTask({ task, query }: ReadOptions): TaskKind | undefined {
  return task ?? (query ? 'ranking' : undefined);
}

/** What the readers must know before they open a file. */
export function readingHints(readOptions: ReadOptions): Pick<Job, 'readsPairs'> {
  return { readsPairs: namedTask(readOptions) === 'ranking' };
}
