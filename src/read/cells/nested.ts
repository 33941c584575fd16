import { LIMITS } from '../limits';
import type { Cell } from './cell';
import { entryOf, isList, isRecord, tryParseJson } from './json';
import { readNumber } from './number';
import { cellText } from './text';

/**
 * A path to a value inside a cell. Each step is an object key, or an index into a list, which may have to be of one
 * length. A `name` stands for the position at which another list has it, so the cell alone does not give that value.
 */
export type Path = readonly (
  string | { readonly index: number; readonly length?: number } | { readonly name: string }
)[];

/**
 * The list or object in a cell, parsed if it is text such as `[0.07 0.93]` or `{'cat': 0.9}`. Any other cell is
 * returned as it is.
 */
export function unpack(cell: Cell): Cell {
  const value = typeof cell === 'string' ? (parseLiteral(cell) ?? cell) : cell;
  if (typeof value !== 'object') return value;
  if (ArrayBuffer.isView(value)) return Object.values(value);
  if (!isList(value)) return isSparkVector(value) ? denseValues(value) : value;
  if (value.length === 1 && typeof value[0] === 'object' && value[0] !== null) return unpack(value[0]);
  return value.length > 1 && value.every(isScoredLabel) ? byLabel(value) : value;
}

/** The value at a path in an unpacked cell. A list whose length differs from the path's gives `undefined`. */
export function pluck(unpacked: Cell, path: Path): Cell {
  let value = unpacked;
  for (let depth = 0; depth < path.length; depth++) {
    const step = path[depth];
    if (depth > 0) value = unpack(value);
    if (typeof step === 'string') value = isRecord(value) ? entryOf(value, step) : undefined;
    else if ('name' in step) return undefined;
    else value = isList(value) && value.length === (step.length ?? value.length) ? value[step.index] : undefined;
  }
  return value;
}

const PLAIN_TEXTS = /^\[(?:'[^'\\]*'(?:, '[^'\\]*')*|"[^"\\]*"(?:, ?"[^"\\]*")*)\]$/;
const OPENS_LITERAL = /^\s*(?:(?:tensor|array|DenseVector|tf\.Tensor)\()?([[{(])/;
const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}', '(': ')' };

/** The list or object that a text spells in JSON or as Python prints it, if it does. */
export function parseLiteral(text: string): Cell {
  // A list of plain texts is the commonest literal, and the slowest to find out by trial.
  if (text.length < 2000 && PLAIN_TEXTS.test(text)) return plainTextsIn(text);
  const opening = OPENS_LITERAL.exec(text);
  if (!opening) return text === 'set()' ? [] : undefined;
  const end = text.lastIndexOf(CLOSERS[opening[1]]) + 1;
  const called = opening[0].trim().length > 1;
  if (end === 0 || (!called && text.slice(end).trim() !== '')) return undefined;
  const literal = text.slice(opening[0].length - 1, end);
  return (opening[1] === '(' ? undefined : tryParseJson(literal)) ?? spacedRows(literal) ?? pythonLiteral(literal);
}

/** On so short a text, this is several times as fast as `split`. */
function plainTextsIn(list: string): string[] {
  const texts: string[] = [];
  const quote = list[1];
  for (let opening = 1; opening < list.length;) {
    const closing = list.indexOf(quote, opening + 1);
    texts.push(list.slice(opening + 1, closing));
    opening = closing + (list.startsWith(quote, closing + 2) ? 2 : 3);
  }
  return texts;
}

/** A printed array of two dimensions keeps its rows, such as a box each. */
function spacedRows(literal: string): number[] | number[][] | undefined {
  if (!/^\[\[[^[]/.test(literal)) return spacedNumbers(literal);
  const rows = literal.split(/\][\s,]*\[/, LIMITS.columns + 1).map(spacedNumbers);
  return rows.length <= LIMITS.columns && rows.every((row) => row !== undefined) ? rows : undefined;
}

/** NumPy prints arrays without commas, and with numbers such as `1.` that JSON does not allow. */
function spacedNumbers(literal: string): number[] | undefined {
  if (literal.startsWith('{')) return undefined;
  const words = literal.replace(/^[[(]+|[\])]$/g, '').split(/[\s,\]]+/, LIMITS.columns + 3);
  const items = words.filter((word) => word !== '');
  const numbers = items.map((item) => readNumber(item));
  return numbers.every((number, i) => !Number.isNaN(number) || items[i] === 'nan') ? numbers : undefined;
}

function pythonLiteral(literal: string): Cell {
  if (literal.length > 100_000) return undefined;
  const json = literal.replace(
    /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')(\s+(?=['"]))?|np\.\w+\(([^()]*)\)|\b(?:True|False|None|nan)\b|[()]|,(?=\))/g,
    (token, quoted?: string, gap?: string, wrapped?: string) => {
      if (quoted !== undefined) return JSON.stringify(unescaped(quoted.slice(1, -1))) + (gap ? ',' : '');
      return wrapped?.replaceAll("'", '"') ?? PYTHON_TOKENS.get(token) ?? token;
    },
  );
  // A set has braces, but no keys.
  return tryParseJson(json) ?? (json.startsWith('{') ? tryParseJson(`[${json.slice(1, -1)}]`) : undefined);
}

/** Python prints a line break as `\n`, and other invisible characters by their number, such as `\xa0`. */
function unescaped(text: string): string {
  return text.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES.get(code) ?? code),
  );
}

const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' }));
const PYTHON_TOKENS = new Map(
  Object.entries({ True: 'true', False: 'false', None: 'null', nan: 'null', '(': '[', ')': ']', ',': '' }),
);

/** Hugging Face pipelines list every class as `{ label, score }`, in order of score. */
export function isScoredLabel(item: unknown): item is { label: unknown; score: unknown } {
  return isRecord(item) && 'label' in item && 'score' in item;
}

function byLabel(items: readonly { label: unknown; score: unknown }[]): Record<string, unknown> {
  return Object.fromEntries(items.map(({ label, score }) => [cellText(label), score]));
}

/** Spark stores a vector as `{ type, size, indices, values }`, with `indices` only where it is sparse. */
function isSparkVector(value: Cell): value is Record<string, unknown> {
  return isRecord(value) && 'values' in value && [SPARSE, DENSE].includes(readNumber(value.type));
}

const SPARSE = 0;
const DENSE = 1;

function denseValues({ type, size, indices, values }: Record<string, unknown>): Cell {
  const [places, numbers] = [unpack(indices), unpack(values)];
  if (readNumber(type) === DENSE) return numbers;
  const length = readNumber(size);
  if (!isList(places) || !isList(numbers) || !(length <= LIMITS.columns)) return undefined;
  const byPlace = new Map(places.map((place, i) => [readNumber(place), numbers[i]]));
  return Array.from({ length }, (_, place) => byPlace.get(place) ?? 0);
}
