import type { TextWindow } from '../../bytes/window';
import { tryParseJson } from '../../cells/json';
import type { Row } from '../../table';
import { cellsOf, type RecordShape } from '../json-records';
import type { LineSyntax, OtherLine } from '../line-syntax';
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
export function nextRecord(window: TextWindow): Row | OtherLine | undefined {
  const { line } = window;
  const text = window.takeLine()?.trim();
  if (text === undefined) return undefined;
  if (text === '') return 'blank';
  if (text.startsWith('#') || text.startsWith('//')) return 'comment';
  const record = tryParseJson(text.endsWith(',') ? text.slice(0, -1) : text);
  return record === undefined ? { cells: [], line, fault: 'is not valid JSON' } : { cells: [record], line };
}
