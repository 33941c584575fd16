import { memoize } from '../../core/memoize';
import { LEFT_OUT } from '../../core/sorted-scores';
import type { Examples } from '../../dataset/examples';
import { countsBlankAsWrong } from '../../dataset/missing';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { polarityOf } from '../../infer/vocabulary';
import type { TextColumn } from '../../read/builders';
import { keyOf, labelOf } from '../../read/cells/label';
import type { ScoreColumns } from '../classification/score-columns';
import { classReaderOf } from '../classification/truth-terms';
import { fieldsIn, type LabelColumns } from './columns';
import { labelListsOf, rowsOfEachLabel, Spellings } from './label-lists';

/** Which rows have which labels, in the truth or in one model's predicted labels. */
export interface Flags {
  /** The columns, where there is one for each label. */
  readonly columnSet: ScoreColumns | undefined;
  /** The labels in the order of their columns, or those that the evaluated rows list. */
  labels(): string[];
  labelsAt(row: number): string[];
  isMalformed(row: number): boolean;
  /** 1 for each row with the label, 0 for one without, else `LEFT_OUT`. `places` overrides which column holds which label. */
  rowsWith(label: string, places?: ReadonlyMap<string, number>): Uint8Array;
  /** For lists, the evaluated rows that have a label. */
  readonly listing?: (label: string) => Int32Array;
}

/** Reads all of a file's labels in one spelling, and skips the rows where they are malformed. The truth comes first. */
export function readFlags(all: readonly LabelColumns[], examples: Examples): Flags[] {
  const skips = (index: number) => index === 0 || !countsBlankAsWrong(examples.readOptions);
  const spellings = new Spellings();
  // All columns use the same separator, because one column's sample may have no row with several labels.
  const separator = all.map((columns) => ('list' in columns ? columns.list.separator : undefined)).find(Boolean);

  return all.map((columns, index) =>
    'list' in columns
      ? listFlags(columns.list, fieldsIn(all[0])[0], separator, spellings, skips(index), examples)
      : columnFlags(columns, skips(index), examples),
  );
}

/** The truth as one column of classes, if every row has exactly one label. */
export function oneHotColumn(truth: Flags, classes: readonly string[], status: Uint8Array): TextColumn | undefined {
  const codes = new Int32Array(status.length).fill(-1);
  for (const [index, label] of classes.entries()) {
    const sides = truth.rowsWith(label);
    for (let row = 0; row < codes.length; row++) {
      if (sides[row] !== 1) continue;
      if (codes[row] >= 0) return undefined;
      codes[row] = index;
    }
  }
  return codes.every((code, row) => code >= 0 || status[row] !== KEPT) ? { codes, levels: classes } : undefined;
}

/** Maps each label to the index of its first column. */
export function placesOf(labels: readonly string[]): Map<string, number> {
  return new Map(labels.map((label, place) => [label, place] as const).reverse());
}

function listFlags(
  field: Field,
  truth: Field,
  separator: string | undefined,
  spellings: Spellings,
  skips: boolean,
  examples: Examples,
): Flags {
  const column = examples.tables.texts(field);
  const { status } = examples.selection;
  const lists = labelListsOf(column.levels, separator, classReaderOf(field, truth), spellings);
  const { firsts, numbers, malformed } = lists;
  if (skips) examples.selection.skipLevels(field, column, malformed, 'a list of labels');
  // A line that could not be parsed has empty cells too.
  const faulty = new Set(separator ? examples.tables.storeOf(field).table.scanSummary?.()?.faultyRows : []);
  if (faulty.size > 0)
    examples.selection.skipWhere(field, (row) => faulty.has(examples.tables.rowIn(field, row)), 'a list of labels');

  // This waits until every column has had its malformed rows skipped.
  const rowsByLabel = memoize(() => rowsOfEachLabel(column.codes, status, lists, spellings.labels.length));
  const listing = (label: string) => rowsByLabel().at(spellings.find(label) ?? Infinity) ?? new Int32Array(0);
  const sideOfLevel = () => Uint8Array.from(malformed, (isMalformed) => (isMalformed ? LEFT_OUT : 0));
  const withoutLabel = memoize(() => examples.selection.recodeToSides(column, sideOfLevel()));
  return {
    columnSet: undefined,
    labelsAt: (row) =>
      [...new Set(numbers.slice(firsts[column.codes[row]], firsts[column.codes[row] + 1]))]
        .filter((number) => number >= 0)
        .map((number) => spellings.labels[number]),
    isMalformed: (row) => malformed[column.codes[row]],
    labels: () => spellings.labels.filter((_, number) => rowsByLabel()[number].length > 0),
    listing,
    rowsWith(label) {
      const sides = withoutLabel().slice();
      for (const row of listing(label)) sides[row] = 1;
      return sides;
    },
  };
}

function columnFlags(columnSet: ScoreColumns, skips: boolean, examples: Examples): Flags {
  const labels = columnSet.keys.map(labelOf);
  const ownPlaces = placesOf(labels);
  const columns = columnSet.fields.map((field) => {
    const column = examples.tables.texts(field);
    const keys = column.levels.map((level) => keyOf(labelOf(level)));
    // Beside 0 and 1, a -1 means that the label is unknown.
    const sides = keys.map((key) => (key === '-1' && keys.includes('0') ? 0 : polarityOf(key)));
    const malformed = sides.map((side) => side === 0);
    if (skips) examples.selection.skipLevels(field, column, malformed, '0 or 1');
    return { column, sides };
  });
  return {
    columnSet,
    labels: () => labels,
    labelsAt: (row) => labels.filter((_, place) => columns[place].sides[columns[place].column.codes[row]] > 0),
    isMalformed: (row) => columns.some(({ column, sides }) => sides[column.codes[row]] === 0),
    rowsWith(label, places = ownPlaces) {
      const { column, sides } = columns[places.get(label) ?? 0];
      const byLevel = sides.map((side) => (!places.has(label) ? 0 : side === 0 ? LEFT_OUT : Number(side > 0)));
      return examples.selection.recodeToSides(column, byLevel);
    },
  };
}
