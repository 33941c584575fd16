import { flatText, PAGE_SIZE, searchPattern, type PlainValue, type RowPage } from '../../shared/rows';
import { shorten } from '../../shared/text';
import { cellAt, fetchJoined, listColumns, plainValue, type ListedSet } from './columns';
import type { FoundRows } from './find';

/** How much of a cell a page holds. */
export interface PageLimits {
  readonly rows: number;
  readonly characters: number;
}

const USUAL_LIMITS: PageLimits = { rows: PAGE_SIZE, characters: 240 };
const LONGEST_VALUE = 100_000;

/** One page of the rows that were found, with their text read back from the file. */
export async function rowPage(
  set: ListedSet,
  found: FoundRows,
  wanted: number,
  search = '',
  limits = USUAL_LIMITS,
): Promise<RowPage> {
  const { dataset } = set.file;
  const page = Math.min(wanted, Math.max(0, Math.ceil(found.total / limits.rows) - 1));
  const rows = found.slice(page * limits.rows, (page + 1) * limits.rows);
  const fetched = await fetchJoined(dataset, rows, set.stackedModel);
  const columns = listColumns(dataset);
  const pattern = searchPattern(search);
  const outcomes = set.describe(rows);
  const items = await set.items?.(rows);
  return {
    inCell: found.inCell,
    total: found.total,
    page,
    columns: columns.map(({ name, kind, length, isEvaluated, isComparable, values }) => ({
      name,
      kind,
      length,
      isEvaluated,
      isComparable,
      values,
    })),
    rows: fetched.map((row, index) => ({
      ...outcomes[index],
      ...items?.[index],
      index: rows[index],
      row: row.sheetRow ?? rows[index] + 1,
      line: row.line,
      cells: columns.map((column) => excerptOf(flatText(plainValue(cellAt(row, column))), pattern, limits.characters)),
    })),
  };
}

/** A match far into a text is brought to its start, where a narrow column shows it. */
function excerptOf(text: string, pattern: RegExp | undefined, length: number): string {
  const at = pattern ? text.search(pattern) : -1;
  const from = at > 24 ? at - 16 + Math.max(0, text.slice(at - 16, at).search(/(?<=\s)\S/)) : 0;
  return shorten((from > 0 ? '…' : '') + text.slice(from, from + length + 1), length);
}

export async function rowValues({ file: { dataset }, stackedModel }: ListedSet, row: number): Promise<PlainValue[]> {
  const [fetched] = await fetchJoined(dataset, [row], stackedModel);
  return listColumns(dataset).map((column) => plainValue(cellAt(fetched, column), LONGEST_VALUE));
}
