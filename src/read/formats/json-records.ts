import { entryOf, isList, isRecord } from '../cells/json';
import { checkColumnCount } from '../job';
import type { Cell } from '../table';

/** How a list of JSON values maps to columns: objects by key, lists by place, anything else as one column. */
export interface RecordShape {
  readonly names: readonly string[];
  readonly cellsOf: (record: unknown) => readonly Cell[];
}

export function shapeOf(records: readonly unknown[]): RecordShape {
  const objects = records.filter(isRecord);
  if (objects.length * 2 > records.length) {
    const keys = new Set<string>();
    for (const record of objects) {
      for (const key of Object.keys(record)) keys.add(key);
      checkColumnCount(keys.size);
    }
    const names = [...keys];
    return { names, cellsOf: (record) => (isRecord(record) ? names.map((name) => entryOf(record, name)) : []) };
  }
  const first = records.at(0);
  const isTuple = (record: unknown) => isList(record) && isList(first) && record.length === first.length;
  if (isList(first) && first.length > 0 && records.filter(isTuple).length > 0.9 * records.length) {
    return { names: first.map(() => ''), cellsOf: (record) => (isList(record) && isTuple(record) ? record : []) };
  }
  return { names: [''], cellsOf: (record) => [record] };
}
