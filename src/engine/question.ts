import { isDeepStrictEqual } from 'node:util';
import { JoinedTables } from '../dataset/joined-tables';
import { applyIntent } from '../shared/intents';
import type { OfferedReading } from '../shared/problem';
import { headlineOf } from '../shared/summary';
import { readingHints } from '../tasks/registry';
import { loadedFile, loadFile, type Attempt, type LoadRequest } from './load';
import type { OpenRequest, Progress } from './request';

/** Like `loadFile`. If that ends in a question, each reading on offer is evaluated and gets its headline metrics. */
export async function loadOrAsk(request: OpenRequest, watcher: Progress = {}): Promise<Attempt> {
  const attempt = await loadFile(request, watcher);
  if ('file' in attempt || !attempt.failure.readings) return attempt;
  const offered = attempt.failure.readings;
  const readings: OfferedReading[] = [];
  // They are read one at a time, each in the memory that the first attempt has left.
  for (const [index, reading] of offered.entries()) {
    watcher.signal?.throwIfAborted();
    const answered = { ...answeredRequest(request, reading, attempt.tables), memoryLimit: attempt.freeBytes };
    const progress = (share: number) => watcher.progress?.((index + share) / offered.length);
    readings.push({ ...reading, metrics: await headlineMetrics(answered, { signal: watcher.signal, progress }) });
  }
  return { ...attempt, failure: { ...attempt.failure, readings } };
}

/** The request that a click on this reading leads to. It shares the open tables, unless it would open them differently. */
function answeredRequest(request: OpenRequest, reading: OfferedReading, tables?: JoinedTables): LoadRequest {
  const { readOptions, options } = applyIntent(request, { type: 'answer', readOptions: reading.readOptions });
  const [before, after] = [request.readOptions, readOptions].map((given) => [given.labels, readingHints(given)]);
  // Reading changes a store's sample and columns, so each reading starts with new stores.
  const stores = isDeepStrictEqual(before, after)
    ? tables?.stores.map((store) => store.withTable(store.table))
    : undefined;
  const opened = stores && new JoinedTables(stores[0], stores.at(1));
  // The offer shows metrics, whichever command asked.
  return { ...request, readOptions, options, isForRows: false, tables: opened };
}

/** `undefined` if the reading fails in turn. Only cancelling throws. */
async function headlineMetrics(request: LoadRequest, watcher: Progress): Promise<OfferedReading['metrics']> {
  const attempt = await loadFile(request, watcher);
  try {
    const { main, area } = headlineOf(loadedFile(attempt).result(request.options), undefined);
    return [main, area].flatMap(({ path, label, value }) => (value === null ? [] : { metric: path, label, value }));
  } catch {
    return undefined;
  }
}
