import { basename } from 'node:path';
import { Field } from '../infer/field';
import { findId, findIdPair, findSplit, positionWarning } from '../infer/ids';
import { findField } from '../infer/names';
import type { ColumnRoles } from '../infer/reading';
import type { Job } from '../read/job';
import type { Filter } from '../shared/filter';
import type { ReadOptions } from '../shared/options';
import { problem, type Problem } from '../shared/problem';
import { plural, quote } from '../shared/text';
import { ColumnStore } from './column-store';
import { comparisonProblems, filtersOf, findFilters, select, wantedByFilters, type ColumnFilter } from './filters';
import { findGroupField, groupedRowsNote, groupingOf, hasNotableRepeats, type Grouping } from './grouping';
import { JoinedTables } from './joined-tables';
import type { Overlay } from './overlay';
import { idsToCheck } from './repeated-ids';
import { wantedForKeys } from './row-keys';
import type { Selection } from './selection';
import { placeOf } from './skipped';
import { heldOutFilters } from './splits';
import { modelColumnsIn, pairStackedRows, type Stack } from './stacked-models';
import { findExampleField, numbersTries, withPromptAsModel } from './tries';
import { findWeightFields, unusedWeightNotes, type WeightFields } from './weights';

/** A table with one example in each row, whose columns are in memory and whose rows are paired and filtered. */
export interface Examples extends WeightFields {
  readonly tables: JoinedTables;
  readonly roles: ColumnRoles;
  readonly readOptions: ReadOptions;
  /** The task goes on to skip the rows that it finds malformed. */
  readonly selection: Selection;
  /** The corrected labels, which the task lays over those that it reads. */
  readonly relabelled: Overlay['relabelled'];
  /** The rows that are excluded because the labels file lacks their ids. A task may still use their predictions. */
  readonly unpaired: Int32Array;
  /** The id columns that paired the two files. Absent if rows were paired by position, or if there is only one file. */
  readonly ids: readonly [Field, Field] | undefined;
  readonly grouping: Grouping | undefined;
  /** Whether each group holds the tries of one example. */
  readonly areTries: boolean;
  /** Whether each group is to be made one row, which then takes the place of its first row. */
  readonly isAggregated: boolean;
  readonly stack: Stack | undefined;
  /** The column that should name each row once. */
  readonly id: Field | undefined;
  /** The user's filters, and those that leave out training rows. */
  readonly where: readonly Filter[];
  readonly problems: readonly Problem[];
}

/** Reads the columns that have a role, with those that pair, filter, group and weigh the rows, in one pass. */
export async function loadColumns(tables: JoinedTables, roles: ColumnRoles, readOptions: ReadOptions, job: Job) {
  const { fields } = tables.predictions;
  const ids = tables.labels && findIdPair(fields, tables.labels.fields, readOptions.id);
  const filters = findFilters(tables.fields, readOptions.where);
  const { weight, count } = findWeightFields(tables.fields, readOptions);
  const evaluated = {
    numbers: [...roles.scores, weight, count].filter((field) => field !== undefined),
    texts: [...roles.truth, ...roles.otherLabels, ...roles.predicted],
  };
  const used = new Set([...evaluated.numbers, ...evaluated.texts].map(({ name }) => name));
  const unused = tables.fields.filter(({ name }) => !used.has(name));
  const split = findSplit(unused);
  const id = ids?.[0] ?? (readOptions.id === undefined ? findId(fields) : findField(fields, readOptions.id));
  const example = roles.allowsTries && findExampleField(unused, id);
  const group = findGroupField(tables.fields, unused, readOptions, example);
  const mayNameModels = unused.filter(
    (field) => tables.storeOf(field) === tables.predictions && field !== group && field !== split,
  );
  const modelColumns = roles.allowsTries
    ? modelColumnsIn(
        fields,
        mayNameModels.filter((field) => !numbersTries(field)),
        readOptions,
        ids?.[0] ?? example,
      ).map(withPromptAsModel)
    : modelColumnsIn(fields, mayNameModels, readOptions, ids?.[0]);

  const keys = [...(ids ?? []), group, ...modelColumns.map((column) => column.id)].flatMap(
    (field) => field?.asKeys() ?? [],
  );
  const texts = [...modelColumns.map(({ field }) => field), ...(split ? [split] : [])];
  const wanted = [evaluated, wantedByFilters(filters), wantedForKeys([...keys, ...idsToCheck(id, ids !== undefined)])];
  const numbers = wanted.flatMap((columns) => columns.numbers);
  await tables.load({ numbers, texts: [...wanted.flatMap((columns) => columns.texts), ...texts] }, job);
  return { ids, id, filters, example, group, split, weight, count, modelColumns, evaluated };
}

/** Unless the options say otherwise, it leaves out training rows, takes stacked runs apart, and groups the rows of one person. */
export async function selectExamples(
  tables: JoinedTables,
  roles: ColumnRoles,
  readOptions: ReadOptions,
  { job, overlay }: { readonly job: Job; readonly overlay?: Overlay },
): Promise<Examples> {
  const {
    filters: given,
    example,
    group,
    split,
    modelColumns,
    ...loaded
  } = await loadColumns(tables, roles, readOptions, job);
  const { predictions, labels } = tables;
  const problems = await fileProblems(tables);
  const passing = (store: ColumnStore, filters: readonly ColumnFilter[]) =>
    select(store.rows, filtersOf(store, filters), store);

  const where = [...(readOptions.where ?? [])];
  if (split) {
    const store = tables.storeOf(split);
    const heldOut = heldOutFilters(split, store.texts(split), passing(store, given), where);
    where.push(...heldOut.filters);
    problems.push(...heldOut.problems);
  }
  const filters = findFilters(tables.fields, where);

  let stack: Stack | undefined;
  for (const column of modelColumns) {
    // Without ids, a labels file that has a row for each line shows that the lines are separate examples.
    if (stack || (column.basis !== 'given' && !loaded.ids && labels?.rows === predictions.rows)) break;
    const paired = await pairStackedRows(
      predictions,
      column,
      labels ? [] : roles.truth,
      passing(predictions, filters).status,
    );
    problems.push(...paired.problems);
    stack = paired.stack;
  }
  predictions.stackedRows = stack?.rows;

  await tables.pair(loaded.ids, roles.truth);
  const selection = select(predictions.rows, filters, tables);
  if (overlay) selection.excludeUnless((row) => !overlay.isLeftOut(row));
  const unpaired = tables.excludeUnpaired(selection.status);
  const misordered = labels && !loaded.ids ? positionWarning(predictions.fields, labels.fields) : undefined;
  problems.push(
    ...(loaded.weight ? [] : unusedWeightNotes(tables.fields, roles, readOptions)),
    ...comparisonProblems(predictions.rows, filters, tables),
    ...(misordered ? [misordered] : []),
  );

  const isAggregated = (readOptions.aggregate ?? 'none') !== 'none';
  const found = group && (await groupingOf(tables.idColumn(group.asKeys())));
  const grouping =
    found && (readOptions.group || isAggregated || hasNotableRepeats(found, selection)) ? found : undefined;
  if (grouping && !readOptions.group && !isAggregated)
    problems.push(groupedRowsNote(grouping.field, roles, readOptions));
  if (grouping && isAggregated) selection.skipWhere(grouping.field, (row) => grouping.of[row] === 0, 'a group');
  const areTries = grouping !== undefined && group?.name === example?.name;
  return {
    ...loaded,
    tables,
    roles,
    readOptions,
    where,
    selection,
    relabelled: overlay?.relabelled ?? [],
    unpaired,
    grouping,
    areTries,
    isAggregated,
    stack,
    problems,
  };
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
