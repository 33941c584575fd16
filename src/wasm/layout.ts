// Memory is a few fixed areas, and nothing is allocated. Pages that are never touched cost nothing.

/** The caller puts the text here, with a line feed after it. Loops may read, but not trust, what lies beyond. */
export const TEXT: usize = 1 << 16;
export const TEXT_BYTES: usize = 1 << 21;
/** The wanted columns of the rows read, each column in a stretch of its own. */
export const VALUES: usize = TEXT + TEXT_BYTES + 64;
export const VALUES_BYTES: usize = 1 << 20;
/** The keys of a JSON line, as they are written. */
export const KEYS: usize = VALUES + VALUES_BYTES;
export const KEYS_BYTES: usize = 1 << 20;
export const LABELS: usize = KEYS + KEYS_BYTES + 64;
export const LABELS_BYTES: usize = 1 << 20;
const COLUMNS: usize = LABELS + LABELS_BYTES;
export const MAX_COLUMNS: i32 = 1 << 16;
const COLUMN_BYTES: usize = 64;

@unmanaged
export class Column {
  /** Where its values go: 8 bytes a row for numbers, 4 for the codes of labels. 0 if it is not wanted. */
  values: usize;
  /** The decimal mark of a column of numbers; 0 for labels. */
  mark: i32;
  /** In delimited text, how many unwanted cells that a delimiter ends start with this one. */
  run: i32;
  /** The codes of the commonest labels, once met. */
  zero: i32;
  one: i32;
  key: usize;
  keyBytes: usize;
  /** In a JSON line, where its value lies. */
  from: usize;
  to: usize;
}

/** Tells the labels of one scan from those of another, which has other codes for them. */
export let scan: u32 = 0;
/** Where the first row that was not read starts, and how many lines lie before it. */
export let next: usize = 0;
export let lines: i32 = 0;

export function beginScan(): void {
  scan++;
}

export function describeColumn(index: i32, values: usize, mark: i32, run: i32, key: usize, keyBytes: usize): void {
  const column = columnAt(index);
  column.values = values;
  column.mark = mark;
  column.run = run;
  column.zero = column.one = 0;
  column.key = key;
  column.keyBytes = keyBytes;
}

export function columnAt(index: i32): Column {
  return changetype<Column>(COLUMNS + usize(index) * COLUMN_BYTES);
}

export function endAt(start: usize, passedLines: i32): void {
  next = start;
  lines = passedLines;
}

memory.grow(i32((COLUMNS + usize(MAX_COLUMNS) * COLUMN_BYTES) >> 16) + 1 - memory.size());
