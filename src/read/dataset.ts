import type { Choices } from '../shared/choices';
import { Refusal, type Problem } from '../shared/problem';
import type { Field } from './field';
import { select } from './filters';
import { CHOOSE_SCORE } from './infer/guess';
import { doubtPosition } from './infer/ids';
import { nameOf } from './infer/multilabel';
import { truthFields, type Plan } from './infer/plan';
import type { Job } from './job';
import type { Joined } from './joined';
import { planAndLoad } from './load';
import { describeSkips, placeOf } from './skipped';
import { classTask } from './task/classes';
import { multilabelTask } from './task/multilabel';
import { KEPT, SKIPPED, WEIGHTLESS, type Selection } from './task/selection';
import type { Context, Task } from './task/task';
import { weigh, type Weighting } from './task/weights';

/** A file, read: its task, and how that was arrived at. */
export interface Dataset {
  readonly joined: Joined;
  readonly plan: Plan;
  /** The columns that paired the two files; absent where position did, or there is one file. */
  readonly ids: readonly [Field, Field] | undefined;
  readonly task: Task;
  readonly truthName: string;
  readonly weighting: Weighting | undefined;
  /** Evaluated and left out. A line with a count stands for that many rows. */
  readonly rows: number;
  readonly skippedRows: number;
  readonly problems: readonly Problem[];
}

export async function readDataset(joined: Joined, choices: Choices, job: Job): Promise<Dataset> {
  const { plan, ids, filters, checks } = await planAndLoad(joined, choices, job);
  joined.pair(ids, truthFields(plan));
  const selection = select(joined.predictions.rows, filters, (field) => joined.texts(field));
  const problems = [...plan.doubts, ...joined.excludeUnpaired(selection.status)];
  const misordered = joined.labels && !ids ? doubtPosition(joined.predictions.fields, joined.labels.fields) : undefined;
  if (misordered) problems.push(misordered);

  let weighting: Weighting | undefined;
  let totals = { rows: 0, skippedRows: 0, keptLines: 0 };
  const context: Context = {
    columns: joined,
    selection,
    choices,
    async settle() {
      weighting = weigh(plan, joined, selection);
      totals = countRows(selection, weighting?.counts);
      const skipped =
        selection.skips.length > 0 ? await describeSkips(joined, selection.skips, totals.skippedRows) : undefined;
      if (totals.keptLines === 0) throw nothingLeft(skipped, filters.length > 0);
      if (skipped) problems.push(skipped.problem);
      return weighting?.values;
    },
    async locate(row) {
      const [found] = await joined.predictions.fetch([row]);
      return { place: placeOf(found, row), line: found.line };
    },
  };
  const made = await (plan.kind === 'classes' ? classTask(plan, context) : multilabelTask(plan, context));
  problems.push(...made.problems, ...checks.run(selection));
  const truthName = plan.kind === 'classes' ? plan.truth.name : nameOf(plan.truth);
  return {
    joined,
    plan,
    ids,
    task: made.task,
    truthName,
    weighting,
    rows: totals.rows,
    skippedRows: totals.skippedRows,
    problems,
  };
}

function countRows(selection: Selection, counts: Float64Array | undefined) {
  const { status } = selection;
  const lines = new Float64Array(4);
  const rows = counts ? new Float64Array(4) : lines;
  if (selection.keepsAll()) lines[KEPT] = status.length;
  else for (let row = 0; row < status.length; row++) lines[status[row]]++;
  counts?.forEach((count, row) => (rows[status[row]] += Number.isSafeInteger(count) && count >= 0 ? count : 1));
  return { rows: rows[KEPT] + rows[WEIGHTLESS], skippedRows: rows[SKIPPED], keptLines: lines[KEPT] };
}

function nothingLeft(skipped: { cause: string; problem: Problem } | undefined, filtered: boolean): Refusal {
  if (skipped) {
    const { file, line } = skipped.problem;
    const message = `No row can be evaluated: ${skipped.cause}; correct the file, or choose other columns.`;
    return new Refusal('empty', message, { file, line, ...CHOOSE_SCORE });
  }
  if (filtered)
    return new Refusal('empty', 'No row passes all the filters; remove one.', {
      fix: { kind: 'choose', what: 'where' },
    });
  return new Refusal('empty', 'Every row has a weight or a count of 0; choose another column for it.', {
    fix: { kind: 'choose', what: 'weight' },
  });
}
