import { inBlocks } from '../core/blocks';
import { sumOf } from '../core/counts';
import { gather, rowsWhere } from '../core/partition';
import type { Field } from '../infer/field';
import { hashKey, idOf } from '../read/cells/key';
import { pluck, unpack } from '../read/cells/nested';
import { cellText } from '../read/cells/text';
import type { ColumnStore, Wanted } from './column-store';

/** A loaded column of ids. They are compared as texts if the field is from `Field.asKeys`, and otherwise as numbers. */
export interface IdColumn {
  readonly store: ColumnStore;
  readonly field: Field;
  /** The rows to take, if not all. -1 stands for a row without an id. */
  readonly rows?: Int32Array;
}

/** Rows have the same key where they have the same id. Keys count from 1 in order of appearance, and 0 is no id. */
export interface RowKeys {
  /** By column and row. */
  readonly keys: readonly Int32Array[];
  /** Every key is below this. */
  readonly count: number;
}

/** A longer file's text ids are loaded as hashes, which is far quicker and smaller. */
const MAX_ROWS_AS_TEXTS = 50_000;
/** Ids that repeat more often than this, as those of groups do, are meant to repeat, and a repeat raises no doubt. */
const MAX_DOUBTFUL_REPEATS = 2000;
const MAX_ROWS_READ_BACK = 50_000;
const NO_GROUP = ['NA', 'NaN', 'nan', 'null', 'NULL', 'None'].map(hashKey);

/** The fields as they are if they all hold exact numbers, so that `7` is `7.00`; else their texts. */
export function asNumbersOrTexts(fields: readonly Field[]): readonly Field[] {
  const areNumbers = fields.every((field) => field.kind === 'number' && Math.max(field.max, -field.min) < 1e15);
  return areNumbers ? fields : fields.map((field) => field.asKeys());
}

/** What must be loaded before these fields can be keys. */
export function wantedForKeys(fields: readonly Field[]): Required<Wanted> {
  return { numbers: fields.filter((field) => !keepsTexts(field)), texts: fields.filter(keepsTexts) };
}

/**
 * Gives rows their keys by hash, and then by the ids themselves wherever a hash is in doubt. With `areGroups`, ids are
 * expected to repeat, and a word such as `NA` is no id.
 */
export async function rowKeys(columns: readonly IdColumn[], areGroups = false): Promise<RowKeys> {
  const byHash = keysByHash(columns.map(hashesOf), areGroups);
  let { count } = byHash;
  const keyOfId = new Map<string, number>();
  const taken = new Set<number>();
  for (const [column, rows] of rowsInDoubt(columns, byHash).entries()) {
    const keys = byHash.keys[column];
    for (const [index, id] of (await idsAt(columns[column], rows)).entries()) {
      // The first id with a hash keeps its key, and any other gets a new one.
      const key = keyOfId.get(id) ?? (taken.has(keys[rows[index]]) ? count++ : keys[rows[index]]);
      keyOfId.set(id, key);
      taken.add(key);
      keys[rows[index]] = key;
    }
  }
  return { ...byHash, count };
}

/** Whether two columns list the same ids in the same order, which is quicker to find than their keys. */
export function haveSameIds(columns: readonly IdColumn[]): boolean {
  const [a, b] = columns.map<ArrayLike<unknown>>(columns.every(({ field }) => keepsTexts(field)) ? textsOf : hashesOf);
  let row = 0;
  while (row < a.length && Object.is(a[row], b[row])) row++;
  return row === a.length && row === b.length;
}

function keepsTexts({ notation, place }: Field): boolean {
  return notation === 'key' && place.table.expectedRows <= MAX_ROWS_AS_TEXTS;
}

function textsOf({ store, field, rows }: IdColumn): string[] {
  const { codes, levels } = store.texts(field);
  return Array.from(rows ? gather(codes, rows, Int32Array) : codes, (code) => idOf(levels[code]));
}

/** By row, the id's `hashKey` or its number. */
export function hashesOf(column: IdColumn): Float64Array {
  const { store, field, rows } = column;
  if (keepsTexts(field)) return Float64Array.from(textsOf(column), hashKey);
  return rows ? gather(store.numbers(field), rows, Float64Array) : store.numbers(field);
}

async function idsAt(column: IdColumn, indices: Int32Array): Promise<string[]> {
  const { store, field, rows } = column;
  if (keepsTexts(field)) return textsOf({ ...column, rows: rows ? gather(rows, indices, Int32Array) : indices });
  const fetched = indices.length > 0 ? await store.fetch(Array.from(indices, (index) => rows?.[index] ?? index)) : [];
  const { column: at, path } = field.place;
  return fetched.map(({ cells }) => idOf(cellText(path.length > 0 ? pluck(unpack(cells[at]), path) : cells[at])));
}

/** By column: every row where the texts are at hand, and otherwise those whose hash repeats within a column. */
function rowsInDoubt(columns: readonly IdColumn[], { keys, count }: RowKeys): Int32Array[] {
  const rowsWith = (isInDoubt: (key: number) => boolean) =>
    keys.map((column) => rowsWhere(column.length, (row) => column[row] > 0 && isInDoubt(column[row])));
  if (columns.every(({ field }) => keepsTexts(field))) return rowsWith(() => true);
  if (columns[0].field.notation !== 'key') return [];
  const repeated = new Set(keys.flatMap((column) => fewRepeats(column, count)));
  const rows = repeated.size > 0 ? rowsWith((key) => repeated.has(key)) : [];
  return sumOf(rows.map(({ length }) => length)) <= MAX_ROWS_READ_BACK ? rows : [];
}

function fewRepeats(keys: Int32Array, count: number): number[] {
  const isSeen = new Uint8Array(count);
  const repeats: number[] = [];
  for (let row = 0; row < keys.length; row++) {
    if (keys[row] > 0 && isSeen[keys[row]] && repeats.push(keys[row]) > MAX_DOUBTFUL_REPEATS) return [];
    isSeen[keys[row]] = 1;
  }
  return repeats;
}

function keysByHash(columns: readonly Float64Array[], areGroups: boolean): RowKeys {
  // Open addressing, at most two thirds full, because a `Map` is slower and holds only 2^24 entries. A slot is the two
  // halves of a hash and then its key, which side by side take one visit to memory.
  const expected = areGroups ? 1000 : Math.max(...columns.map(({ length }) => length));
  let mask = 2 ** Math.ceil(Math.log2(1.5 * expected + 2)) - 1;
  let slots = new Int32Array(3 * (mask + 1));
  let count = 1;
  const slotOf = (low: number, high: number) => {
    let slot = mixBits(low, high) & mask;
    while (slots[3 * slot + 2] !== 0 && (slots[3 * slot] !== low || slots[3 * slot + 1] !== high))
      slot = (slot + 1) & mask;
    return 3 * slot;
  };
  const put = (slot: number, low: number, high: number, key: number) => {
    slots[slot] = low;
    slots[slot + 1] = high;
    return (slots[slot + 2] = key);
  };
  const grow = (old: Int32Array) => {
    slots = new Int32Array(2 * old.length);
    mask = 2 * mask + 1;
    for (let at = 0; at < old.length; at += 3)
      if (old[at + 2] !== 0) put(slotOf(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
  };
  const keyOf = (hash: number) => {
    if (3 * count > 2 * (mask + 1)) grow(slots);
    // Adding 0 makes −0 and 0 the same.
    DOUBLE[0] = hash + 0;
    const slot = slotOf(HALVES[0], HALVES[1]);
    if (slots[slot + 2] !== 0 || Number.isNaN(hash) || (areGroups && NO_GROUP.includes(hash))) return slots[slot + 2];
    return put(slot, HALVES[0], HALVES[1], count++);
  };
  const keys = columns.map((hashes) => {
    const found = new Int32Array(hashes.length);
    inBlocks(hashes.length, (from, to) => {
      for (let row = from; row < to; row++) found[row] = keyOf(hashes[row]);
    });
    return found;
  });
  return { keys, count };
}

const DOUBLE = new Float64Array(1);
const HALVES = new Int32Array(DOUBLE.buffer);

function mixBits(low: number, high: number): number {
  let hash = Math.imul(low ^ (low >>> 16), 0x9e3779b1) ^ high;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
