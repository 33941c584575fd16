import { isRare } from '../core/rare';
import type { Field } from '../infer/field';
import { holdsLabels, isNamedPrediction, isNamedTruth, isPlainLabel } from '../infer/kinds';
import type { TextColumn } from '../read/builders';
import { keyOf, labelOf } from '../read/cells/label';
import type { Job } from '../read/job';
import type { ColumnStore, Wanted } from './column-store';
import { KEPT } from './selection';

/**
 * Runs before planning. Reads in full the columns that the sample shows too little of, and adds rows with each of their
 * values to the sample. These are columns named like a truth or a prediction but empty in the sample and, if no name
 * identifies the truth, label columns with a rare class.
 */
export async function completeSample(store: ColumnStore, seeksTruth: boolean, job: Job): Promise<void> {
  if (store.table.sampleIsWhole) return;
  const namesTruth = (field: Field) => isNamedTruth(field) || isPlainLabel(field);
  const empty = store.fields.filter(
    (field) => field.kind === 'empty' && (namesTruth(field) || isNamedPrediction(field)),
  );
  const rare = seeksTruth && !store.fields.some(namesTruth) ? store.fields.filter(hasRareClass) : [];
  const incomplete = [...empty, ...rare].slice(0, MAX_INCOMPLETE);
  const numbers = incomplete.filter((field) => field.hasRole('score', 'margin'));
  const texts = incomplete.filter((field) => !numbers.includes(field));
  await store.load({ numbers, texts }, job);
  const rows = [
    ...numbers.flatMap((field) => rowsWithNumbers(store.numbers(field))),
    ...texts.flatMap((field) => rowsOfEachLevel(store.texts(field))),
  ];
  if (rows.length > 0) await store.extendSample([...new Set(rows)]);
}

/**
 * Adds rows that contradict a store's sample to that sample: rows with labels that it lacks, or with scores of another
 * range or kind. Files are often sorted, so a sample can mislead. Returns whether any rows were added. If there are
 * filters, `status` says which rows pass them.
 */
export async function addContradictingRows(
  store: ColumnStore,
  { numbers = [], texts = [] }: Wanted,
  status: Uint8Array | undefined,
): Promise<boolean> {
  if (store.table.sampleIsWhole) return false;
  // A long vector of scores is recognised by its shape, so no single value can contradict the sample.
  const scores = numbers.length > MAX_SCORES ? [] : numbers;
  const rows = [
    ...texts.flatMap((field) => unseenLabels(store.texts(field), field, status)),
    ...texts.slice(0, 1).flatMap((field) => unseenLength(store.texts(field), field, status)),
    ...scores.flatMap((field) => unseenRange(store.numbers(field), field, status)),
  ];
  if (rows.length > 0) await store.extendSample([...new Set(rows)]);
  return rows.length > 0;
}

const MAX_SCORES = 50;
/** Enough to show that a column has many more values than it seemed to. */
const MAX_LABELS = 40;

const MAX_INCOMPLETE = 20;
/** Enough rows of a class to tell whether a score separates it from the others. */
const ENOUGH_ROWS = 30;

function hasRareClass(field: Field): boolean {
  if (!holdsLabels(field) || field.levels.length > 2) return false;
  const rowsWith = (level: string) => field.keys.filter((key) => key === level).length;
  return field.levels.length === 1 || field.levels.some((level) => rowsWith(level) < ENOUGH_ROWS);
}

function rowsWithNumbers(values: Float64Array): number[] {
  const codes = new Int32Array(values.length).map((_, row) => (Number.isNaN(values[row]) ? 0 : 1));
  return rowsOfEachLevel({ codes, levels: ['', 'a number'] });
}

/** Picks evenly spread rows for each of the first `MAX_LABELS` levels. Picks none if all rows have the same level. */
function rowsOfEachLevel({ codes, levels }: TextColumn): number[] {
  const totals = new Int32Array(levels.length);
  for (const code of codes) totals[code]++;
  if (totals.includes(codes.length)) return [];
  const passed = new Int32Array(levels.length);
  const rows: number[] = [];
  codes.forEach((code, row) => {
    if (code > 0 && code <= MAX_LABELS && passed[code]++ % Math.ceil(totals[code] / ENOUGH_ROWS) === 0) rows.push(row);
  });
  return rows;
}

function unseenLabels({ codes, levels }: TextColumn, field: Field, status: Uint8Array | undefined): number[] {
  const seen = new Set(field.cells.map((cell) => keyOf(labelOf(cell))));
  if (seen.size > MAX_LABELS) return [];
  const kept = status ? codes.map((code, row) => (status[row] === KEPT ? code : 0)) : codes;
  const isPresent = new Uint8Array(levels.length).fill(status ? 0 : 1);
  if (status) for (const code of kept) isPresent[code] = 1;
  const rows: number[] = [];
  for (let code = 1; code < levels.length && rows.length < MAX_LABELS; code++) {
    if (isPresent[code] && !seen.has(keyOf(labelOf(levels[code])))) rows.push(kept.indexOf(code));
  }
  return rows.filter((row) => row >= 0);
}

/** A list whose length differs from the sample's is read as empty. In the last row, it may be a shorter final batch. */
function unseenLength({ codes }: TextColumn, { place, keys }: Field, status: Uint8Array | undefined): number[] {
  const last = status ? status.lastIndexOf(KEPT) : codes.length - 1;
  return place.list && keys.at(-1) !== '' && codes[last] === 0 ? [last] : [];
}

/** The range only matters for a column that was chosen as a score because its values looked like probabilities. */
function unseenRange(values: Float64Array, field: Field, status: Uint8Array | undefined): number[] {
  if (!field.isProbability || field.hasRole('score', 'margin', 'predicted')) return [];
  const rows: number[] = [];
  for (let row = 0; row < values.length && rows.length <= values.length / 50; row++)
    if ((values[row] < -0.001 || values[row] > 1.001) && (status?.[row] ?? KEPT) === KEPT) rows.push(row);
  // Enough rows are added that they are no longer rare in the sample either.
  return isRare(rows.length, values.length) ? [] : rows.slice(0, 2 + field.cells.length / 50);
}
