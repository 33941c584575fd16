import type { Source } from '../../bytes/source';
import { chunksOf, fileStream, withStream } from '../../bytes/stream';
import { TextWindow } from '../../bytes/window';
import { isBlank } from '../../cells/text';
import { splitRecord } from './split';

export interface LastRow {
  readonly cells: readonly string[];
  /** Where it starts in the text. */
  readonly offset: number;
  /** How many lines there are from its start to the end of the text. */
  readonly linesToEnd: number;
}

const TAIL_BYTES = 1 << 14;
/** The end of a gzipped file is reached only by unpacking it all. A larger one than this is no spreadsheet's. */
const MAX_GZIP_BYTES = 1 << 22;

/** The last lines of a text that are not blank, each split by itself. The text's first line is never among them. */
export async function lastRowsOf(source: Source, delimiter: number, count: number): Promise<LastRow[]> {
  if (source.wrapping === 'gzip' && source.size > MAX_GZIP_BYTES) return [];
  const { bytes, offset } = await tailOf(source);
  const window = new TextWindow(fileStream({ path: source.path, size: bytes.length, bytes }), bytes.length + 1);
  await window.fill();
  const starts: number[] = [];
  for (let end = window.lineEnd(); end >= 0; end = window.lineEnd()) {
    starts.push(window.start);
    window.passLineEnd(end);
  }
  const rows: LastRow[] = [];
  for (let line = starts.length - 1; line > 0 && rows.length < count; line--) {
    window.rewind(starts[line], line);
    const cells = splitRecord(window, delimiter, true) ?? [];
    if (!cells.every(isBlank)) rows.unshift({ cells, offset: offset + starts[line], linesToEnd: starts.length - line });
  }
  return rows;
}

function tailOf({ open, size, wrapping }: Source): Promise<{ bytes: Buffer; offset: number }> {
  return withStream(open(), async (stream) => {
    let end = wrapping === 'plain' ? Math.max(0, size - TAIL_BYTES) : 0;
    await stream.skip(end);
    let bytes = Buffer.alloc(0);
    for await (const chunk of chunksOf(stream)) {
      bytes = Buffer.concat([bytes, chunk]).subarray(-TAIL_BYTES);
      end += chunk.length;
    }
    return { bytes, offset: end - bytes.length };
  });
}
