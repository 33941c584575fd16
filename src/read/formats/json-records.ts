import { entryOf, isList, isRecord } from '../cells/json';
import { checkColumnCount } from '../job';
import type { Cell } from '../table';

/** How a list of JSON values maps to columns: objects by key, lists by place, anything else as one column. */
export interface RecordShape {
  readonly names: readonly string[];
  readonly by: 'key' | 'place' | 'whole';
}

export function shapeOf(records: readonly unknown[]): RecordShape {
  const objects = records.filter(isRecord);
  if (objects.length * 2 > records.length) {
    const keys = new Set<string>();
    for (const record of objects) {
      for (const key of Object.keys(record)) keys.add(key);
      checkColumnCount(keys.size);
    }
    return { names: [...keys], by: 'key' };
  }
  const first = records.at(0);
  const isTuple = (record: unknown) => isList(record) && isList(first) && record.length === first.length;
  if (isList(first) && first.length > 0 && records.filter(isTuple).length > 0.9 * records.length) {
    return { names: first.map(() => ''), by: 'place' };
  }
  return { names: [''], by: 'whole' };
}

export function cellsOf({ names, by }: RecordShape, record: unknown): readonly Cell[] {
  switch (by) {
    case 'key':
      return isRecord(record) ? names.map((name) => entryOf(record, name)) : [];
    case 'place':
      return isList(record) && record.length === names.length ? record : [];
    case 'whole':
      return [record];
  }
}
