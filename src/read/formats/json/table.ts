import { InputError } from '../../../shared/problem';
import { LF } from '../../bytes/ascii';
import type { Source } from '../../bytes/source';
import { chunksOf, readBytes, withStream } from '../../bytes/stream';
import type { Job, OpenJob } from '../../job';
import { checkDocumentSize, LIMITS } from '../../limits';
import type { Table } from '../../table';
import { cocoTable, startsLikeCoco } from '../boxes/coco';
import { gridTable } from '../grid';
import { openJsonLines } from '../json-lines/table';
import { startsLikeInspectLog } from '../logs/inspect';
import { openLogDocument } from '../logs/open';
import { gridOf } from './layouts';
import { pairsGrid } from './pairs';
import { JsonValue } from './value';

/** One JSON document, in any of the layouts that people and pandas write. */
export async function openJson(source: Source, job: OpenJob): Promise<Table> {
  try {
    return await openDocument(source, job);
  } catch (error) {
    if (await hasLongFirstRecord(source)) return openJsonLines(source, job);
    throw error;
  }
}

async function openDocument(source: Source, job: OpenJob): Promise<Table> {
  const bytes = await readDocument(source, job);
  const document = new JsonValue(bytes);
  const known = (await openLogDocument(document, job)) ?? cocoTable(document, job);
  if (known) return known;
  checkDocumentSize(bytes.length, 'JSON document');
  const grid = pairsGrid(document, job) ?? gridOf(document, job.hints);
  if (grid) return { ...gridTable('JSON', grid), hasTypes: true };
  throw new InputError('empty', 'This JSON holds no rows; write a list of records, or one list per column.');
}

/**
 * Whether this is really JSON Lines whose first line is longer than `source.head`. In a single JSON document, an
 * opening bracket never directly follows a closing one.
 */
async function hasLongFirstRecord(source: Source): Promise<boolean> {
  if (source.head.includes(LF)) return false;
  return withStream(source.open(), async (stream) => {
    let [text, length] = ['', 0];
    // The line is not read whole, because it may be over the limit for a line.
    for await (const chunk of chunksOf(stream, 1 << 20)) {
      text = text.slice(-16) + chunk.toString('latin1');
      const end = text.indexOf('\n');
      const next = end < 0 ? '' : text.slice(end).trimStart();
      if (next !== '') return /^[[{]/.test(next) && /[\]}]$/.test(text.slice(0, end).trimEnd());
      if ((length += chunk.length) > LIMITS.documentBytes) break;
    }
    return false;
  });
}

function readDocument(source: Source, { budget }: Job): Promise<Buffer> {
  const checkSize = (bytes: number) => {
    if (bytes <= LIMITS.documentBytes) return;
    // Most of such a document is never parsed.
    const mayBeLarger = startsLikeCoco(source.head) || startsLikeInspectLog(source.head);
    checkDocumentSize(bytes, 'JSON document', mayBeLarger ? LIMITS.cocoBytes : undefined);
    budget.check(bytes);
  };
  return withStream(source.open(), async (stream) => {
    if (source.wrapping === 'plain') {
      checkSize(source.size);
      return readBytes(stream, source.size);
    }
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of chunksOf(stream, 1 << 20)) {
      checkSize((length += chunk.length));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  });
}
