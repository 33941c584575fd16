import { KEPT } from '../../read/selection';
import { problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ClassData } from '../classification/class-data';
import { CHOOSE_SCORE } from '../classification/guess';
import { classFinder, type Matching } from '../classification/match-columns';
import type { ScoreColumns } from '../classification/score-columns';

type Rows = Pick<ClassData, 'columns' | 'truth' | 'selection' | 'sign'>;

/**
 * Matches a list of scores to the class names that the file itself lists, if the labels use those names. Labels that
 * could also be indices into the list are taken as indices. If they all occur in the list as names too, the reading
 * that fits the scores better is used.
 */
export function listedClasses(columnSet: ScoreColumns, classes: readonly string[], rows: Rows): Matching | undefined {
  const { table, parent } = columnSet.fields[0].place;
  const names = table.classNames;
  if (!parent?.isList || names?.length !== columnSet.fields.length || new Set(names).size < names.length)
    return undefined;
  const found = names.map(classFinder(classes));
  const matched = new Set(found.filter((label) => label !== undefined)).size;
  const listed = found.map((label, place) => label ?? names[place]);
  const couldBePlaces = classes.every((label) => /^\d+$/.test(label) && Number(label) < names.length);
  if (!couldBePlaces) return matched > 0 ? { classes: listed } : undefined;
  if (matched < classes.length) return undefined;
  if (classes.every((label) => listed[Number(label)] === label)) return { classes: listed };

  const places = names.map((_, place) => String(place));
  const arePlaces = rowsRight(columnSet, places, rows) > rowsRight(columnSet, listed, rows);
  const message = `The labels could be names in the file's list of classes or places in it, and were taken for ${arePlaces ? 'places' : 'names'} because ${quote(columnSet.name)} fits those better; to be sure, give each class a column named after it.`;
  return { classes: arePlaces ? places : listed, warning: problem('guessed-columns', message, CHOOSE_SCORE) };
}

/** The size of the sample, which is spread evenly over the file. */
const MAX_ROWS = 2000;

/** Counts the sampled rows whose true class has the highest score, assuming that the columns are for `classes`. */
function rowsRight(
  { fields }: ScoreColumns,
  classes: readonly string[],
  { columns, truth, selection, sign }: Rows,
): number {
  const scores = fields.map((field) => columns.numbers(field));
  const { status } = selection;
  const step = Math.ceil(status.length / MAX_ROWS);
  let right = 0;
  for (let row = status.indexOf(KEPT); row >= 0; row = status.indexOf(KEPT, row + step)) {
    const top = scores.reduce((best, own, place) => (sign * own[row] > sign * scores[best][row] ? place : best), 0);
    if (classes[top] === truth.classes[truth.codes[row]]) right++;
  }
  return right;
}
