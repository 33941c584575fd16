import { basename } from 'node:path';
import type { Groups } from '../core/groups';
import type { Field } from '../infer/field';
import { positionWarning } from '../infer/ids';
import { cellOfField } from '../infer/whole-cells';
import type { Job } from '../read/job';
import type { ReadOptions } from '../shared/options';
import { InputError, problem, type Problem } from '../shared/problem';
import type { Reading } from '../shared/result';
import { plural, quote } from '../shared/text';
import { comparisonProblems, filtersOf, select } from './filters';
import { groupingOf, missingGroupNotes, type Grouping } from './grouping';
import type { JoinedTables } from './joined-tables';
import { planAndLoad, type Loaded, type Planner } from './load';
import type { Plan, ReadContext } from './plan';
import { KEPT, SKIPPED, WEIGHTLESS, type Selection } from './selection';
import { describeSkips, placeOf } from './skipped';
import { pairStackedRows, type Stack } from './stacked-models';
import { weigh, type WeightFields, type Weighting } from './weights';

/** How a file's rows and columns were read, whatever its task. */
export interface Dataset extends WeightFields {
  readonly tables: JoinedTables;
  /** The files as they were opened. `tables` differs where a task has regrouped their rows. */
  readonly files: JoinedTables;
  readonly plan: Plan;
  /** The id columns that paired the two files. Absent if rows were paired by position, or if there is only one file. */
  readonly ids: readonly [Field, Field] | undefined;
  /** The name of the column that paired them, also where a task did that itself. */
  readonly pairedBy: string | undefined;
  readonly weighting: Weighting | undefined;
  readonly grouping: Grouping | undefined;
  /** Whether each group was made one row, which then takes the place of its first row. */
  readonly isAggregated: boolean;
  readonly stack: Stack | undefined;
  readonly lines: Pick<Reading, 'lines' | 'labelsLines'>;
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
  const loaded = await planAndLoad(tables, readOptions, planner, job);
  const { plan, weight, count, ids, filters, checks, group } = loaded;
  const problems = [...(await fileProblems(tables)), ...plan.warnings];
  const stack = unstack(tables, loaded, problems);
  await tables.pair(ids, plan.truth);
  const selection = select(tables.predictions.rows, filters, tables);
  problems.push(
    ...comparisonProblems(tables.predictions.rows, filters, tables),
    ...tables.excludeUnpaired(selection.status),
  );
  const misordered =
    tables.labels && !ids ? positionWarning(tables.predictions.fields, tables.labels.fields) : undefined;
  if (misordered) problems.push(misordered);

  const grouping = group && groupingOf(group, tables.numbers(group.asKeys()));
  const isAggregated = (readOptions.aggregate ?? 'none') !== 'none';
  if (grouping && isAggregated) selection.skipWhere(grouping.field, (row) => grouping.of[row] === 0, 'a group');

  let weighting: Weighting | undefined;
  let totals = { rows: 0, skippedRows: 0, lines: new Float64Array(4) };
  const context: ReadContext = {
    columns: tables,
    selection,
    readOptions,
    stackedModels: stack?.names,
    async finishSelection() {
      weighting = weigh({ weight, count }, tables, selection);
      totals = countRows(selection, weighting?.counts);
      const skipped =
        selection.skips.length > 0
          ? await describeSkips(tables, selection.skips, totals.skippedRows, [...plan.scores, ...plan.predicted])
          : undefined;
      if (totals.lines[KEPT] === 0) throw nothingLeft(skipped, filters.length > 0);
      if (skipped) problems.push(skipped.problem);
      return weighting?.values;
    },
    fetch: cellFetcher(tables),
    async locate(row) {
      const [found] = await tables.predictions.fetch([row]);
      return { place: placeOf(found, row), line: found.line };
    },
  };
  const { content, problems: ofTask } = await plan.read(context);
  problems.push(...ofTask, ...checks.run(selection), ...(grouping ? missingGroupNotes(grouping, selection) : []));
  const { rows, skippedRows } = totals;
  const lines = lineCountsOf(tables, totals.lines);
  return {
    content,
    dataset: {
      tables,
      files: tables,
      plan,
      weight,
      count,
      ids,
      pairedBy: ids?.[0].name,
      weighting,
      grouping,
      isAggregated,
      stack,
      lines,
      rows,
      skippedRows,
      problems,
    },
  };
}

function cellFetcher(tables: JoinedTables): ReadContext['fetch'] {
  return async (field, rows) => {
    const fetched = await tables.storeOf(field).fetch(
      rows.map((row) => tables.rowIn(field, row)),
      field.model?.index,
    );
    return fetched.map((row) => cellOfField(field, row));
  };
}

/** If the file stacks models, makes its rows the examples that they share. */
function unstack(
  { predictions, labels }: JoinedTables,
  { modelColumn, plan, filters, ids }: Loaded<unknown>,
  problems: Problem[],
): Stack | undefined {
  // Without ids, a labels file that has a row for each line shows that the lines are separate examples.
  if (!modelColumn || (!modelColumn.isGiven && !ids && labels?.rows === predictions.rows)) return undefined;
  const { status } = select(predictions.rows, filtersOf(predictions, filters), predictions);
  const paired = pairStackedRows(predictions, modelColumn, labels ? [] : plan.truth, status);
  problems.push(...paired.problems);
  predictions.stackedRows = paired.stack?.rows;
  return paired.stack;
}

/** The warnings about how the files were opened and split into rows. */
export async function fileProblems({ stores, labels }: JoinedTables): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const store of stores) {
    problems.push(...(store.table.problems ?? []));
    const { count = 0, firstRow = 0 } = store.table.scanSummary?.()?.strayQuotes ?? {};
    if (count === 0) continue;
    const [row] = await store.fetch([firstRow]);
    const place = placeOf(row, firstRow) + (store === labels ? ` of ${quote(basename(store.path))}` : '');
    const message = `A quote on ${place}${count > 1 ? ` and on ${plural(count - 1, 'other line')}` : ''} would join several rows into one cell, and was read as an ordinary character.`;
    problems.push(problem('stray-quote', message, { file: store === labels ? store.path : undefined, line: row.line }));
  }
  return problems;
}

/** `byStatus` counts the examples, each of which takes one line for each stacked model. */
function lineCountsOf({ predictions, labels }: JoinedTables, byStatus: Float64Array): Dataset['lines'] {
  const [own, ofLabels] = [predictions, labels].map((store) => store?.table.scanSummary?.()?.otherLines);
  const models = predictions.stackedRows?.length ?? 1;
  const [evaluated, skipped] = [models * (byStatus[KEPT] + byStatus[WEIGHTLESS]), models * byStatus[SKIPPED]];
  return {
    lines: own && { evaluated, skipped, excluded: predictions.rowsInFile - evaluated - skipped, ...own },
    labelsLines: labels && ofLabels && { rows: labels.rows, ...ofLabels },
  };
}

/** The index of the stacked model that a result's model belongs to; 0 if the file stacks none. */
export function stackedIndexOf({ stack }: Dataset, modelName: string): number {
  const names = stack?.names ?? [];
  const exact = names.indexOf(modelName);
  return Math.max(0, exact >= 0 ? exact : names.findIndex((name) => modelName.startsWith(`${name} (`)));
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
  return { rows: rows[KEPT] + rows[WEIGHTLESS], skippedRows: rows[SKIPPED], lines };
}

export function nothingLeft(skipped: { cause: string; problem: Problem } | undefined, filtered: boolean): InputError {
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

/** The groups that intervals must allow for. Once aggregated, the rows themselves are independent. */
export function independentGroups({ grouping, isAggregated }: Dataset): Groups | undefined {
  return isAggregated ? undefined : grouping;
}
