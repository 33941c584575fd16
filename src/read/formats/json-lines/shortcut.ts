import { isUtf8 } from 'node:buffer';
import {
  BACKSLASH,
  CLOSE_BRACE,
  COLON,
  COMMA,
  CR,
  LF,
  MINUS,
  OPEN_BRACE,
  POINT,
  QUOTE,
  SPACE,
  ZERO,
} from '../../bytes/ascii';
import { type TextWindow } from '../../bytes/window';
import { parseDecimal } from '../../cells/decimal';
import { decodeText } from '../../cells/text';
import type { Target } from '../../table';
import type { RecordShape } from '../json-records';
import type { Shortcut } from '../lines';

/**
 * The hot loop of reading JSON Lines. It takes the lines that are flat objects with all the keys in their usual order,
 * and makes no object or key for them. Any other line, valid or not, is left to `JSON.parse`.
 */
export function jsonLinesShortcut({ by, names }: RecordShape, targets: readonly Target[]): Shortcut | undefined {
  if (by !== 'key' || names.length === 0 || targets.some(({ path }) => path.length > 0)) return undefined;
  const line = new FlatLine(names, targets);
  return (window, firstRow, limit, stopAt) => {
    let row = firstRow;
    for (; window.start < stopAt && row < limit; row++) {
      const end = line.read(window);
      if (end < 0) break;
      line.put(window.bytes, row);
      window.passLineEnd(end);
    }
    return row;
  };
}

const WORDS = [true, false, null].map((value) => ({ value, bytes: Buffer.from(String(value)) }));
const ESCAPE = /^(["\\/bfnrt]|u[\da-fA-F]{4})/;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?/i;
/** A longer whole number may be an id, which `parseJson` keeps as text. */
const MOST_WHOLE_DIGITS = 15;

/** The values of the line last read. None is put until the whole line has proved valid. */
class FlatLine {
  private readonly keys: readonly Buffer[];
  private readonly hasAsciiKeys: boolean;
  private readonly isWanted: Uint8Array;
  /** By column: where the value starts and ends, and the value itself if it is a number. */
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  private readonly numbers: Float64Array;
  private isAscii = true;

  constructor(
    names: readonly string[],
    private readonly targets: readonly Target[],
  ) {
    this.keys = names.map((name) => Buffer.from(JSON.stringify(name)));
    this.hasAsciiKeys = this.keys.every((key) => key.every((byte) => byte < 128));
    this.isWanted = new Uint8Array(names.length);
    for (const { column } of targets) this.isWanted[column] = 1;
    this.from = new Int32Array(names.length);
    this.to = new Int32Array(names.length);
    this.numbers = new Float64Array(names.length);
  }

  /** Returns where the line ends, or -1. No step passes a line end, so none leaves the window. */
  read({ bytes, view, start }: TextWindow): number {
    const { keys } = this;
    this.isAscii = this.hasAsciiKeys;
    let at = start;
    for (let column = 0; column < keys.length; column++) {
      if (bytes[at++] !== (column === 0 ? OPEN_BRACE : COMMA)) return -1;
      if (bytes[at] === SPACE) at++;
      at = pass(bytes, at, keys[column]);
      if (at < 0 || bytes[at++] !== COLON) return -1;
      if (bytes[at] === SPACE) at++;
      this.from[column] = at;
      const first = bytes[at];
      if (first === QUOTE) at = this.passString(bytes, at + 1, column);
      else at = first < COLON ? this.passNumber(bytes, view, at, column) : passWord(bytes, at);
      if (at < 0) return -1;
      this.to[column] = at;
    }
    if (bytes[at++] !== CLOSE_BRACE || (bytes[at] !== LF && bytes[at] !== CR)) return -1;
    // One byte that is not UTF-8 changes how the whole line is decoded.
    return this.isAscii || isUtf8(bytes.subarray(start, at)) ? at : -1;
  }

  put(bytes: Buffer, row: number): void {
    for (const { column, builder } of this.targets) {
      const from = this.from[column];
      const first = bytes[from];
      if (first === QUOTE) {
        const to = this.to[column] - 1;
        const isPut = builder.kind === 'text' && builder.putBytes(row, bytes, from + 1, to);
        if (!isPut) builder.put(row, decodeText(bytes, from + 1, to));
      } else if (first >= COLON) {
        builder.put(row, WORDS.find((word) => word.bytes[0] === first)?.value);
      } else if (builder.kind === 'number') {
        builder.values[row] = this.numbers[column];
      } else {
        builder.putNumber(row, this.numbers[column]);
      }
    }
  }

  private passString(bytes: Buffer, from: number, column: number): number {
    for (let at = from; ; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) return at + 1;
      if (byte < SPACE) return -1;
      if (byte > 127) this.isAscii = false;
      if (byte !== BACKSLASH) continue;
      if (this.isWanted[column] || !ESCAPE.test(bytes.toString('latin1', ++at, at + 5))) return -1;
    }
  }

  /** JSON allows less than `parseDecimal` does: no leading zero, and no point without a digit after it. */
  private passNumber(bytes: Buffer, view: DataView, from: number, column: number): number {
    const first = bytes[from] === MINUS ? from + 1 : from;
    let at = first;
    while (isDigit(bytes[at])) at++;
    if (at === first || at - first > (bytes[first] === ZERO ? 1 : MOST_WHOLE_DIGITS)) return -1;
    if (bytes[at] === POINT && !isDigit(bytes[at + 1])) return -1;
    if (!this.isWanted[column] && bytes[at] === COMMA) return at;
    const end = parseDecimal(view, from, POINT, this.numbers, column);
    if (end >= 0) return end;
    // A number that is cut off here is followed by more of itself, which no line may be.
    const [text = ''] = NUMBER.exec(bytes.toString('latin1', from, from + 40)) ?? [];
    this.numbers[column] = Number(text);
    return from + text.length;
  }
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

function pass(bytes: Buffer, from: number, expected: Buffer): number {
  for (let i = 0; i < expected.length; i++) if (bytes[from + i] !== expected[i]) return -1;
  return from + expected.length;
}

function passWord(bytes: Buffer, from: number): number {
  const word = WORDS.find((other) => other.bytes[0] === bytes[from]);
  return word ? pass(bytes, from, word.bytes) : -1;
}
