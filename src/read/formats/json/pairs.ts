import { firstAtLeast } from '../../../core/sort';
import type { OpenJob } from '../../job';
import type { Grid } from '../grid';
import type { JsonValue } from './value';

const SAMPLED = 100;

/**
 * `{ "a": { "x": 12.5, … }, … }` as a row for each pair of an outer and an inner key. Unless the job reads pairs, the
 * inner keys must differ from map to map, as the classes of a record or the rows of a column do not.
 */
export function pairsGrid(document: JsonValue, { hints, readsPairs }: OpenJob): Grid | undefined {
  if (document.kind !== 'object' || document.length === 0) return undefined;
  const first = document.first(SAMPLED);
  if (!first.every((index) => document.kindAt(index) === 'object')) return undefined;
  const maps = first.flatMap((index) => document.open(index) ?? []);
  if (!maps.every(holdsNumbers)) return undefined;
  const keys = maps.map((map) => map.firstKeys(2 * SAMPLED));
  const distinct = [...new Set(keys.flat())];
  const namesColumn = (key: string) => key.length < 20 && (hints.namesTruth(key) || hints.namesPrediction(key));
  const hasColumnNames =
    distinct.filter((key) => hints.isKnown(key) && !/\d/.test(key)).length * 2 > distinct.length ||
    document.firstKeys(SAMPLED).some(namesColumn);
  const keysDiffer = distinct.length > 1.5 * Math.max(...keys.map(({ length }) => length));
  if (hasColumnNames || !(keysDiffer || readsPairs)) return undefined;

  // An empty map keeps one row, so that its key is not lost.
  const ends = new Float64Array(document.length);
  for (let index = 0, rows = 0; index < ends.length; index++) ends[index] = rows += document.open(index)?.length || 1;
  let opened: { readonly index: number; readonly key: string; readonly map: JsonValue | undefined } | undefined;
  return {
    names: ['query', 'document', 'score'],
    length: ends[ends.length - 1],
    cellAt(row, column) {
      const index = firstAtLeast(ends, row + 1);
      if (opened?.index !== index) opened = { index, key: document.keyAt(index), map: document.open(index) };
      const { key, map } = opened;
      const place = row - (index === 0 ? 0 : ends[index - 1]);
      if (column === 0) return key;
      if (map?.kind !== 'object' || map.length === 0) return column === 1 ? undefined : 0;
      return column === 1 ? map.keyAt(place) : map.valueAt(place);
    },
  };
}

function holdsNumbers(map: JsonValue): boolean {
  return map
    .first(2 * SAMPLED)
    .every((index) => map.kindAt(index) === 'scalar' && typeof map.valueAt(index) === 'number');
}
