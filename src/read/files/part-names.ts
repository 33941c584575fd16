import { basename, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { groupBy } from '../../core/group-by';
import { InputError, problem, type Problem } from '../../shared/problem';
import { countText, inNumberOrder, quote, quoteList } from '../../shared/text';
import type { NameHints } from '../job';
import { LIMITS } from '../limits';
import { refused } from './errors';
// Which files of a folder are the parts of one table.

/** The names that Spark, Dask, DuckDB, Arrow, BigQuery, Hive and Hugging Face give their parts. */
const KNOWN_PART =
  /^(part|data|chunk|shard)[-_.]?\d|^\d+\.part$|\d{12}(\.|$)|^\d{6}_\d|-\d{5}-of-\d{5}|[\da-f]{8}-?[\da-f]{4}-?[\da-f]{4}/;
/** Markers and checksums. */
const NO_DATA = /^[_.]|\.crc$/;

/** A folder such as `fold=1`, whose name holds the value of a column for all parts below it. */
export function isPartitionFolder(name: string): boolean {
  return /^[^_.=][^=]*=/.test(name);
}

/** The files of a folder that may be read: all its text files if it has mostly those, as a folder of boxes does, or else its parts. */
export function dataFileNames(folder: string, names: readonly string[]): string[] {
  const texts = names.filter((name) => /^[^./][^/]*\.txt$/.test(name));
  const tables = names.filter(
    (name) => /\/|\.(csv|tsv|parquet|jsonl?|gz|npy)$|^part-\d+$/.test(name) || TABLE_LOGS.has(name),
  );
  if (texts.length <= tables.length || tables.some((name) => /^part-|\//.test(name) || TABLE_LOGS.has(name)))
    return partNames(folder, names);
  if (texts.length <= LIMITS.textFiles) return texts.sort(inNumberOrder);
  throw new InputError(
    'over-limit',
    `${quote(basename(folder))} has more than the limit of ${countText(LIMITS.textFiles)} text files; save them as one JSON or CSV file.`,
  );
}

/** Picks the part files among the files below a folder, and sorts them. Names are relative, with forward slashes. */
export function partNames(folder: string, names: readonly string[]): string[] {
  const log = names.map((name) => TABLE_LOGS.get(name.split('/')[0])).find(Boolean);
  if (log)
    throw refused(
      folder,
      `is ${log} table, whose folder keeps the files of removed rows; export it as plain Parquet or CSV`,
    );
  const files = names.filter(
    (name) => name.split('/').slice(0, -1).every(isPartitionFolder) && !NO_DATA.test(posix.basename(name)),
  );
  const known = files.filter((name) => name.endsWith('.parquet') || KNOWN_PART.test(posix.basename(name)));
  const parts = known.length > 0 ? known : numberedFromZero(files);
  if (parts.length === 0) throw refused(folder, 'is a folder with no part files; choose the prediction file in it');
  return parts.sort(inNumberOrder);
}

/** The folders in which table formats record which of their files still count. */
export const TABLE_LOGS = new Map([
  ['_delta_log', 'a Delta'],
  ['.hoodie', 'a Hudi'],
]);

/** Dask fills a number into a name that the user chose, as in `export-0.csv`. */
function numberedFromZero(names: readonly string[]): string[] {
  const isSeries = new Set(names.map(seriesOf)).size === 1 && names.some((name) => /(^|\D)0+\D*$/.test(name));
  return isSeries ? [...names] : [];
}

/** A file's name without its numbers and random ids. */
function seriesOf(name: string): string {
  return posix.basename(name).replace(/[\da-f-]{16,}|\d+/g, '#');
}

/** A warning where the names do not show that the files are parts of one table. They may be splits or runs. */
export function partsWarning(names: readonly string[], hints: NameHints): Problem | undefined {
  const series = [...groupBy(names, seriesOf).values()];
  const files = names.map((name) => posix.basename(name));
  const splits = new Set(files.flatMap(hints.splitsIn));
  const isKnown = files.every((name) => KNOWN_PART.test(name));
  if (names.length === 1 || (splits.size < 2 && isKnown && (series.length === 1 || splits.size === 0)))
    return undefined;
  const shown = series.length > 1 ? series.map(([first]) => first) : names;
  const message = `${quoteList(shown, 'and', 3)} were read as parts of one table; if they are different splits or runs, evaluate one of them.`;
  return problem(splits.size > 1 ? 'mixed-splits' : 'guessed-columns', message);
}

/** The columns that a part's folders give it. */
export function partitionOf(name: string): Map<string, string> {
  const entryOf = (folder: string) => {
    const at = folder.indexOf('=');
    const value = unescape(folder.slice(at + 1));
    return [unescape(folder.slice(0, at)), value === '__HIVE_DEFAULT_PARTITION__' ? '' : value] as const;
  };
  return new Map(name.split('/').slice(0, -1).map(entryOf));
}
