import { sumOf } from '../../core/counts';
import { note, type Problem } from '../../shared/problem';
import { countText, quote } from '../../shared/text';
import type { Cell } from '../cells/cell';
import { notationOf, readNumber } from '../cells/number';
import { cellText } from '../cells/text';
import type { Table } from '../table';
import { cellKind, countOfKind, isMostlyNumbers } from './row-profile';

// A spreadsheet often ends with rows that sum up its columns. They are no examples.

type Cells = readonly Cell[];
type Sample = Pick<Table, 'sample' | 'sampleIsWhole' | 'expectedRows'>;

export const MAX_SUMMARY_ROWS = 12;
/** Fewer rows do not show what a column is like. */
const MIN_ROWS = 5;

const SUMMARY_WORD = new RegExp(
  `^(grand |sub)?(${[
    'totals?|sum|average|avg|mean|median|count|min|max|minimum|maximum|std|stdev|overall',
    'accuracy|precision|recall|f1|auc',
    'gesamt|gesamtergebnis|ergebnis|summe|mittelwert|somme|moyenne|suma|soma|totale|totaal|promedio|m[eé]dia',
    'итого?|сумма|среднее|合计|总计|汇总|合計|総計|平均值?|합계|평균',
  ].join('|')})[.:]?$`,
  'i',
);

/**
 * How many of a table's last rows sum up the others. `last` holds those rows, which may also end the sample. A word such as
 * "total" may be a class or an example's text, so the word alone is never enough.
 */
export function countSummaryRows(last: readonly Cells[], table: Sample): number {
  const columnsAbove = (count: number) =>
    table.sample.length - count < MIN_ROWS ? undefined : columnsOf(table, count);
  const titled = last.length - 1 - last.findLastIndex((cells) => titleOf(cells) < 0);
  for (let count = titled; count > 0; count--) {
    const [rows, columnAt] = [last.slice(-count), columnsAbove(count)];
    if (!columnAt || rows.some((cells) => columnAt(titleOf(cells)).has(cells[titleOf(cells)]))) continue;
    const standsOut = (cell: Cell, column: Column) => column.isUnlike(cell) || column.isSummedUpBy(cell);
    if (rows.some((cells) => cells.some((cell, index) => standsOut(cell, columnAt(index))))) return count;
  }
  // Rows without a title hold nothing but sums or means.
  for (const count of [2, 1].filter((rows) => rows <= last.length)) {
    const [rows, columnAt] = [last.slice(-count), columnsAbove(count)];
    const sumsUp = (cells: Cells, at: (index: number) => Column) =>
      countOfKind('text', cells) === 0 &&
      cells.every((cell, index) => cellKind(cell) === 'missing' || at(index).isSummedUpBy(cell)) &&
      cells.some((cell, index) => cellKind(cell) === 'number' && at(index).isUnlike(cell));
    if (columnAt && rows.every((cells) => sumsUp(cells, columnAt))) return count;
  }
  return 0;
}

export function summaryNote(fileName: string, rows: readonly Cells[]): Problem {
  const title = rows.flatMap((cells) => cells[titleOf(cells)] ?? []).at(0);
  const titled = title === undefined ? '' : `, ${rows.length > 1 ? 'from ' : ''}${quote(cellText(title).trim())},`;
  return note(
    'summary-rows',
    rows.length > 1
      ? `The last ${countText(rows.length)} rows of ${quote(fileName)}${titled} sum up the others, and are left out.`
      : `The last row of ${quote(fileName)}${titled} sums up the others, and is left out.`,
  );
}

/** The index of a word such as "Total", if that is a row's only text. Otherwise -1. A failed formula is no text. */
function titleOf(cells: Cells): number {
  const isText = (cell: Cell) => cellKind(cell) === 'text' && !cellText(cell).startsWith('#');
  const index = cells.findIndex(isText);
  return index === cells.findLastIndex(isText) && SUMMARY_WORD.test(cellText(cells[index]).trim()) ? index : -1;
}

interface Column {
  has(cell: Cell): boolean;
  /** Whether no row above is like it: it is of another kind, far larger, or a fraction among whole numbers. */
  isUnlike(cell: Cell): boolean;
  /** Whether it is the column's sum, or a mean that is no whole number. */
  isSummedUpBy(cell: Cell): boolean;
}

/** The columns of the sample without its last rows. Each is made when it is asked for. */
function columnsOf({ sample, sampleIsWhole, expectedRows }: Sample, leftOut: number): (index: number) => Column {
  return (index) => {
    const cells = sample.slice(0, -leftOut).map((row) => row[index]);
    const notation = notationOf(cells);
    const numbers = cells.map((cell) => readNumber(cell, notation)).filter(Number.isFinite);
    const sum = sumOf(numbers);
    const mean = sum / numbers.length;
    const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return {
      has: (cell) => cells.some((other) => cellText(other).trim() === cellText(cell).trim()),
      isUnlike(cell) {
        const [kind, value] = [cellKind(cell), readNumber(cell, notation)];
        if (kind === 'missing') return cells.every((other) => cellKind(other) !== 'missing');
        if (kind === 'text') return isMostlyNumbers(cells);
        if (numbers.length === 0) return true;
        return Math.abs(value) > 2 * largest || (!Number.isInteger(value) && numbers.every(Number.isInteger));
      },
      isSummedUpBy(cell) {
        const value = readNumber(cell, notation);
        const mayBeMean = !Number.isInteger(value) && numbers.some((other) => other !== numbers[0]);
        if (sampleIsWhole)
          return (sum !== mean && isRounded(value, sum) && value !== 0) || (mayBeMean && isRounded(value, mean));
        // The number of rows is only a rough estimate.
        const total = (sum * expectedRows) / cells.length;
        const standardError = Math.sqrt(sumOf(numbers.map((other) => (other - mean) ** 2))) / numbers.length;
        const isNearMean = Math.abs(value - mean) < 5 * standardError + 0.005;
        return Math.abs(value - total) < Math.abs(total) / 2 || (mayBeMean && isNearMean);
      },
    };
  };
}

/** Whether a spreadsheet could show `exact` as `shown`. */
function isRounded(shown: number, exact: number): boolean {
  const decimals = Math.min(6, String(shown).split('.').at(1)?.length ?? 0);
  return Math.abs(shown - exact) <= 0.51 * 10 ** -decimals;
}
