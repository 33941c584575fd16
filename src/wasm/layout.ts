// Memory is a few fixed areas, and nothing is allocated. Pages that are never touched cost nothing.

/** The caller puts the text here, followed by a line feed. Loops may read past it, but those bytes are arbitrary. */
export const TEXT: usize = 1 << 16;
export const TEXT_BYTES: usize = 1 << 21;
/** The wanted columns of the rows read, each column in its own region. */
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
  /** The decimal mark of a column of numbers; `KEY` for hashes; 0 for labels. */
  mark: i32;
  /** In delimited text, the number of consecutive unwanted cells from this one on, not counting a row's last cell. */
  run: i32;
  /** Whether its labels hardly ever repeat, so that caching them would cost more than it saves. */
  isDistinct: bool;
  key: usize;
  keyBytes: usize;
  /** In a JSON line, where its value lies. */
  from: usize;
  to: usize;
}

/** The codes of a column's labels 0 to 9 follow its other fields, in 2 bytes each. They are 0 until the label is seen. */
export function digitCodesOf(index: i32): usize {
  return changetype<usize>(columnAt(index)) + offsetof<Column>();
}

/** Identifies the current scan in the label cache, because each scan has its own codes. */
export let scan: u32 = 0;
/** Where the first row that was not read starts, and how many lines lie before it. */
export let next: usize = 0;
export let lines: i32 = 0;

export function beginScan(): void {
  scan++;
}

export function describeColumn(
  index: i32,
  values: usize,
  mark: i32,
  run: i32,
  isDistinct: bool,
  key: usize,
  keyBytes: usize,
): void {
  const column = columnAt(index);
  column.values = values;
  column.mark = mark;
  column.run = run;
  column.isDistinct = isDistinct;
  memory.fill(digitCodesOf(index), 0, 10 * 2);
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

// `scripts/wasm.js` sets the memory's size. Growing it here would detach its buffer, and once any buffer has been
// detached, V8 checks for that at each use of every typed array, which makes their loops about a third slower.
if (COLUMNS + usize(MAX_COLUMNS) * COLUMN_BYTES > usize(memory.size()) << 16) unreachable();
