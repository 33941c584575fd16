import { setImmediate } from 'node:timers/promises';
import type { YieldingWork } from '../../../core/compare/bootstrap';
import { rowsWhere } from '../../../core/partition';
import { lossesAt } from '../../../core/weak/expectation';
import { confirm, propose, rowsToSearch } from '../../../core/weak/search';
import { findFilters, select, wantedByFilters } from '../../../dataset/filters';
import { KEPT } from '../../../dataset/selection';
import { describeFilter, parseFilter, type Filter } from '../../../shared/filter';
import type { Findings } from '../../../shared/weak-slices';
import { SearchColumns } from './columns';
import { derivedTest } from './derived';
import { featuresOf, sampledColumn, type NamedFeature } from './features';
import { searchedFields, type SearchedField } from './fields';
import { lossesOf, type RowLosses, type Subject } from './losses';
import { describeSlice } from './sentence';

/** The most rows on which a column is compared with the truth and the predictions. */
const EXAMINED_ROWS = 1500;

/** Searches a file's other columns for the slices in which a model does clearly worse than its true classes explain. */
export async function findWeakSlices(subject: Subject, signal?: AbortSignal): Promise<Findings> {
  const { file } = subject;
  const run = pausing(signal);
  const possible = searchedFields(file.dataset, file.source.id);
  const rowLosses = possible.length > 0 ? lossesOf(subject) : undefined;
  if (!rowLosses) return { slices: [], columns: [] };
  const { rows, losses } = rowLosses;
  const columns = new SearchColumns(file, rows, signal);
  const wanted = await sameWithinGroups(subject, possible, rows, signal);
  const read = columns.affordable(wanted);
  const fieldsOf = (areNumbers: boolean) =>
    read.flatMap(({ field, holds }) => ((holds === 'numbers') === areNumbers ? field : []));
  await columns.load({ numbers: fieldsOf(true), texts: fieldsOf(false) });

  const sample = rowsToSearch(losses);
  const searched = await run(underived(subject, rowLosses, read, columns, sample));
  const features: NamedFeature[] = [];
  for (const column of searched) features.push(...(await run(featuresOf(sampledColumn(column, columns, sample)))));
  const candidates = await run(propose(features, lossesAt(losses, sample), sample.length < rows.length));

  // The rows come from the filters themselves, so `--where` gives exactly the same ones.
  const proposed = [];
  for (const { conditions, share } of candidates) {
    const filters = conditions.flatMap((condition) => features[condition.feature].filtersOf(condition));
    if (filters.length === 0 || !filters.every(canBeTyped)) continue;
    const byColumn = findFilters(file.dataset.tables.fields, filters);
    await columns.load(wantedByFilters(byColumn));
    const { status } = select(rows.length, byColumn, columns);
    proposed.push({ filters, share, rows: rowsWhere(rows.length, (row) => status[row] === KEPT).slice() });
    await setImmediate();
    signal?.throwIfAborted();
  }
  const slices = (await run(confirm(proposed, losses))).map(({ filters, totals }) => ({
    where: filters.map(describeFilter),
    ...describeSlice(filters, totals, rowLosses, file.predictions.kind),
    filters,
  }));
  const unread = wanted.filter((column) => !read.includes(column)).map(({ field }) => field.name);
  return { slices, columns: searched.map(({ field }) => field.name), unread: unread.length > 0 ? unread : undefined };
}

function canBeTyped(filter: Filter): boolean {
  const parsed = parseFilter(describeFilter(filter));
  return parsed?.column === filter.column && parsed.test === filter.test && parsed.value === filter.value;
}

/** The columns whose values do not follow from the truth and the predictions of any of the file's models. */
function* underived(
  { file, model, options }: Subject,
  { rows, losses }: RowLosses,
  fields: readonly SearchedField[],
  columns: SearchColumns,
  sample: Int32Array,
): YieldingWork<SearchedField[]> {
  const step = Math.ceil(sample.length / EXAMINED_ROWS);
  const examined = sample.filter((_, at) => at % step === 0);
  const inFile = Array.from(examined, (row) => rows[row]);
  const others = [...file.predictions.models.keys()].filter((other) => other !== model).slice(0, 3);
  const tests = [model, ...others].map((index) => {
    const { describe, keyOf } = file.evaluation.rows(index, { of: 'errors' }, file.resolve(options));
    const lossAt = (at: number) =>
      index === model && !losses.areChanges && options.focus === undefined
        ? losses.values[examined[at]]
        : Number(!Number.isNaN(keyOf(inFile[at])));
    return derivedTest(describe(inFile).map((outcome, at) => ({ ...outcome, loss: lossAt(at) })));
  });
  const kept: SearchedField[] = [];
  for (const field of fields) {
    const column = sampledColumn(field, columns, examined);
    if (!tests.some((isDerived) => isDerived(column))) kept.push(field);
    yield;
  }
  return kept;
}

/** Where each group is made one row, a filter on a column that varies within groups would change those rows. */
async function sameWithinGroups(
  { file }: Subject,
  fields: readonly SearchedField[],
  rows: Int32Array,
  signal: AbortSignal | undefined,
): Promise<readonly SearchedField[]> {
  const { membersOf } = file.dataset;
  if (!membersOf) return fields;
  const step = Math.ceil(rows.length / EXAMINED_ROWS);
  const groups = Array.from(
    rows.filter((_, at) => at % step === 0),
    membersOf,
  );
  const ends = Int32Array.from(groups.flatMap((members) => [members[0], members[members.length - 1]]));
  const columns = new SearchColumns(file, ends, signal);
  const read = columns.affordable(fields);
  await columns.load({ texts: read.map(({ field }) => field) });
  return read.filter(({ field }) => {
    const { codes, levels } = columns.texts(field);
    return groups.every((_, at) => levels[codes[2 * at]] === levels[codes[2 * at + 1]]);
  });
}

/** Returns a function that runs work, and lets other work run every 15 ms. It rejects once the signal is aborted. */
function pausing(signal: AbortSignal | undefined): <T>(work: YieldingWork<T>) => Promise<T> {
  let since = performance.now();
  return async (work) => {
    for (let step = work.next(); ; step = work.next()) {
      if (performance.now() - since >= 15) {
        await setImmediate();
        since = performance.now();
      }
      signal?.throwIfAborted();
      if (step.done) return step.value;
    }
  };
}
