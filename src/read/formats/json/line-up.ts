import { InputError } from '../../../shared/problem';
import { countText } from '../../../shared/text';
import type { JsonValue } from './value';

/**
 * Several maps from key to value, aligned as rows. The written order is kept, because a labels file may be paired with
 * them by position.
 */
interface LinedUp {
  readonly length: number;
  readonly keyAt: (row: number) => string;
  readonly valueAt: (row: number, map: number) => unknown;
}

export function lineUp(maps: readonly JsonValue[]): LinedUp {
  const [first, ...others] = maps;
  if (!others.every((map) => haveSameKeys(map, first))) return byKey(maps);
  return { length: first.length, keyAt: (row) => first.keyAt(row), valueAt: (row, map) => maps[map].valueAt(row) };
}

function haveSameKeys(a: JsonValue, b: JsonValue): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a.keyAt(index) !== b.keyAt(index)) return false;
  return true;
}

/** This keeps every key and value on the heap. */
function byKey(maps: readonly JsonValue[]): LinedUp {
  if (maps.reduce((sum, { length }) => sum + length, 0) > MAX_CELLS_BY_KEY) {
    const message = `The columns of this JSON list different keys, and hold more than the limit of ${countText(MAX_CELLS_BY_KEY)} values for that; save it as JSON Lines, CSV or Parquet.`;
    throw new InputError('over-limit', message);
  }
  const parsed = maps.map((map) => new Map(map.first(Infinity).map((index) => [map.keyAt(index), map.valueAt(index)])));
  const keys = [...new Set(parsed.flatMap((map) => [...map.keys()]))];
  return { length: keys.length, keyAt: (row) => keys[row], valueAt: (row, map) => parsed[map].get(keys[row]) };
}

const MAX_CELLS_BY_KEY = 4_000_000;
