import type { ReadOptions } from '../shared/options';
import { InputError, type Problem } from '../shared/problem';
import type { Field } from './columns/field';
import { positionWarning } from './columns/ids';
import { select } from './filters';
import type { Job } from './job';
import type { JoinedTables } from './joined-tables';
import { planAndLoad, type Planner } from './load';
import type { Plan, ReadContext } from './plan';
import { KEPT, SKIPPED, WEIGHTLESS, type Selection } from './selection';
import { describeSkips, placeOf } from './skipped';
import { weigh, type WeightFields, type Weighting } from './weights';

/** How a file's rows and columns were read, whatever its task. */
export interface Dataset extends WeightFields {
  readonly tables: JoinedTables;
  readonly plan: Plan;
  /** The id columns that paired the two files. Absent if rows were paired by position, or if there is only one file. */
  readonly ids: readonly [Field, Field] | undefined;
  readonly weighting: Weighting | undefined;
  /** The numbers of rows evaluated and skipped. A line with a count stands for that many rows. */
  readonly rows: number;
  readonly skippedRows: number;
  readonly problems: readonly Problem[];
}

export async function readDataset<T>(
  tables: JoinedTables,
  readOptions: ReadOptions,
  planner: Planner<T>,
  job: Job,
): Promise<{ dataset: Dataset; content: T }> {
  const { plan, weight, count, ids, filters, checks } = await planAndLoad(tables, readOptions, planner, job);
  tables.pair(ids, plan.truth);
  const selection = select(tables.predictions.rows, filters, (field) => tables.texts(field));
  const problems = [...plan.warnings, ...tables.excludeUnpaired(selection.status)];
  const misordered =
    tables.labels && !ids ? positionWarning(tables.predictions.fields, tables.labels.fields) : undefined;
  if (misordered) problems.push(misordered);

  let weighting: Weighting | undefined;
  let totals = { rows: 0, skippedRows: 0, keptLines: 0 };
  const context: ReadContext = {
    columns: tables,
    selection,
    readOptions,
    async finishSelection() {
      weighting = weigh({ weight, count }, tables, selection);
      totals = countRows(selection, weighting?.counts);
      const skipped =
        selection.skips.length > 0 ? await describeSkips(tables, selection.skips, totals.skippedRows) : undefined;
      if (totals.keptLines === 0) throw nothingLeft(skipped, filters.length > 0);
      if (skipped) problems.push(skipped.problem);
      return weighting?.values;
    },
    async locate(row) {
      const [found] = await tables.predictions.fetch([row]);
      return { place: placeOf(found, row), line: found.line };
    },
  };
  const { content, problems: ofTask } = await plan.read(context);
  problems.push(...ofTask, ...checks.run(selection));
  const { rows, skippedRows } = totals;
  return { content, dataset: { tables, plan, weight, count, ids, weighting, rows, skippedRows, problems } };
}

/** How many rows a line stands for. */
export function rowsAt({ weighting }: Dataset, row: number): number {
  return weighting?.counts ? weighting.counts[row] : 1;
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

function nothingLeft(skipped: { cause: string; problem: Problem } | undefined, filtered: boolean): InputError {
  if (skipped) {
    const { file, line } = skipped.problem;
    const message = `No row can be evaluated: ${skipped.cause}; correct the file, or choose other columns.`;
    return new InputError('empty', message, { file, line, fix: { kind: 'choose', what: 'score' } });
  }
  if (filtered)
    return new InputError('empty', 'No row passes all the filters; remove one.', {
      fix: { kind: 'choose', what: 'where' },
    });
  return new InputError('empty', 'Every row has a weight or a count of 0; choose another column for it.', {
    fix: { kind: 'choose', what: 'weight' },
  });
}
