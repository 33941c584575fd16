import { InputError } from '../../../shared/problem';
import { quote } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import { readBytes, withStream } from '../../bytes/stream';
import { cellText } from '../../cells/text';
import { refused } from '../../files/errors';
import type { Job } from '../../job';
import { checkDocumentSize, checkUnpackRatio, LIMITS } from '../../limits';
import { JsonValue } from '../json/value';
import { unpackedSize, type ZipEntry } from '../zip';
import { InspectReader, SAMPLE_KEYS } from './inspect';
import { HEADER_KEYS } from './inspect-header';
import { pickMembers } from './records';
import { recordOf } from './sample';
import type { Log } from './table';

// Inspect's `.eval` file is a zip archive with a JSON document for each sample. Until the run ends, it has a journal
// in place of the header and of the list of summaries.

const [HEADER, START, SUMMARIES] = ['header.json', '_journal/start.json', 'summaries.json'];
const JOURNAL_SUMMARIES = /^_journal\/summaries\/\d+\.json$/;
/** A sample is one document, or a folder in which its transcript lies apart. */
const SAMPLE = /^samples\/(.+_epoch_\d+)(?:\/sample)?\.json$/s;

export function isInspectArchive(entries: readonly ZipEntry[]): boolean {
  const has = (wanted: string) => entries.some(({ name }) => name === wanted);
  return has(START) || (has(HEADER) && (has(SUMMARIES) || entries.some(({ name }) => SAMPLE.test(name))));
}

/** Summaries lack the model's output and the scorers' reasons, so they only stand in for samples that are huge or absent. */
export async function readInspectArchive(source: Source, all: readonly ZipEntry[], job: Job): Promise<Log> {
  // An entry that is written again, as a retried sample is, replaces the earlier one.
  const entries = new Map(all.map((entry) => [entry.name, entry]));
  const samples = new Map(
    all.flatMap(
      (entry) =>
        SAMPLE.exec(entry.name)
          ?.slice(1)
          .map((key) => [key, entry] as const) ?? [],
    ),
  );
  const isHuge = (entry: ZipEntry) => entry.unpackedSize > LIMITS.lineBytes;
  checkUnpackRatio(source.size, unpackedSize([...samples.values()].filter((entry) => !isHuge(entry))));

  const summaries = new Map<string, Readonly<Record<string, unknown>>>();
  const whole = entries.get(SUMMARIES);
  for (const entry of whole ? [whole] : all.filter(({ name }) => JOURNAL_SUMMARIES.test(name))) {
    const listed = await readEntry(source, entry, 'list', (list) => list.firstValues(list.length).map(recordOf));
    for (const summary of listed) summaries.set(`${cellText(summary.id)}_epoch_${cellText(summary.epoch)}`, summary);
  }

  const reader = new InspectReader(job);
  // Samples are written as they finish, in an order that differs from run to run.
  const keys = [...new Set([...samples.keys(), ...summaries.keys()])].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  for (const [index, key] of keys.entries()) {
    job.progress(index / keys.length);
    const [entry, summary] = [samples.get(key), summaries.get(key)];
    if (!entry || (summary && isHuge(entry))) reader.add(summary ?? {});
    else reader.add({ metadata: summary?.metadata, ...(await readObject(source, entry, SAMPLE_KEYS)) });
  }

  const [header, start] = [entries.get(HEADER), entries.get(START)];
  if (header) return reader.finish({ status: 'started', ...(await readObject(source, header, HEADER_KEYS)) });
  return reader.finish({ ...(start && (await readObject(source, start, HEADER_KEYS))), status: 'started' });
}

function readObject(source: Source, entry: ZipEntry, keys: readonly string[]): Promise<Record<string, unknown>> {
  return readEntry(source, entry, 'object', (object) => pickMembers(object, keys));
}

async function readEntry<T>(
  { path }: Source,
  entry: ZipEntry,
  kind: JsonValue['kind'],
  use: (value: JsonValue) => T,
): Promise<T> {
  checkDocumentSize(entry.unpackedSize, 'part of the log');
  const bytes = await withStream(entry.open(), (stream) => readBytes(stream, entry.unpackedSize));
  try {
    const value = new JsonValue(bytes);
    if (value.kind === kind) return use(value);
  } catch (error) {
    if (!(error instanceof InputError) || error.problem.code !== 'unreadable') throw error;
  }
  throw refused(path, `is a damaged log, in which ${quote(entry.name)} cannot be read; write it again`);
}
