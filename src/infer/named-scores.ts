import { groupBy } from '../core/group-by';
import { isProbabilityRange } from '../core/sorted-scores';
import type { Cell } from '../read/cells/cell';
import { isList } from '../read/cells/json';
import { compareLabels, isNumeric, labelOf } from '../read/cells/label';
import { unpack } from '../read/cells/nested';
import { readNumber } from '../read/cells/number';
import { isBlank } from '../read/cells/text';
import { Field, type FieldPlace } from './field';
import { hasRole, mentions, roleOf, wordsOf } from './vocabulary';

// A list of scores beside a list of class names, as the zero-shot pipeline of transformers writes them. Each row may have
// its own order, so a score belongs to the name at its position, and the position itself means nothing.

/** A column, or a key of a column of objects, with its sampled cells. */
export interface Sibling {
  readonly place: FieldPlace;
  readonly cells: readonly Cell[];
}

/** By sampled row; empty where it has no list. */
type Lists<T> = readonly (readonly T[])[];

/** A field for each class, if one of the siblings names the scores in a list. */
export function namedScoreFields(list: Sibling, siblings: readonly Sibling[]): Field[] | undefined {
  const key = ownName(list);
  if (!hasRole(key, 'score', 'margin', 'predicted') || hasRole(key, 'unrelated') || !holdsLists(list)) return undefined;
  const others = siblings.filter(
    (other) => other !== list && !hasRole(ownName(other), 'truth', 'unrelated', 'score', 'margin') && holdsLists(other),
  );
  if (others.length === 0) return undefined;
  const scores = listsOf(list, (item) => readNumber(item));
  if (!scores.some((row) => row.some((score) => Number.isFinite(score) && !Number.isInteger(score)))) return undefined;
  const areSorted = scores.every((row) => row.every((score, at) => at === 0 || !(score > row[at - 1])));
  // A truth that is a number counts positions, unless sorting has taken their meaning away.
  if (!areSorted && siblings.some(holdsPositions)) return undefined;

  const fitting = others
    .map((sibling) => ({ sibling, names: listsOf(sibling, labelOf) }))
    .filter(({ sibling, names }) => haveSameShape(names, scores) && areClasses(sibling, names, scores, areSorted))
    .map((found) => ({ ...found, isInOneOrder: new Set(found.names.map(String).filter(Boolean)).size === 1 }));
  // Beside sorted scores, a list in one order is the input, such as `candidate_labels`.
  const doubtOf = ({ sibling, isInOneOrder }: (typeof fitting)[number]) =>
    2 * Number(isInOneOrder === areSorted) + Number(stemOf(sibling) !== stemOf(list));
  const distanceOf = (sibling: Sibling) => Math.abs(siblings.indexOf(sibling) + 0.5 - siblings.indexOf(list));
  const best = fitting.sort((a, b) => doubtOf(a) - doubtOf(b) || distanceOf(a.sibling) - distanceOf(b.sibling)).at(0);
  if (!best) return undefined;

  const { names, sibling, isInOneOrder } = best;
  const classes = [...new Set(names.flat())];
  if (!isInOneOrder) classes.sort(compareLabels);
  const namedBy = {
    names: sibling.place,
    classes,
    longest: names.reduce((most, { length }) => Math.max(most, length), 0),
    unlisted: scores.every((row) => row.every((score) => Number.isNaN(score) || isProbabilityRange(score, score)))
      ? 0
      : NaN,
  };
  const byName = names.map((row, index) => new Map(row.map((name, at) => [name, scores[index][at]])));
  const { place } = list;
  return classes.map((name) => {
    const scorePlace: FieldPlace = {
      ...place,
      name: `${place.name}.${name}`,
      path: [...place.path, { name }],
      parent: { name: place.name, key: name, isList: true },
      list: place.list ?? { name: place.name, cells: list.cells },
      namedBy,
    };
    const cells = byName.map((row) => (row.size === 0 ? undefined : row.has(name) ? row.get(name) : namedBy.unlisted));
    return new Field(scorePlace, cells, false);
  });
}

/** The fields without the lists that only name the scores of others. */
export function withoutScoreNames(fields: readonly Field[]): readonly Field[] {
  const lists = new Set(fields.flatMap(({ place }) => place.namedBy?.names.name ?? []));
  return lists.size === 0 ? fields : fields.filter(({ name, place }) => !lists.has(place.list?.name ?? name));
}

/** Each class takes a column of numbers, even if a row lists only its best few. */
const MAX_PARTLY_LISTED = 1000;

/** Whether the lists name classes, rather than each row's own choices, documents or labels. */
function areClasses(sibling: Sibling, names: Lists<string>, scores: Lists<number>, areSorted: boolean): boolean {
  const listed = names.filter(({ length }) => length > 0);
  if (listed.some((row) => new Set(row).size < row.length)) return false;
  const classes = new Set(listed.flat());
  if (classes.size < 2 || (!areSorted && [...classes].every(isNumeric))) return false;
  if (listed.filter(({ length }) => length === classes.size).length >= 0.9 * listed.length)
    return areSorted || !ranksPositions(names, scores);
  // Where rows list only some classes, a list such as `predicted_labels` is the prediction itself.
  const key = ownName(sibling);
  return (
    areSorted &&
    hasRole(key, 'label') &&
    !hasRole(key, 'predicted') &&
    classes.size <= MAX_PARTLY_LISTED &&
    listed.every(({ length }) => length > 1)
  );
}

/** Whether the first name follows the position of the highest score. The names are then sorted, and the scores are not. */
function ranksPositions(names: Lists<string>, scores: Lists<number>): boolean {
  const rows = [...names.keys()].filter((row) => names[row].length > 0 && scores[row].length > 0);
  const topOf = (row: number) => scores[row].indexOf(Math.max(...scores[row]));
  const firsts = [...groupBy(rows, topOf).values()].map((sameTop) => new Set(sameTop.map((row) => names[row][0])));
  return firsts.every(({ size }) => size === 1) && new Set(firsts.flatMap((firstNames) => [...firstNames])).size > 1;
}

function haveSameShape(names: Lists<string>, scores: Lists<number>): boolean {
  const rows = [...scores.keys()].filter((row) => scores[row].length > 0);
  return rows.filter((row) => names[row].length === scores[row].length).length >= 0.9 * rows.length;
}

function holdsPositions(sibling: Sibling): boolean {
  const key = ownName(sibling);
  return (
    (hasRole(key, 'truth', 'label') || mentions(key, 'answer')) &&
    !hasRole(key, 'predicted') &&
    !sibling.place.labelNames &&
    sibling.cells.every((cell) => isBlank(cell) || Number.isInteger(readNumber(cell)))
  );
}

function holdsLists({ cells }: Sibling): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  return [filled[0], filled[filled.length >> 1], filled.at(-1)].some((cell) => isList(unpack(cell)));
}

/** A list of lists or of objects counts as none. */
function listsOf<T>({ cells }: Sibling, read: (item: Cell) => T): Lists<T> {
  const isPlain = (item: Cell) => item === null || typeof item !== 'object';
  return cells.map(unpack).map((cell) => (isList(cell) && cell.every(isPlain) ? cell.map(read) : []));
}

function ownName({ place }: Sibling): string {
  return place.parent?.key ?? place.header;
}

function stemOf(sibling: Sibling): string {
  return wordsOf(ownName(sibling))
    .filter((word) => !roleOf(word))
    .join(' ');
}
