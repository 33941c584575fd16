import { Refusal } from '../../../shared/problem';
import type { Source } from '../../bytes/source';
import { chunksOf, readBytes, withStream } from '../../bytes/stream';
import { checkDocumentSize } from '../../job';
import type { Table } from '../../table';
import { gridTable } from '../grid';
import { openJsonLines } from '../json-lines/table';
import { gridOf } from './layouts';
import { tidy } from './syntax';
import { JsonValue } from './value';

/** One JSON document, in any of the layouts that people and pandas write. */
export async function openJson(source: Source): Promise<Table> {
  const bytes = await readDocument(source);
  const span = tidy(bytes);
  // A first line may be too long for the head of the file to show that it ends.
  if (span === 'lines') return openJsonLines(source);
  const grid = gridOf(new JsonValue(bytes, span.from, span.to));
  if (grid) return gridTable('JSON', grid);
  throw new Refusal('empty', 'This JSON holds no rows; write a list of records, or one list per column.');
}

function readDocument(source: Source): Promise<Buffer> {
  return withStream(source.open(), async (stream) => {
    if (source.wrapping === 'plain') {
      checkDocumentSize(source.size, 'JSON document');
      return readBytes(stream, source.size);
    }
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of chunksOf(stream, 1 << 20)) {
      checkDocumentSize((length += chunk.length), 'JSON document');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  });
}
