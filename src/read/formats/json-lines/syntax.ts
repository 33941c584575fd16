import type { TextWindow } from '../../bytes/window';
import { tryParseJson } from '../../cells/json';
import { decodeText } from '../../cells/text';
import type { Row } from '../../table';
import { cellsOf, type RecordShape } from '../json-records';
import type { LineSyntax } from '../line-syntax';
import { jsonLinesFastPath } from './fast-path';

export interface JsonLinesParserConfig {
  readonly format: 'json-lines';
  readonly shape: RecordShape;
}

export function jsonLinesSyntax({ shape }: JsonLinesParserConfig): LineSyntax {
  return {
    next(window) {
      const row = nextRecord(window);
      return typeof row === 'object' && !row.fault ? { cells: cellsOf(shape, row.cells[0]), line: row.line } : row;
    },
    fastPath: (targets) => jsonLinesFastPath(shape, targets),
  };
}

/** A row whose only cell is the line's whole value. */
export function nextRecord(window: TextWindow): Row | 'not-a-row' | undefined {
  const { line } = window;
  const end = window.lineEnd();
  if (end < 0) return undefined;
  const text = decodeText(window.bytes, window.start, end).trim();
  window.passLineEnd(end);
  if (text === '' || text.startsWith('#') || text.startsWith('//')) return 'not-a-row';
  const record = tryParseJson(text.endsWith(',') ? text.slice(0, -1) : text);
  return record === undefined ? { cells: [], line, fault: 'is not valid JSON' } : { cells: [record], line };
}
