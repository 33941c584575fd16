import { InputError } from '../../../shared/problem';
import { plural } from '../../../shared/text';
import { type Source } from '../../bytes/source';
import { damaged } from '../../files/errors';
import { checkColumnCount, LIMITS } from '../../limits';
import type { Row, Table } from '../../table';
import { linesUpTo, openLineTable } from './line-table';

// The two formats in which Weka, OpenML and RapidMiner write predictions.

const WEKA_HEADER = /^inst#,actual,predicted,error\b/;
const DATA = /^@data\b/i;
const ATTRIBUTE = /^@attribute\s+('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s{]+)/i;

export function isArff(lines: readonly string[]): boolean {
  return /^@relation\b/i.test(lines.find((text) => !text.startsWith('%')) ?? '');
}

export function isWekaCsv(lines: readonly string[]): boolean {
  return lines.some((text) => WEKA_HEADER.test(text));
}

export async function openArff(source: Source): Promise<Table> {
  const head = await linesUpTo(source, (text, count) => DATA.test(text) || count > 2 * LIMITS.columns);
  const columns = head.flatMap((text) => ATTRIBUTE.exec(text)?.[1] ?? []).map(unquoted);
  checkColumnCount(columns.length);
  if (!DATA.test(head.at(-1) ?? '')) throw damaged(source.path, 'ARFF', 'it has no @data line');
  const comment = head.filter((text) => text.startsWith('%')).length;
  return openLineTable(source, {
    name: 'ARFF',
    columns,
    head: { lines: head.length, kinds: { comment, header: head.filter((text) => text !== '').length - comment } },
    parseLine(text) {
      if (text.startsWith('%')) return 'comment';
      if (text.startsWith('{'))
        throw new InputError('unreadable', 'This ARFF file is sparse; save it in the plain form, or as CSV.');
      return rowOf(splitCells(text), columns.length);
    },
  });
}

/** After `error` comes either the confidence of the predicted class or, under one name, a probability for each class. */
export async function openWekaCsv(source: Source): Promise<Table> {
  const head = await linesUpTo(source, (text) => WEKA_HEADER.test(text));
  const names = splitCells(head[head.length - 1]);
  const top = (await linesUpTo(source, (_, count) => count > head.length + 5000)).slice(head.length).map(splitCells);
  const classNames = new Map(
    top.flatMap((cells) => cells.slice(1, 3).map(splitClass)).map(({ number, name }) => [number, name]),
  );
  const first = names.indexOf('error') + 1;
  const columns = names.map((name, column) => {
    if (name === 'prediction') return 'confidence';
    const isProbability = names[first] === 'distribution' && (column === first || (column > first && name === ''));
    const number = String(column - first + 1);
    return isProbability ? `prob_${classNames.get(number) ?? number}` : name;
  });
  return openLineTable(source, {
    name: "Weka's CSV",
    columns,
    head: { lines: head.length, kinds: { header: 1, title: head.filter((text) => text !== '').length - 1 } },
    parseLine(text) {
      if (WEKA_HEADER.test(text)) return 'header';
      const cells = splitCells(text).map((cell, column) =>
        column === 1 || column === 2 ? splitClass(cell).name : cell.replace(/^\*(?=\d)/, ''),
      );
      return rowOf(cells, columns.length);
    },
  });
}

/** Weka writes a class as its number and its name, as in `3:high`. */
function splitClass(cell: string): { number?: string; name: string } {
  const found = /^(\d+):(.*)$/.exec(cell);
  return found ? { number: found[1], name: unquoted(found[2]) } : { name: cell };
}

function rowOf(cells: readonly string[], columns: number): Omit<Row, 'line'> {
  return cells.length === columns
    ? { cells }
    : { cells, fault: `has ${plural(cells.length, 'cell')} instead of ${columns}` };
}

const CELL = /(?:^|[,\t]) *('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,\t]*) */g;

function splitCells(text: string): string[] {
  return [...` ${text}`.matchAll(CELL)].map(([, cell]) => unquoted(cell.trim()));
}

function unquoted(text: string): string {
  return /^(['"]).*\1$/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;
}
