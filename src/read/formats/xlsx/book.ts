import { posix } from 'node:path';
import type { ZipEntry } from '../zip';
import { attributeFinder, elementFinder, forEachChunk, unescaped, type XmlElement } from './xml';

/** A workbook's sheets, and what their cells refer to. */
export interface Book {
  readonly sheets: readonly { readonly name: string; readonly entry: ZipEntry; readonly isHidden: boolean }[];
  readonly strings: readonly string[];
  /** For each cell style, whether it displays a number as a date. */
  readonly showsDate: readonly boolean[];
  /** The day 0 of dates, in milliseconds since 1970. */
  readonly epoch: number;
}

export async function readBook(entries: readonly ZipEntry[]): Promise<Book> {
  // Part names ignore case.
  const parts = new Map(entries.map((entry) => [`/${entry.name.toLowerCase()}`, entry]));
  const partAt = (folder: string, target = '') => parts.get(posix.resolve(folder, target).toLowerCase());
  const ofType = (relations: readonly XmlElement[], type: string) => {
    const relation = relations.find((candidate) => TYPE(candidate)?.endsWith(`/${type}`));
    return relation && TARGET(relation);
  };
  const main = ofType(await elementsIn(partAt('/', '_rels/.rels'), 'Relationship'), 'officeDocument');
  const { dir: folder, base } = posix.parse(posix.resolve('/', main ?? 'xl/workbook.xml'));
  const workbook = partAt(folder, base);
  const relations = await elementsIn(partAt(folder, `_rels/${base}.rels`), 'Relationship');
  const partOfType = (type: string) => partAt(folder, ofType(relations, type) ?? `${type}.xml`);
  const byId = new Map(relations.map((relation) => [RELATION_ID(relation), partAt(folder, TARGET(relation))]));
  // A sheet that only holds macros may have no part.
  const withParts = (await elementsIn(workbook, 'sheet')).filter((sheet) => SHEET_ID(sheet) !== '');
  const sheets = withParts.map((sheet) => {
    const entry = byId.get(SHEET_ID(sheet));
    if (!entry) throw new Error('a sheet is missing');
    return { name: NAME(sheet) ?? '', entry, isHidden: (STATE(sheet) ?? 'visible') !== 'visible' };
  });
  const from1904 = (await elementsIn(workbook, 'workbookPr')).some((element) =>
    ['1', 'true'].includes(DATE_1904(element) ?? ''),
  );
  return {
    sheets,
    strings: await mapElements(partOfType('sharedStrings'), 'si', ({ content }) => richText(content)),
    showsDate: await dateStyles(partOfType('styles')),
    epoch: from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
}

/** The text of all runs, without their phonetic guides. */
export function richText(xml: string): string {
  return RUNS(xml)
    .map(({ name, content }) => (name === 't' ? unescaped(content) : ''))
    .join('')
    .trim();
}

const RUNS = elementFinder('t|rPh');
const [NAME, SHEET_ID, STATE, DATE_1904] = ['name', 'id', 'state', 'date1904'].map(attributeFinder);
const [RELATION_ID, TYPE, TARGET] = ['Id', 'Type', 'Target'].map(attributeFinder);
const [FORMAT_ID, FORMAT_CODE] = ['numFmtId', 'formatCode'].map(attributeFinder);

async function dateStyles(styles: ZipEntry | undefined): Promise<boolean[]> {
  // Conditional formats and named styles have elements of the same names.
  const within = async (list: string, name: string) =>
    (await elementsIn(styles, list)).flatMap(({ content }) => elementFinder(name)(content));
  const codes = new Map((await within('numFmts', 'numFmt')).map((format) => [FORMAT_ID(format), FORMAT_CODE(format)]));
  return (await within('cellXfs', 'xf')).map(FORMAT_ID).map((id) => {
    const code = codes.get(id);
    if (code === undefined) return BUILT_IN_DATES.some(([from, to]) => Number(id) >= from && Number(id) <= to);
    // Quotes, brackets and escapes hold text, colours and currencies.
    const words = code.replace(/"[^"]*"|\[[^[\]]*\]|[\\_*].|AM\/PM|A\/P/gi, '').match(/[a-z]+/gi);
    return words?.every((word) => /^[ymdhs]+(t[hms]+)?$/i.test(word)) ?? false;
  });
}

/** The id ranges of the built-in number formats that show a date or a time. */
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
];

function elementsIn(part: ZipEntry | undefined, name: string): Promise<XmlElement[]> {
  return mapElements(part, name, (element) => element);
}

async function mapElements<T>(
  part: ZipEntry | undefined,
  name: string,
  read: (element: XmlElement) => T,
): Promise<T[]> {
  const find = elementFinder(name);
  const found: T[] = [];
  if (part) await forEachChunk(part, name, (xml) => find(xml).forEach((element) => found.push(read(element))));
  return found;
}
