import { isRare } from '../../core/rare';
import { countText } from '../../shared/text';
import { SPACE, TAB } from '../bytes/ascii';
import type { Source } from '../bytes/source';
import { TextWindow } from '../bytes/window';
import type { Cell } from '../cells/cell';
import { readNumber } from '../cells/number';
import { cellText, decodeText } from '../cells/text';
import { putRow, type Row, type Table } from '../table';
import { commonWidth } from './header';
import type { LineSyntax, OtherLine } from './line-syntax';
import { lineAccess, sampleLines } from './lines';
import { openLineTable } from './toolkits/line-table';

// Tagged text with a token on each line and a blank line after each sentence. Each sentence becomes one row, whose cells
// are its columns joined by spaces. There is no header and no quoting.

const TAG = /^(O|[BIESLU]-[^\s,;]+)$/;
const DOCUMENT_MARK = '-DOCSTART-';

/** A tag of BIO, IOB1, BIOES or BILOU. */
export function isTag(text: string): boolean {
  return TAG.test(text);
}

/** Class names such as `B-cell` look like tags, but never come with `O`, or as both the start and the inside of a span. */
export function areTags(texts: readonly string[]): boolean {
  const hasPrefix = (prefix: string) => texts.some((text) => text.startsWith(prefix));
  return (
    isRare(texts.filter((text) => !isTag(text)).length, texts.length) &&
    (texts.includes('O') || (hasPrefix('B-') && hasPrefix('I-')))
  );
}

/** The fields of the whole lines at the top of a file, apart from comments and document marks. */
function* topFields({ head }: Source): Generator<string[]> {
  const text = head.toString().replace(/^\uFEFF/, '');
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (head.length >= 1 << 16 && index + line.length === text.length) return;
    const fields = line.trim().split(/[ \t]+/);
    const [first, ...rest] = fields;
    if (first !== '' && first !== DOCUMENT_MARK && !(first.startsWith('#') && !rest.some(isTag))) yield fields;
  }
}

/** A line of tags for each sentence. */
export function isTagLines(source: Source): boolean {
  const [first = []] = topFields(source);
  if (!first.every(isTag)) return false;
  const lines = [...topFields(source)];
  return lines.some(({ length }) => length > 2) && areTags(lines.flat());
}

export function openTagLines(source: Source): Promise<Table> {
  const format = {
    name: 'tags, a sentence on each line',
    columns: ['tags'],
    parseLine: (text: string) => ({ cells: [text.replace(/\s+/g, ' ')] }),
  };
  return openLineTable(source, format).then((table) => ({ ...table, pairsByPosition: true }));
}

/** The first line must have a tag too, or else it is the header of an ordinary table. */
export function isConll(source: Source): boolean {
  const [first = []] = topFields(source);
  const places = [-1, -2].filter((place) => isTag(first.at(place) ?? ''));
  if (places.length === 0) return false;
  const lines = [...topFields(source)];
  const isTagColumn = (place: number) => areTags(lines.map((fields) => fields.at(place) ?? ''));
  return commonWidth(lines) <= MAX_WIDTH && places.some(isTagColumn);
}

const MAX_WIDTH = 20;

export async function openConll(source: Source): Promise<Table> {
  const lines = [...topFields(source)];
  const width = commonWidth(lines);
  const columns = Array.from({ length: width }, (_, column) => lines.map((fields) => fields.at(column - width) ?? ''));
  const isNumeric = (cells: readonly string[]) => cells.every((cell) => !Number.isNaN(readNumber(cell)));
  const text = width > 2 && isNumeric(columns[0]) && !areTags(columns[1]) ? 1 : 0;
  const names = columns.map((cells, column) => {
    if (column === text && (width > 2 || !areTags(cells))) return 'tokens';
    return column === width - 1 && isNumeric(cells) ? 'confidence' : '';
  });
  const syntax = sentenceSyntax(width);
  const body = { offset: 0, line: 1 };
  const { rows, isWhole, expectedRows } = await sampleLines(source, syntax, body);
  return {
    format: 'CoNLL',
    columns: names.map((name) => ({ name })),
    sample: rows.map(({ cells, fault }) => (fault ? [] : cells)),
    sampleIsWhole: isWhole,
    expectedRows,
    pairsByPosition: true,
    ...lineAccess({ source, syntax, body, expectedRows }),
  };
}

const HASH = 35;
const HYPHEN = 45;
const UNDERSCORE = 95;

/** It works on bytes, because making a string of each field would take most of the time. */
function sentenceSyntax(width: number): LineSyntax {
  const all = Array.from({ length: width }, (_, column) => column);
  /** The offsets of each field of the sentence: a start and an end for each column of each line. */
  let offsets = new Int32Array(1 << 12);
  let joined = Buffer.allocUnsafe(1 << 12);

  /** Fields count from the end, so that a token may hold spaces. Returns whether the line has enough of them. */
  function splitLine(bytes: Buffer, from: number, end: number, token: number): boolean {
    if (2 * width * (token + 1) > offsets.length)
      offsets = Int32Array.from({ length: 2 * offsets.length }, (_, at) => offsets[at]);
    for (let column = width - 1, to = end; column >= 0; column--) {
      while (to > from && isSpace(bytes[to - 1])) to--;
      let start = column === 0 ? from : to;
      while (start > from && !isSpace(bytes[start - 1])) start--;
      // A token may be nothing but a space, which leaves a line that starts with one.
      if (start === to && (column > 0 || !isSpace(bytes[from]))) return false;
      offsets[2 * (token * width + column)] = start;
      offsets[2 * (token * width + column) + 1] = to;
      to = start;
    }
    return true;
  }

  function columnText(bytes: Buffer, column: number, tokens: number): string {
    const [into, own] = [joined, offsets];
    let length = 0;
    for (let field = 2 * column; field < 2 * tokens * width; field += 2 * width) {
      const end = own[field + 1];
      if (own[field] === end) into[length++] = UNDERSCORE;
      for (let at = own[field]; at < end; at++) into[length++] = isSpace(bytes[at]) ? UNDERSCORE : bytes[at];
      into[length++] = SPACE;
    }
    return decodeText(into, 0, Math.max(0, length - 1));
  }

  function otherLineAt(bytes: Buffer, from: number, end: number): OtherLine | undefined {
    const first = bytes[from];
    if (first === HASH) return decodeText(bytes, from, end).split(/\s+/).some(isTag) ? undefined : 'comment';
    if (first === HYPHEN)
      return bytes.toString('latin1', from, from + DOCUMENT_MARK.length) === DOCUMENT_MARK ? 'comment' : undefined;
    return first <= SPACE && bytes.subarray(from, end).every(isSpace) ? 'blank' : undefined;
  }

  function next(window: TextWindow, columns: readonly number[]): Row | OtherLine | undefined {
    const { bytes, start, line } = window;
    let fault: string | undefined;
    let tokens = 0;
    for (let end = window.lineEnd(); ; end = window.lineEnd()) {
      if (end < 0 && (!window.done || window.start === start)) {
        window.rewind(start, line);
        return undefined;
      }
      const other = end < 0 || end === window.start ? 'blank' : otherLineAt(bytes, window.start, end);
      if (other && window.start > start) break;
      if (!other && splitLine(bytes, window.start, end, tokens)) tokens++;
      else if (!other) fault ??= `has too few fields on line ${countText(window.line)}`;
      window.passLineEnd(end);
      if (other) return other;
    }
    if (window.start - start > joined.length) joined = Buffer.allocUnsafe(2 * (window.start - start));
    const cells = new Array<Cell>(width);
    for (const column of columns) cells[column] = columnText(bytes, column, tokens);
    return { cells, line, fault };
  }

  return {
    next: (window) => next(window, all),
    // This makes texts only of the columns that are wanted.
    fastPath(targets) {
      const wanted = [...new Set(targets.map(({ column }) => column))];
      return (window, row, limit) => {
        const { start, line } = window;
        const record = row < limit ? next(window, wanted) : undefined;
        if (typeof record !== 'object' || record.fault) {
          window.rewind(start, line);
          return row;
        }
        for (const target of targets) {
          const { builder, column, path } = target;
          const text = cellText(record.cells[column]);
          if (builder.kind === 'text' && path.length === 0 && text.length > 20) builder.putDistinct(row, text);
          else putRow([target], row, record.cells);
        }
        return row + 1;
      };
    },
  };
}

function isSpace(byte: number): boolean {
  return byte === SPACE || byte === TAB;
}
