import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { Refusal } from '../../shared/problem';
import { countText, quoteList } from '../../shared/text';
import type { Source } from '../bytes/source';
import { chunksOf, withStream } from '../bytes/stream';
import { entryOf, isList, isRecord, keysAsWritten, tryParseJson } from '../cells/json';
import { cellText, decodeText } from '../cells/text';
import { hasKnownWord } from '../infer/words';
import { checkDocumentSize } from '../job';
import type { Table } from '../table';
import { gridTable, type Grid } from './grid';
import { cellsOf, shapeOf, type RecordShape } from './json-records';

/** One JSON document, in any of the layouts that people and pandas write. */
export async function openJson(source: Source): Promise<Table> {
  const text = await readDocument(source);
  const grid = gridOf(tryParseJson(text) ?? parseLeniently(text), { text, depth: 0 });
  if (grid) return gridTable('JSON', grid);
  throw new Refusal('empty', 'This JSON holds no rows; write a list of records, or one list per column.');
}

async function readDocument(source: Source): Promise<string> {
  if (source.wrapping === 'plain') checkDocumentSize(source.size, 'JSON document');
  const bytes = await withStream(source.open(), async (stream) => {
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of chunksOf(stream, 1 << 20)) {
      checkDocumentSize((length += chunk.length), 'JSON document');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  });
  return decodeText(bytes, 0, bytes.length).replace(/^\uFEFF/, '');
}

/** Allows comments and trailing commas, and finds the line of anything else. */
function parseLeniently(text: string): unknown {
  const errors: ParseError[] = [];
  const document: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length === 0) return document;
  const { offset, error } = errors[0];
  const line = text.slice(0, offset).split('\n').length;
  const cause = offset >= text.trimEnd().length ? 'ends too early' : `is not valid (${printParseErrorCode(error)})`;
  throw new Refusal('unreadable', `The JSON ${cause} on line ${countText(line)}; write the file again.`, { line });
}

/** Where a value lies in the document's text. */
interface Within {
  readonly text: string;
  /** How many objects are around it. */
  readonly depth: number;
}

function gridOf(document: unknown, within: Within): Grid | undefined {
  if (isList(document)) return recordsGrid(document);
  if (!isRecord(document) || within.depth > 4) return undefined;
  return (
    splitGrid(document) ??
    rowsUnderKey(document) ??
    listsGrid(document) ??
    columnMapsGrid(document, within) ??
    idMapGrid(document, within) ??
    deeperGrid(document, within)
  );
}

function inside({ text, depth }: Within): Within {
  return { text, depth: depth + 1 };
}

/** Rows keep the file's order, since a labels file may pair with them by position. */
function inWrittenOrder(keys: readonly string[], { text, depth }: Within): readonly string[] {
  if (!/^\d+$/.test(keys[0])) return keys;
  const own = new Set(keys);
  return [...new Set([...keysAsWritten(text, depth), ...keys])].filter((key) => own.has(key));
}

function recordsGrid(records: readonly unknown[]): Grid {
  const shape = shapeOf(records);
  return { names: shape.names, length: records.length, cellsAt: (row) => cellsOf(shape, records[row]) };
}

/** pandas' `orient="split"`. */
function splitGrid({ columns, data }: Record<string, unknown>): Grid | undefined {
  if (!isList(columns) || !isList(data) || !data.every(isList)) return undefined;
  return { names: columns.map(cellText), length: data.length, cellsAt: (row) => data[row] };
}

/** `{ "results": [{ … }, { … }] }`, which includes pandas' `orient="table"`. */
function rowsUnderKey(document: Record<string, unknown>): Grid | undefined {
  const lists = longestLists(document);
  const tables = lists.filter(([, list]) => list.some(isRecord));
  if (tables.length === 0 || tables.length < lists.length) return undefined;
  const named = Object.entries(document).filter(([, list]) => isList(list) && sameKeys(list.at(0), tables[0][1][0]));
  if (named.length > 1) throw severalTables(named.map(([key]) => key));
  return tables.length === 1 ? recordsGrid(tables[0][1]) : undefined;
}

/** `{ "y_true": [ … ], "y_score": [ … ] }`. Shorter lists, such as class names, are not columns. */
function listsGrid(document: Record<string, unknown>): Grid | undefined {
  const lists = longestLists(document);
  if (lists.length === 0 || isIdMap(document)) return undefined;
  const { length } = lists[0][1];
  const uneven = Object.entries(document).find(
    ([key, list]) => isList(list) && list.length < length && list.length > length / 2 && hasKnownWord(key),
  );
  if (uneven && lists.length === 1) {
    const message = `The lists ${quoteList([lists[0][0], uneven[0]])} differ in length; write one value per row in each.`;
    throw new Refusal('row-mismatch', message);
  }
  return { names: lists.map(([key]) => key), length, cellsAt: (row) => lists.map(([, list]) => list[row]) };
}

/** pandas' default, `{ "y_true": { "0": 1, … }, … }`: told from a map of ids by where the names are. */
function columnMapsGrid(document: Record<string, unknown>, within: Within): Grid | undefined {
  const names = Object.keys(document);
  const columns = Object.values(document);
  if (columns.length === 0 || !columns.every(isRecord)) return undefined;
  const keys = [...new Set(columns.flatMap((column) => Object.keys(column)))];
  const namedOutside = names.slice(0, 100).some(isColumnName);
  const namedInside = keys.slice(0, 100).some(isColumnName);
  if (namedOutside === namedInside ? keys.length <= names.length : namedInside) return undefined;
  const rows = inWrittenOrder(keys, inside(within));
  return {
    names: [keyColumnName(keys), ...names],
    length: rows.length,
    cellsAt: (row) => [rows[row], ...columns.map((column) => entryOf(column, rows[row]))],
  };
}

/** `{ "img1": 0, "img2": 1 }`, or a record for each id. */
function idMapGrid(document: Record<string, unknown>, within: Within): Grid | undefined {
  if (!isIdMap(document)) return undefined;
  const keys = inWrittenOrder(Object.keys(document), within);
  const values = keys.map((key) => document[key]);
  const shape: RecordShape = values.some(isRecord) ? shapeOf(values) : { names: [''], by: 'whole' };
  const { names } = shape;
  const keyName = names.includes('id') ? '' : 'id';
  return {
    names: [keyName, ...names],
    length: keys.length,
    cellsAt: (row) => [keys[row], ...cellsOf(shape, values[row])],
  };
}

function isIdMap(document: Record<string, unknown>): boolean {
  const keys = Object.keys(document).slice(0, 200);
  const values = keys.map((key) => document[key]);
  const holdsLists = (value: unknown) =>
    isRecord(value) && Object.values(value).some((v) => isList(v) && v.length > keys.length);
  if (keys.length < 2 || keys.filter(isColumnName).length * 4 > keys.length) return false;
  if (values.every(isList)) return values.every(({ length }) => length < keys.length);
  if (keys.length < 10 && values.some(holdsLists)) return false;
  return values.every((value) => value === null || isRecord(value) === isRecord(values[0]));
}

/** The one table further inside, as in `{ "run": 7, "eval": { "rows": [ … ] } }`. */
function deeperGrid(document: Record<string, unknown>, within: Within): Grid | undefined {
  const found = Object.entries(document).flatMap(([key, value]) => {
    const grid = isRecord(value) ? gridOf(value, inside(within)) : undefined;
    return grid ? [{ key, grid }] : [];
  });
  const longest = found.sort((a, b) => b.grid.length - a.grid.length).at(0)?.grid;
  const alike = found.filter(
    ({ grid }) => grid.names.join() === longest?.names.join() && grid.names.some(isColumnName),
  );
  if (alike.length > 1) throw severalTables(alike.map(({ key }) => key));
  return longest;
}

function longestLists(document: Record<string, unknown>): [string, readonly unknown[]][] {
  const lists = Object.entries(document).filter((entry): entry is [string, readonly unknown[]] => isList(entry[1]));
  const length = lists.reduce((most, [, list]) => Math.max(most, list.length), 1);
  return lists.filter(([, list]) => list.length === length);
}

function isColumnName(key: string): boolean {
  return !/\d\d|\d$/.test(key) && hasKnownWord(key);
}

/** Keys that are only numbers are pandas' index, which has no name. */
function keyColumnName(keys: readonly string[]): string {
  return keys.every((key) => /^\d{1,9}$/.test(key)) ? '' : 'id';
}

function sameKeys(a: unknown, b: unknown): boolean {
  return isRecord(a) && isRecord(b) && Object.keys(a).join() === Object.keys(b).join();
}

function severalTables(keys: readonly string[]): Refusal {
  return new Refusal('unreadable', `This JSON holds several tables (${quoteList(keys)}); save each in its own file.`);
}
