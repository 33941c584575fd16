import { InputError } from '../../../shared/problem';
import { countText } from '../../../shared/text';
import type { Grid } from '../grid';
import type { JsonValue } from './value';

/**
 * Several maps from key to value as a grid, with the keys in its first column. The written order is kept, because a
 * labels file may be paired with them by position.
 */
export function lineUp(names: readonly string[], maps: readonly JsonValue[]): Grid {
  const [first, ...others] = maps;
  if (!others.every((map) => haveSameKeys(map, first))) return byKey(names, maps);
  const cellAt: Grid['cellAt'] = (row, column) => (column === 0 ? first.keyAt(row) : maps[column - 1].valueAt(row));
  return { names, length: first.length, cellAt };
}

function haveSameKeys(a: JsonValue, b: JsonValue): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a.keyAt(index) !== b.keyAt(index)) return false;
  return true;
}

/** This keeps every key and value on the heap. */
function byKey(names: readonly string[], maps: readonly JsonValue[]): Grid {
  if (maps.reduce((sum, { length }) => sum + length, 0) > MAX_CELLS_BY_KEY) {
    const message = `The columns of this JSON list different keys, and hold more than the limit of ${countText(MAX_CELLS_BY_KEY)} values for that; save it as JSON Lines, CSV or Parquet.`;
    throw new InputError('over-limit', message);
  }
  const parsed = maps.map((map) => new Map(map.first(Infinity).map((index) => [map.keyAt(index), map.valueAt(index)])));
  const keys = [...new Set(parsed.flatMap((map) => [...map.keys()]))];
  const cellAt: Grid['cellAt'] = (row, column) => (column === 0 ? keys[row] : parsed[column - 1].get(keys[row]));
  return { names, length: keys.length, cellAt };
}

const MAX_CELLS_BY_KEY = 4_000_000;
