import type { Source } from '../bytes/source';
import type { TextWindow } from '../bytes/window';
import { tryParseJson } from '../cells/json';
import { decodeText } from '../cells/text';
import type { Row, Table } from '../table';
import { shapeOf } from './json-records';
import { lineAccess, sampleLines } from './lines';

export async function openJsonLines(source: Source): Promise<Table> {
  const body = { offset: 0, line: 1 };
  const sample = await sampleLines(source, { next: nextRecord }, body);
  const { names, cellsOf } = shapeOf(sample.rows.filter(({ fault }) => !fault).map(({ cells }) => cells[0]));
  const next = (window: TextWindow) => {
    const row = nextRecord(window);
    return typeof row === 'object' && !row.fault ? { cells: cellsOf(row.cells[0]), line: row.line } : row;
  };
  return {
    format: 'JSON Lines',
    columns: names.map((name) => ({ name })),
    sample: sample.rows.map(({ cells }) => cellsOf(cells[0])),
    sampleIsWhole: sample.isWhole,
    expectedRows: sample.expectedRows,
    ...lineAccess(source, { next }, body, sample.expectedRows),
  };
}

/** A row whose only cell is the line's whole value. */
function nextRecord(window: TextWindow): Row | 'not-a-row' | undefined {
  const { line } = window;
  const end = window.lineEnd();
  if (end < 0) return undefined;
  const text = decodeText(window.bytes, window.start, end).trim();
  window.passLineEnd(end);
  if (text === '' || text.startsWith('#') || text.startsWith('//')) return 'not-a-row';
  const record = tryParseJson(text.endsWith(',') ? text.slice(0, -1) : text);
  return record === undefined ? { cells: [], line, fault: 'is not valid JSON' } : { cells: [record], line };
}
