import { firstAtLeast } from '../../../core/sort';
import { hasKnownWord, hasRole } from '../../../infer/vocabulary';
import type { Grid } from '../grid';
import type { JsonValue } from './value';

const SAMPLED = 100;

/**
 * `{ "q1": { "d7": 12.5, … }, … }` as a row for each query and document. Unless `isForced`, the inner keys must differ from
 * map to map, as the classes of a record or the rows of a column do not.
 */
export function pairsGrid(document: JsonValue, isForced: boolean): Grid | undefined {
  if (document.kind !== 'object' || document.length === 0) return undefined;
  const first = Array.from({ length: Math.min(SAMPLED, document.length) }, (_, index) => index);
  if (!first.every((index) => document.kindAt(index) === 'object')) return undefined;
  const keys = first.map((index) => numberKeys(document.open(index)));
  if (keys.some((own) => own === undefined)) return undefined;
  const distinct = new Set(keys.flatMap((own) => own ?? []));
  const isNamed = (key: string) => hasKnownWord(key) && !/\d/.test(key);
  const hasColumnNames =
    [...distinct].filter(isNamed).length * 2 > distinct.size ||
    first.some(
      (index) =>
        hasRole(document.keyAt(index), 'truth', 'label', 'score', 'predicted') && document.keyAt(index).length < 20,
    );
  if (hasColumnNames || (!isForced && distinct.size <= 1.5 * Math.max(...keys.map((own) => own?.length ?? 0))))
    return undefined;

  // A query without documents keeps one row, so that it is not lost.
  const ends = new Float64Array(document.length);
  for (let index = 0, rows = 0; index < ends.length; index++) ends[index] = rows += document.open(index)?.length || 1;
  let opened: { readonly index: number; readonly query: string; readonly map: JsonValue | undefined } | undefined;
  return {
    names: ['query', 'document', 'score'],
    length: ends[ends.length - 1],
    cellAt(row, column) {
      const index = firstAtLeast(ends, row + 1);
      if (opened?.index !== index) opened = { index, query: document.keyAt(index), map: document.open(index) };
      const { query, map } = opened;
      const place = row - (index === 0 ? 0 : ends[index - 1]);
      if (column === 0) return query;
      if (map?.kind !== 'object' || map.length === 0) return column === 1 ? undefined : 0;
      return column === 1 ? map.keyAt(place) : map.valueAt(place);
    },
  };
}

/** The first keys of a map, if their values are numbers. */
function numberKeys(map: JsonValue | undefined): string[] | undefined {
  const places = Array.from({ length: Math.min(map?.length ?? 0, 2 * SAMPLED) }, (_, index) => index);
  if (!map || !places.every((index) => map.kindAt(index) === 'scalar' && typeof map.valueAt(index) === 'number'))
    return undefined;
  return places.map((index) => map.keyAt(index));
}
