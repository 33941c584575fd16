import type { TextColumn } from './builders';
import { unwrap } from './cells/text';

/** For each row of one file, its partner's row in another; -1 where it has none. */
export interface Pairing {
  readonly partners: Int32Array;
  /** Rows of the other file that repeat an id, each beside the first row with that id. */
  readonly repeats: readonly (readonly [number, number])[];
  /** How many ids of the other file no row has. */
  readonly unclaimed: number;
}

export function pairById(own: TextColumn, other: TextColumn): Pairing {
  const keys = other.levels.map(idOf);
  const rowOf = new Map<string, number>();
  const repeats: [number, number][] = [];
  other.codes.forEach((code, row) => {
    if (keys[code] === '') return;
    const first = rowOf.get(keys[code]);
    if (first === undefined) rowOf.set(keys[code], row);
    else repeats.push([first, row]);
  });
  const byLevel = Int32Array.from(own.levels, (level) => rowOf.get(idOf(level)) ?? -1);
  const claimed = new Uint8Array(other.codes.length);
  for (const row of byLevel) if (row >= 0) claimed[row] = 1;
  return {
    partners: own.codes.map((code) => byLevel[code]),
    repeats,
    unclaimed: rowOf.size - claimed.reduce((sum, one) => sum + one, 0),
  };
}

/** An id as written, but for the `.0` that pandas gives whole numbers. `007` and `7` stay different. */
export function idOf(text: string): string {
  return /^[\w-]*$/.test(text) ? text : unwrap(text).replace(/^(\d+)\.0+$/, '$1');
}
