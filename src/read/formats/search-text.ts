// Searches a text file without parsing its rows, which would take 50 times as long.
import { isAscii } from 'node:buffer';
import { searchPattern } from '../../shared/rows';
import type { Source } from '../bytes/source';
import { readFully, withStream } from '../bytes/stream';
import type { ParserConfig } from './chunks/chunk';

/** What a row's raw text says about whether one of its cells has the text that is searched for. */
export const NO_MATCH = 0;
export const MATCH = 1;
const UNKNOWN = 2;

/** Where some rows start. They ascend, and the last entry is the end of the file. */
export interface RowStarts {
  readonly rows: readonly number[];
  readonly offsets: readonly number[];
}

/** Returns one of the three answers above for each row. */
export async function searchText(
  source: Source,
  config: ParserConfig,
  { rows, offsets }: RowStarts,
  search: string,
  signal: AbortSignal | undefined,
): Promise<Uint8Array> {
  const answers = new Uint8Array(rows[rows.length - 1]);
  const letters = lettersOf(search);
  const judge = judgeOf(config, search, letters);
  await withStream(source.open(), async (stream) => {
    await stream.skip(offsets[0]);
    let block = Buffer.alloc(0);
    for (let first = 0; first < rows.length - 1; first += STRETCHES_PER_READ) {
      signal?.throwIfAborted();
      const last = Math.min(first + STRETCHES_PER_READ, rows.length - 1);
      const length = offsets[last] - offsets[first];
      if (block.length < length) block = Buffer.allocUnsafeSlow(2 * length);
      await readFully(stream, block.subarray(0, length));
      for (let index = first; index < last; index++) {
        const bytes = block.subarray(offsets[index] - offsets[first], offsets[index + 1] - offsets[first]);
        const text = isAscii(bytes) ? bytes.toString('latin1') : bytes.toString().normalize('NFC');
        if (!letters.test(text)) continue;
        const records = recordsOf(text, config.format === 'delimited');
        // The numbers differ where comments, blank lines or stray quotes lie between the two starts.
        if (records?.length === rows[index + 1] - rows[index]) answers.set(records.map(judge), rows[index]);
        else answers.fill(UNKNOWN, rows[index], rows[index + 1]);
      }
    }
  });
  return answers;
}

const STRETCHES_PER_READ = 32;

/**
 * A pattern that the raw text of any matching row contains. Quotes, escapes and encodings may change other characters, but
 * not a run of ASCII letters. Digits are left out, because JSON may write a number in another way than it is shown.
 */
function lettersOf(search: string): RegExp {
  const runs: readonly string[] = search.normalize('NFC').match(/[a-z]+/gi) ?? [];
  return new RegExp(runs.toSorted((a, b) => b.length - a.length).at(0) ?? '', 'i');
}

function judgeOf(config: ParserConfig, search: string, letters: RegExp): (record: string) => number {
  const pattern = searchPattern(search) ?? letters;
  const unsure = (record: string) => (letters.test(record) ? UNKNOWN : NO_MATCH);
  if (/["\\]/.test(search)) return unsure;
  if (config.format === 'json-lines') {
    // The text is in a string that no colon follows, and does not start inside an escape.
    const inValue = new RegExp(
      String.raw`${pattern.source}(?<!\\(?:u\w{0,3})?${pattern.source})(?:[^"\\]|\\.)*"\s*[,}\]]`,
      'iu',
    );
    return (record) => (inValue.test(record) ? MATCH : unsure(record));
  }
  const delimiter = String.fromCharCode(config.delimiter);
  if (search.includes(delimiter) || (/\s/.test(delimiter) && /\S\s+\S/.test(search))) return unsure;
  // An escape or a byte of another encoding may hide a match.
  return (record) =>
    pattern.test(record) ? MATCH : record.includes('\\') || record.includes('\uFFFD') ? unsure(record) : NO_MATCH;
}

/** Splits at the line breaks outside quotes. Returns `undefined` if there is a blank line. */
function recordsOf(text: string, hasQuotedLines: boolean): string[] | undefined {
  const records: string[] = [];
  const next = (char: string, from: number) => Math.min(text.length, text.indexOf(char, from) >>> 0);
  let quote = hasQuotedLines ? next('"', 0) : text.length;
  for (let start = 0, end; start < text.length; start = end + 1) {
    for (end = next('\n', start); quote < end;) {
      const closing = next('"', quote + 1);
      quote = next('"', closing + 1);
      if (closing > end) end = next('\n', closing);
    }
    if (end - start < 2) return undefined;
    records.push(text.slice(start, end));
  }
  return records;
}
