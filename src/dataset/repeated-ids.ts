import { inBlocks } from '../core/blocks';
import { rowsWhere } from '../core/partition';
import { sortedSides } from '../core/sort';
import { LEFT_OUT, NEGATIVE } from '../core/sorted-scores';
import type { Field } from '../infer/field';
import { problem, type Problem } from '../shared/problem';
import { plural, quote } from '../shared/text';
import { ColumnStore } from './column-store';
import { asNumbersOrTexts, hashesOf, rowKeys, type IdColumn } from './row-keys';
import { KEPT, type Selection } from './selection';

/** Above this many rows, only the sample is checked for repeated ids. It allows for row estimates being a little high. */
const MAX_IDS_READ = 1_150_000;

/** The id as it must be loaded for `repeatedIdWarnings`; none if the file is too long to read it only for that. */
export function idsToCheck(id: Field | undefined, isPaired: boolean): readonly Field[] {
  if (id && isPaired) return [id.asKeys()];
  return asNumbersOrTexts(id && id.place.table.expectedRows <= MAX_IDS_READ ? [id] : []);
}

export async function repeatedIdWarnings(
  store: ColumnStore,
  id: Field,
  isPaired: boolean,
  selection: Selection,
): Promise<Problem[]> {
  const field = idsToCheck(id, isPaired).at(0);
  // The sample has rows that filters drop, and those of every stacked model.
  const inSample = () =>
    store.stackedRows || !selection.keepsAll() ? 0 : id.keys.filter(Boolean).length - id.levels.length;
  const repeats = field ? await repeatedIds({ store, field }, selection) : inSample();
  const message = `${field ? '' : 'At least '}${plural(repeats, 'row repeats', 'rows repeat')} an earlier ${quote(id.name)}; if the file stacks several runs or models, keep the rows of one.`;
  return repeats > 0 ? [problem('duplicate-ids', message, { fix: { kind: 'choose', what: 'where' } })] : [];
}

/** Sorting finds sooner than keys do that no hash repeats, which is the usual case. */
async function repeatedIds(column: IdColumn, { status }: Selection): Promise<number> {
  const hashes = hashesOf(column);
  if (isAscending(hashes)) return 0;
  const sides = status.map((state, row) => (state === KEPT && !Number.isNaN(hashes[row]) ? NEGATIVE : LEFT_OUT));
  const [sorted] = sortedSides({ scores: hashes, sides, sign: 1 });
  if (sorted.every((hash, i) => hash !== sorted[i - 1])) return 0;
  const { count } = await rowKeys([{ ...column, rows: rowsWhere(sides.length, (row) => sides[row] === NEGATIVE) }]);
  return sorted.length - (count - 1);
}

function isAscending(ids: Float64Array): boolean {
  let ascending = true;
  inBlocks(ids.length - 1, (from, to) => {
    let row = from;
    while (row < to && ids[row + 1] > ids[row]) row++;
    if (row < to) ascending = false;
  });
  return ascending;
}
