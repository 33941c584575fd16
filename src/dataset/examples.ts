import { basename } from 'node:path';
import { Field } from '../infer/field';
import { findId, findIdPair, positionWarning } from '../infer/ids';
import { findField } from '../infer/names';
import type { ColumnRoles } from '../infer/reading';
import type { Job } from '../read/job';
import type { ReadOptions } from '../shared/options';
import { problem, type Problem } from '../shared/problem';
import { plural, quote } from '../shared/text';
import { comparisonProblems, filtersOf, findFilters, select, wantedByFilters } from './filters';
import { findGroupField, groupingOf, type Grouping } from './grouping';
import { JoinedTables } from './joined-tables';
import { planChecks, type RowChecks } from './row-checks';
import { wantedForKeys } from './row-keys';
import type { Selection } from './selection';
import { placeOf } from './skipped';
import { findModelColumn, pairStackedRows, type ModelColumn, type Stack } from './stacked-models';
import { findWeightFields, unusedWeightNotes, type WeightFields } from './weights';

/** A table with one example in each row, whose columns are in memory and whose rows are paired and filtered. */
export interface Examples extends WeightFields {
  readonly tables: JoinedTables;
  readonly roles: ColumnRoles;
  readonly readOptions: ReadOptions;
  /** The task goes on to skip the rows that it finds malformed. */
  readonly selection: Selection;
  /** The id columns that paired the two files. Absent if rows were paired by position, or if there is only one file. */
  readonly ids: readonly [Field, Field] | undefined;
  readonly grouping: Grouping | undefined;
  /** Whether each group is to be made one row, which then takes the place of its first row. */
  readonly isAggregated: boolean;
  readonly stack: Stack | undefined;
  readonly checks: RowChecks;
  readonly problems: readonly Problem[];
}

/** Reads the columns that have a role, with those that pair, filter, group and weigh the rows, in one pass. */
export async function loadColumns(tables: JoinedTables, roles: ColumnRoles, readOptions: ReadOptions, job: Job) {
  const ids = tables.labels && findIdPair(tables.predictions.fields, tables.labels.fields, readOptions.id);
  const filters = findFilters(tables.fields, readOptions.where);
  const group = findGroupField(tables.fields, readOptions);
  const { weight, count } = findWeightFields(tables.fields, readOptions);
  const evaluated = {
    numbers: [...roles.scores, weight, count].filter((field) => field !== undefined),
    texts: [...roles.truth, ...roles.otherLabels, ...roles.predicted],
  };
  const modelColumn = modelColumnOf(tables, readOptions, ids?.[0], evaluated.texts);
  const checks = planChecks(tables, readOptions, ids?.[0], roles);
  const ofFilters = wantedByFilters(filters);
  const keys = wantedForKeys([...(ids ?? []), group, modelColumn?.id].flatMap((field) => field?.asKeys() ?? []));
  const numbers = [...evaluated.numbers, ...checks.numbers, ...ofFilters.numbers, ...keys.numbers];
  const texts = [...evaluated.texts, ...checks.texts, ...ofFilters.texts, ...(modelColumn ? [modelColumn.field] : [])];
  await tables.load({ numbers, texts: [...texts, ...keys.texts] }, job);
  return { ids, filters, group, weight, count, modelColumn, checks, evaluated };
}

export async function selectExamples(
  tables: JoinedTables,
  roles: ColumnRoles,
  readOptions: ReadOptions,
  job: Job,
): Promise<Examples> {
  const { filters, group, modelColumn, ...loaded } = await loadColumns(tables, roles, readOptions, job);
  const { predictions, labels } = tables;
  const problems = await fileProblems(tables);

  // Without ids, a labels file that has a row for each line shows that the lines are separate examples.
  const mayStack = modelColumn && (modelColumn.isGiven || loaded.ids || labels?.rows !== predictions.rows);
  const passing = () => select(predictions.rows, filtersOf(predictions, filters), predictions).status;
  const stacked = mayStack
    ? await pairStackedRows(predictions, modelColumn, labels ? [] : roles.truth, passing())
    : undefined;
  predictions.stackedRows = stacked?.stack?.rows;

  await tables.pair(loaded.ids, roles.truth);
  const selection = select(predictions.rows, filters, tables);
  const misordered = labels && !loaded.ids ? positionWarning(predictions.fields, labels.fields) : undefined;
  problems.push(
    ...(loaded.weight ? [] : unusedWeightNotes(tables.fields, roles, readOptions)),
    ...(stacked?.problems ?? []),
    ...comparisonProblems(predictions.rows, filters, tables),
    ...tables.excludeUnpaired(selection.status),
    ...(misordered ? [misordered] : []),
  );

  const grouping = group && (await groupingOf(tables.idColumn(group.asKeys())));
  const isAggregated = (readOptions.aggregate ?? 'none') !== 'none';
  if (grouping && isAggregated) selection.skipWhere(grouping.field, (row) => grouping.of[row] === 0, 'a group');
  return { ...loaded, tables, roles, readOptions, selection, grouping, isAggregated, stack: stacked?.stack, problems };
}

function modelColumnOf(
  { predictions: { fields } }: JoinedTables,
  readOptions: ReadOptions,
  pairedBy: Field | undefined,
  evaluated: readonly Field[],
): ModelColumn | undefined {
  const field = findModelColumn(fields, readOptions);
  if (!field || evaluated.some(({ name }) => name === field.name)) return undefined;
  const others = fields.filter((other) => other !== field);
  const id = pairedBy ?? (readOptions.id === undefined ? findId(others) : findField(others, readOptions.id));
  return { field, isGiven: readOptions.modelColumn !== undefined, id };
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
