import { sumOf } from '../../../core/counts';
import type { OtherLineCounts } from '../../../shared/result';
import type { Source } from '../../bytes/source';
import type { Row, Table } from '../../table';
import type { LineSyntax, OtherLine, Position } from '../line-syntax';
import { lineAccess, sampleLines, withWindow } from '../lines';
import { passPartialLine } from '../scan-lines';

/** A format with one row on each line, which a function splits. */
export interface LineFormat {
  readonly name: string;
  readonly columns: readonly string[];
  /** How many lines come before the rows, and how many of those are of each kind. The rest are blank. */
  readonly head?: { readonly lines: number; readonly kinds: Partial<OtherLineCounts> };
  /** `text` is trimmed and not empty. */
  parseLine(text: string): Omit<Row, 'line'> | OtherLine;
}

export async function openLineTable(source: Source, format: LineFormat): Promise<Table> {
  const syntax: LineSyntax = {
    next(window) {
      const { line } = window;
      const text = window.takeLine()?.trim();
      if (text === undefined) return undefined;
      const row = text === '' ? 'blank' : format.parseLine(text);
      return typeof row === 'string' ? row : { ...row, line };
    },
  };
  const { lines = 0, kinds = {} } = format.head ?? {};
  const body = await bodyBelow(source, lines);
  const text = { source, syntax, body, above: { ...kinds, blank: lines - sumOf(Object.values(kinds)) } };
  const columns = format.columns.map((name) => ({ name }));
  return { format: format.name, columns, ...lineAccess(text, await sampleLines(text)) };
}

/** Where the text continues below its first lines. */
export function bodyBelow(source: Source, lines: number): Promise<Position> {
  return withWindow(source, 1 << 16, async (window) => {
    while (window.line <= lines && (await passPartialLine(window)));
    return { offset: window.offset, line: window.line };
  });
}

/** The trimmed lines at the top of a file, blank ones included, up to the first that `isLast` accepts. */
export function linesUpTo(source: Source, isLast: (text: string, count: number) => boolean): Promise<string[]> {
  return withWindow(source, 1 << 16, async (window) => {
    const lines: string[] = [];
    for (;;) {
      const text = window.takeLine()?.trim();
      if (text === undefined ? !(await window.fill()) : isLast(text, lines.push(text))) return lines;
    }
  });
}
