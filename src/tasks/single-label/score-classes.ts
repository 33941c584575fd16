import { memoize } from '../../core/memoize';
import { isRare } from '../../core/rare';
import type { ReadOptions } from '../../shared/options';
import { problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import {
  agreeingRows,
  agreesFarBetter,
  areClassesSettled,
  classesIn,
  classMapper,
  commonestPartners,
  crossCounts,
  shifted,
  totalOf,
  unlessConfirmed,
  type ClassOf,
} from '../classification/agreement';
import type { ClassData } from '../classification/class-data';
import { CHOOSE_SCORE } from '../classification/guess';
import type { LabelColumn } from '../classification/labels';
import { matchColumns, type Matching } from '../classification/match-columns';
import type { ScoreColumns } from '../classification/score-columns';
import { listedClasses } from './class-list';

// Which class each column of a model's scores is for. The names suggest it, and the rows confirm or correct that.

export type LabelledRows = Pick<ClassData, 'columns' | 'truth' | 'reference' | 'selection' | 'sign'>;

/** `classes` must be sorted. */
export function classesOfColumns(
  columnSet: ScoreColumns,
  classes: readonly string[],
  rows: LabelledRows,
  readOptions: ReadOptions,
): Matching {
  const mapped = columnSet.keys.map(classMapper(readOptions.map, classes));
  if (mapped.every((label) => label !== undefined)) return { classes: mapped };
  const topColumn = topColumnOf(columnSet, rows);
  const counts = memoize(() =>
    crossCounts(rows.selection.status, topColumn, classesIn(rows.truth), sampleSize(columnSet)),
  );
  const rowsRight = (columnClasses: readonly (string | undefined)[]) =>
    agreeingRows(counts(), (column) => columnClasses[Number(column)]);
  const named = listedClasses(columnSet, classes, rowsRight) ?? matchColumns(columnSet, classes);
  if (areClassesSettled(readOptions)) return { classes: named.classes.map((label, column) => mapped[column] ?? label) };

  const proven =
    rows.reference && provenClasses(columnSet, topColumn, rows.reference, named.classes, rows.selection.status);
  if (proven) {
    const changed = proven.findIndex((label, column) => label !== named.classes[column]);
    // An order that was only a guess is replaced without a warning.
    if (changed < 0 || named.warning) return { classes: proven };
    const message = `${quote(columnSet.fields[changed].name)} was taken for the score of ${quote(proven[changed])}, because it is highest wherever the predicted label is that.`;
    return { classes: proven, warning: problem('guessed-columns', message, CHOOSE_SCORE) };
  }
  const fromOne = named.classes.map((label) => shifted(label, 1) ?? label);
  if (
    named.classes[0] === '0' &&
    !classes.includes('0') &&
    agreesFarBetter(rowsRight(fromOne), rowsRight(named.classes))
  ) {
    const message = `${quote(columnSet.fields[0].name)} was taken for the score of class 1, because the truth counts its classes from 1.`;
    const map = columnSet.keys.map((key, column) => [key, fromOne[column]] as const);
    const fix = { kind: 'apply', title: 'Confirm that', readOptions: { map } } as const;
    return { classes: fromOne, warning: problem('guessed-columns', message, { fix }) };
  }
  return {
    ...named,
    warning: named.warning && unlessConfirmed(named.warning, counts(), (column) => named.classes[Number(column)]),
  };
}

/** Finding a row's highest score reads every column, so a wide file gets a smaller sample. */
export function sampleSize({ fields }: ScoreColumns): number {
  return Math.min(20_000, Math.ceil(5_000_000 / fields.length));
}

/** Returns a function that gives the index of a row's highest score as a text, or `undefined` for a tie. */
export function topColumnOf(
  { fields }: ScoreColumns,
  { columns, sign }: Pick<LabelledRows, 'columns' | 'sign'>,
): ClassOf {
  const scores = fields.map((field) => columns.numbers(field));
  return (row) => {
    let top = -1;
    let highest = -Infinity;
    for (let column = 0; column < scores.length; column++) {
      const score = sign * scores[column][row];
      if (score === highest) top = -1;
      if (score > highest) {
        top = column;
        highest = score;
      }
    }
    return top < 0 ? undefined : String(top);
  };
}

const MIN_ROWS = 20;

/** The classes that the predicted labels give the columns, if they always follow the highest score. */
function provenClasses(
  columnSet: ScoreColumns,
  topColumn: ClassOf,
  predicted: LabelColumn,
  named: readonly string[],
  status: Uint8Array,
): string[] | undefined {
  const counts = crossCounts(status, topColumn, classesIn(predicted), sampleSize(columnSet));
  const partners = commonestPartners(counts);
  const total = totalOf(counts);
  const exceptions = total - agreeingRows(counts, (column) => partners.get(column));
  const taken = new Set(partners.values());
  if (
    total < Math.max(MIN_ROWS, 3 * partners.size) ||
    !isRare(exceptions, total) ||
    taken.size < Math.max(2, partners.size)
  )
    return undefined;
  // A column that is never the highest has the one class that is left. With several, the order is not proven.
  const left = named.filter((label) => !taken.has(label));
  if (left.length > 1 || left.length !== named.length - partners.size) return undefined;
  return named.map((_, column) => partners.get(String(column)) ?? left[0]);
}
