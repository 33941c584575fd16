import { Field } from '../../infer/field';
import { recordKeysOf, valueAtKey } from '../../infer/record-keys';
import { findCalled } from '../../infer/vocabulary';
import { parsed } from '../../infer/whole-cells';
import type { TextColumn } from '../../read/builders';
import type { Cell } from '../../read/cells/cell';
import { isList, isRecord } from '../../read/cells/json';
import { hashKey, idOf } from '../../read/cells/key';
import { readNumber } from '../../read/cells/number';
import { cellText, compareBytes, isBlank } from '../../read/cells/text';
import { relevantOnly, type Judged, type Retrieved } from './data';
import type { ByQuery } from './sources';

// Columns with a list of documents in each cell.

export interface ListColumn {
  readonly field: Field;
  /** The key of a document's id, where the items are records. */
  readonly idKey: string | undefined;
}

interface ListedDocument {
  readonly id: string;
  /** Its score or its grade; NaN where it has none. */
  readonly number: number;
}

/** Returns a function that gives a cell's documents: ids, records with an id, pairs of an id and a number, or a map from ids to numbers. */
function documentReader({ field, idKey }: ListColumn): (cell: Cell) => ListedDocument[] | undefined {
  const keys = recordKeysOf(field);
  const idAt = idKey !== undefined && keys.includes(idKey) ? idKey : findCalled(keys, 'hitId', String);
  const numberAt = findCalled(keys, 'hitNumber', String);
  const isNested = holdsNestedLists(field);
  return (cell) => {
    const value = parsed(cell);
    if (isRecord(value)) return Object.entries(value).map(([id, number]) => ({ id, number: readNumber(number) }));
    if (isBlank(value)) return undefined;
    const items = isList(value) ? value : cellText(value).split(field.separator ?? '\0');
    return (isNested ? items.flat() : items).map((item) => {
      if (isList(item)) return { id: cellText(item[0]), number: readNumber(item[1]) };
      if (!isRecord(item)) return { id: cellText(item), number: NaN };
      // A record without the id still takes up its place.
      const id = cellText((idAt === undefined ? undefined : valueAtKey(item, idAt)) ?? item);
      return { id, number: numberAt === undefined ? NaN : readNumber(item[numberAt]) };
    });
  };
}

/** Whether each cell is `[[a, b, c]]`, as a search for a batch of one query returns. Two items may be an id and its score. */
function holdsNestedLists({ cells }: Field): boolean {
  const lists = cells.filter(isList).filter(({ length }) => length > 0);
  const inner = lists.flatMap(([first, ...others]) => (isList(first) && others.length === 0 ? [first] : []));
  const isOfOneKind = (items: readonly Cell[]) =>
    items.every((item) => typeof item === typeof items[0] && (typeof item !== 'number' || Number.isInteger(item)));
  const arePairs = inner.every((items) => items.length === 2 && typeof items[1] === 'number');
  return inner.length === lists.length && inner.every(isOfOneKind) && !arePairs;
}

/** The ids in a column's sampled cells. */
export function sampledIds(column: ListColumn): string[] {
  const documentsIn = documentReader(column);
  return column.field.cells.flatMap((cell) => documentsIn(cell) ?? []).map(({ id }) => idOf(id.trim()));
}

/** A loaded column of lists. The place in a list is the rank, and a map is ordered by its scores. */
export function retrievedIn({ codes, levels }: TextColumn, column: ListColumn, sign: 1 | -1): ByQuery<Retrieved>['at'] {
  const documentsIn = documentReader(column);
  return (row) => {
    const text = levels[codes[row]];
    const documents = documentsIn(text)?.filter(({ id }) => id.trim() !== '');
    if (text.startsWith('{')) documents?.sort((a, b) => sign * (b.number - a.number) || compareBytes(b.id, a.id));
    return (
      documents && {
        keys: Float64Array.from(documents, ({ id }) => hashKey(id)),
        describe: (places) =>
          Promise.resolve(
            places.map((place) => ({ id: documents[place].id, score: documents[place].number || undefined })),
          ),
      }
    );
  };
}

export function relevantIn({ codes, levels }: TextColumn, column: ListColumn): ByQuery<Judged>['at'] {
  const documentsIn = documentReader(column);
  return (row) => {
    const documents = documentsIn(levels[codes[row]]);
    const grades = documents?.map(({ number }) => (Number.isNaN(number) ? 1 : number)) ?? [];
    if (grades.includes(Infinity)) return undefined;
    return (
      documents &&
      relevantOnly(
        documents.map(({ id }) => hashKey(id)),
        grades,
        (places) => Promise.resolve(places.map((place) => documents[place].id)),
      )
    );
  };
}
