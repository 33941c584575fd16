import type { Cell } from '../../read/cells/cell';
import { isList } from '../../read/cells/json';
import { isMissing, keyOf, labelOf } from '../../read/cells/label';
import { unpack } from '../../read/cells/nested';
import { IGNORED_LABEL, type Field } from '../../read/columns/field';
import { isNamedPrediction, isNamedTruth, isPlainLabel } from '../../read/columns/kinds';
import { sideOf } from '../../read/columns/words';
import type { SampledColumns } from '../../read/plan';
import { InputError, problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import { CHOOSE_TRUTH } from '../classification/guess';
import { fieldsIn, type LabelColumns } from './columns';

// A row that holds a whole batch, with a list of truths and a list of predictions, looks like one multilabel example.

/** Refuses a file whose lists show that each of their places is an example. */
export function refuseBatches(
  { truthFields, predictionFields, hasLabelsFile }: SampledColumns,
  given: string | undefined,
): void {
  if (hasLabelsFile) return;
  const isTruth = (field: Field) =>
    given === undefined
      ? isNamedTruth(field) || isPlainLabel(field)
      : [field.name, field.place.list?.name].includes(given);
  const named = truthFields.filter(isTruth);
  // Beside a truth with one class a row, lists are of something else, such as tokens.
  if (named.some(({ kind, place, isContinuous }) => isContinuous || (kind !== 'list' && !place.list))) return;
  const predictions = listColumns(predictionFields.filter(isNamedPrediction));
  for (const truth of listColumns(named)) {
    const partner = predictions.find((own) => own.name !== truth.name && runTogether(truth, own));
    if (!partner || isFlagMatrix(truth) || !(repeatsLabels(truth) || endsShort(truth))) continue;
    const message = `${quote(truth.name)} and ${quote(partner.name)} hold a batch or a sequence in each row, not the labels of one example; write one example per row.`;
    throw new InputError('unreadable', message);
  }
}

/** The doubt about a multilabel truth whose lists would look just the same if they were batches of one size. */
export function batchWarning(
  columns: LabelColumns,
  { predictionFields, hasLabelsFile }: SampledColumns,
): Problem | undefined {
  const truth = listColumns(fieldsIn(columns)).at(0);
  const length = truth && usualLength(truth);
  if (!truth || length === undefined || length < SMALLEST_BATCH) return undefined;
  // The samples of two files need not be of the same rows.
  const isAlike = (own: ListColumn) => (hasLabelsFile ? usualLength(own) === length : runTogether(truth, own));
  if (!listColumns(hasLabelsFile ? predictionFields : predictionFields.filter(isNamedPrediction)).some(isAlike))
    return undefined;
  if (!('list' in columns) && differAsLabels(columns.fields)) return undefined;
  const message = `Each row of ${quote(truth.name)} was taken for the labels of one example; if it is a batch of ${length}, write one example per row, and if not, choose it as the truth.`;
  return problem('guessed-columns', message, CHOOSE_TRUTH);
}

const SMALLEST_BATCH = 4;
const MAX_COMPARED = 10;

/** A column of lists, whether or not it was split into a field for each place. */
interface ListColumn {
  readonly name: string;
  /** By sampled row; empty where it has none. */
  readonly lists: readonly (readonly Cell[])[];
}

function listColumns(fields: readonly Field[]): ListColumn[] {
  const wholes = new Map<string, readonly Cell[]>();
  for (const { name, kind, cells, place } of fields) {
    if (place.list) wholes.set(place.list.name, place.list.cells);
    else if (kind === 'list') wholes.set(name, cells);
  }
  return [...wholes].slice(0, MAX_COMPARED).map(([name, cells]) => ({ name, lists: cells.map(itemsOf) }));
}

function itemsOf(cell: Cell): readonly Cell[] {
  // Unpacking takes a list of one list for the inner one, but here it is a batch of one.
  const value = isList(cell) ? cell : unpack(cell);
  return isList(value) ? value : [];
}

/** Whether the two have as many items as each other in every row where both have any. */
function runTogether(truth: ListColumn, other: ListColumn): boolean {
  const rows = truth.lists.flatMap((list, row) => (list.length > 0 && other.lists[row]?.length > 0 ? [row] : []));
  return rows.length > 0 && rows.every((row) => truth.lists[row].length === other.lists[row].length);
}

function lengthsOf({ lists }: ListColumn): number[] {
  return lists.map(({ length }) => length).filter((length) => length > 0);
}

/** That of the last list, if all but a few damaged ones have it. */
function usualLength(column: ListColumn): number | undefined {
  const lengths = lengthsOf(column);
  const last = lengths.at(-1);
  return lengths.filter((length) => length !== last).length <= 0.02 * lengths.length ? last : undefined;
}

/** A set of labels names each once. */
function repeatsLabels({ lists }: ListColumn): boolean {
  return lists.filter((list) => new Set(list.map(labelOf)).size < list.length).length > lists.length / 5;
}

/** Full batches, and one that is shorter. */
function endsShort(column: ListColumn): boolean {
  const [full, ...others] = lengthsOf(column);
  const shorter = others.filter((length) => length !== full);
  return full >= SMALLEST_BATCH && shorter.length === 1 && shorter[0] < full && others.length > 1;
}

/** Lists of one length that hold 0 and 1, but for gaps and slips, may have a place for each label. */
function isFlagMatrix(column: ListColumn): boolean {
  if (usualLength(column) === undefined) return false;
  const keys = column.lists.flat().map((item) => keyOf(labelOf(item)));
  const known = keys.filter((key) => !isMissing(key) && key !== IGNORED_LABEL);
  return known.filter((key) => sideOf(key) === 0).length <= 0.05 * known.length;
}

/**
 * The places of a batch are all positive equally often, and independently of each other. Labels are not: some are
 * commoner (Cochran's Q, at about three standard errors), or every example has at least one.
 */
function differAsLabels(flags: readonly Field[]): boolean {
  const rows = [...flags[0].keys.keys()].filter((row) => flags.every(({ keys }) => keys[row] !== ''));
  const isSet = ({ keys }: Field, row: number) => sideOf(keys[row]) > 0;
  const perPlace = flags.map((flag) => rows.filter((row) => isSet(flag, row)).length);
  const perRow = rows.map((row) => flags.filter((flag) => isSet(flag, row)).length);
  const [places, total] = [flags.length, sum(perPlace, (count) => count)];
  const chanceOfNoEmptyRow = (1 - (1 - total / places / perRow.length) ** places) ** perRow.length;
  if (perRow.every((count) => count === 1) || (!perRow.includes(0) && chanceOfNoEmptyRow < 0.001)) return true;

  const freedom = places - 1;
  const spread = sum(perPlace, (count) => (count - total / places) ** 2);
  const q = (places * freedom * spread) / sum(perRow, (count) => count * (places - count));
  // The cube root of a chi-squared variable over its degrees of freedom is nearly normal.
  const variance = 2 / (9 * freedom);
  return Math.cbrt(q / freedom) > 1 - variance + 3 * Math.sqrt(variance);
}

function sum(counts: readonly number[], term: (count: number) => number): number {
  return counts.reduce((total, count) => total + term(count), 0);
}
