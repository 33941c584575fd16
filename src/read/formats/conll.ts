import { isRare } from '../../core/rare';
import { countText } from '../../shared/text';
import { HASH, SPACE, TAB } from '../bytes/ascii';
import type { Source } from '../bytes/source';
import { TextWindow } from '../bytes/window';
import type { Cell } from '../cells/cell';
import { readNumber } from '../cells/number';
import { cellText, decodeText } from '../cells/text';
import { putRow, type Row, type Table } from '../table';
import { commonWidth } from './header';
import type { LineSyntax, OtherLine } from './line-syntax';
import { lineAccess, sampleLines } from './lines';
import { readRows } from './scan-lines';
import { bodyBelow, openLineTable } from './toolkits/line-table';

// Tagged text with a token on each line and a blank line after each sentence. Each sentence becomes one row, whose cells
// are its columns joined by spaces. A header is optional, and there is no quoting.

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

interface TopLine {
  readonly text: string;
  readonly fields: readonly string[];
  /** From 1. */
  readonly line: number;
  readonly followsBlank: boolean;
}

/** The whole lines at the top of a file, apart from blank lines, comments and document marks. */
function topLines({ head }: Source): TopLine[] {
  const texts = head
    .toString()
    .split(/\r\n?|\n/)
    .map((text) => text.trim());
  if (head.length >= 1 << 16) texts.pop();
  return texts.flatMap((text, index) => {
    const fields = text.split(/[ \t]+/);
    const isOther = text === '' || fields[0] === DOCUMENT_MARK || (text.startsWith('#') && !fields.some(isTag));
    return isOther ? [] : { text, fields, line: index + 1, followsBlank: texts[index - 1] === '' };
  });
}

/** Most files have no tag at all, which this shows without splitting their lines. */
function mayHaveTags({ head }: Source): boolean {
  return /(^|\s)(O\s|[BI]-)/.test(head.toString('latin1'));
}

/** A line of tags for each sentence. */
export function isTagLines(source: Source): boolean {
  const lines = mayHaveTags(source) ? topLines(source).map(({ fields }) => fields) : [];
  return lines.some(({ length }) => length > 2) && lines[0].every(isTag) && areTags(lines.flat());
}

export function openTagLines(source: Source): Promise<Table> {
  const format = {
    name: 'tags, a sentence on each line',
    columns: ['tags'],
    parseLine: (text: string) => ({ cells: [text.replace(/\s+/g, ' ')] }),
  };
  return openLineTable(source, format).then((table) => ({ ...table, pairsByPosition: true }));
}

export function isConll(source: Source): boolean {
  return mayHaveTags(source) && layoutOf(source) !== undefined;
}

const MAX_WIDTH = 20;

/** A first line without a tag is a header. The table below it is an ordinary one, unless blank lines divide it into sentences. */
function layoutOf(source: Source): { header?: TopLine; lines: (readonly string[])[] } | undefined {
  const top = topLines(source);
  const hasTag = (line: TopLine | undefined, place: number) => isTag(line?.fields.at(place) ?? '');
  const header = hasTag(top.at(0), -1) || hasTag(top.at(0), -2) ? undefined : top.shift();
  const lines = top.map(({ fields }) => fields);
  const isTagColumn = (place: number) =>
    hasTag(top.at(0), place) && areTags(lines.map((fields) => fields.at(place) ?? ''));
  if (commonWidth(lines) > MAX_WIDTH || ![-1, -2].some(isTagColumn)) return undefined;
  const breaks = top.slice(1).filter(({ followsBlank }) => followsBlank).length;
  const hasSentences = breaks > 0 && breaks < top.length - 1;
  return !header || (hasSentences && namesIn(header).length === commonWidth(lines)) ? { header, lines } : undefined;
}

function namesIn({ text, fields }: TopLine): readonly string[] {
  return text.includes('\t') ? text.split(/ *\t */) : fields;
}

export async function openConll(source: Source): Promise<Table> {
  const { header, lines = [] } = layoutOf(source) ?? {};
  const width = commonWidth(lines);
  const columns = Array.from({ length: width }, (_, column) => lines.map((fields) => fields.at(column - width) ?? ''));
  const isNumeric = (cells: readonly string[]) => cells.every((cell) => !Number.isNaN(readNumber(cell)));
  const tokens = width > 2 && isNumeric(columns[0]) && !areTags(columns[1]) ? 1 : 0;
  const names = columns.map((cells, column) => {
    if (header) return namesIn(header)[column];
    if (column === tokens && (width > 2 || !areTags(cells))) return 'tokens';
    return column === width - 1 && isNumeric(cells) ? 'confidence' : '';
  });
  const above = header && { header: 1, title: header.line - 1 };
  const text = { source, syntax: sentenceSyntax(width), body: await bodyBelow(source, header?.line ?? 0), above };
  const access = lineAccess(text, await sampleLines(text));
  return { format: 'CoNLL', columns: names.map((name) => ({ name })), pairsByPosition: true, ...access };
}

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
    const [into, bounds] = [joined, offsets];
    let length = 0;
    for (let field = 2 * column; field < 2 * tokens * width; field += 2 * width) {
      const end = bounds[field + 1];
      if (bounds[field] === end) into[length++] = UNDERSCORE;
      for (let at = bounds[field]; at < end; at++) into[length++] = isSpace(bytes[at]) ? UNDERSCORE : bytes[at];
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

  const whole: LineSyntax = { next: (window) => next(window, all) };
  return {
    ...whole,
    // The first sentence that is met may lack its beginning.
    findRecordStart: (window) => readRows(window, whole, (count) => count < 1).then(() => true),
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
