import { isUtf8 } from 'node:buffer';
import type { TextWindow } from '../../bytes/window';
import { tryParseJson } from '../../cells/json';
import type { Row, Target } from '../../table';
import { fastPathBy, type FastPath, type FastPathFormat } from '../fast-path/fast-path';
import { cellsOf, type RecordShape } from '../json-records';
import type { LineSyntax, OtherLine } from '../line-syntax';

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

/** Takes flat objects with all the keys in their usual order. Any other line, valid or not, is left to `JSON.parse`. */
function jsonLinesFastPath({ by, names }: RecordShape, targets: readonly Target[]): FastPath | undefined {
  if (by !== 'key') return undefined;
  let checked: { text: Buffer; isUtf8: boolean } | undefined;
  const format: FastPathFormat = {
    width: names.length,
    keys: names.map((name) => Buffer.from(JSON.stringify(name))),
    scan({ exports }, batch, text) {
      // One byte that is not UTF-8 changes how its whole line is decoded.
      if (checked?.text !== text) checked = { text, isUtf8: isUtf8(text) };
      return exports.scanJsonLines(...batch, !checked.isUtf8);
    },
    cellOf: (bytes, from, to): unknown => JSON.parse(bytes.toString('utf8', from, to)),
  };
  return fastPathBy(format, targets);
}
