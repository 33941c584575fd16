import { basename } from 'node:path';
import { sumOf } from '../../../core/counts';
import { groupBy } from '../../../core/group-by';
import { InputError, problem } from '../../../shared/problem';
import type { OtherLineCounts } from '../../../shared/result';
import { countText, quote } from '../../../shared/text';
import { firstBytesOf, type Source } from '../../bytes/source';
import { cellText } from '../../cells/text';
import type { NameHints } from '../../job';
import type { Row, Table } from '../../table';
import { commonWidth, findLayout, type Layout } from '../header';
import { addOtherLines } from '../line-counts';
import type { Position } from '../line-syntax';
import { lineAccess, sampleLines } from '../lines';
import { contradicts, countOfKind, profileOf, type RowProfile } from '../row-profile';
import { countSummaryRows, MAX_SUMMARY_ROWS, summaryNote } from '../summary-rows';
import { SEMICOLON, sniffDialect, spansLines, type Dialect, type TopRecord } from './dialect';
import { lastRowsOf } from './last-rows';
import { delimitedSyntax, type DelimitedParserConfig } from './syntax';

/** `chunk` is the size of one read, for tests of its boundaries. */
export async function openDelimited(source: Source, hints: NameHints, chunk?: number): Promise<Table> {
  const dialect = await sniffDialect(source);
  const table = await openWithDialect(source, dialect, hints, chunk);
  const last = await lastRowsOf(source, dialect.delimiter, MAX_SUMMARY_ROWS);
  const cells = last.map((row) => row.cells);
  const summary = countSummaryRows(cells, table);
  if (summary === 0) return table;

  const { offset, linesToEnd } = last[last.length - summary];
  const above = firstBytesOf(source, offset);
  const rest = await openWithDialect(above, await sniffDialect(above), hints, chunk);
  return {
    ...rest,
    problems: [...(rest.problems ?? []), summaryNote(basename(source.path), cells.slice(-summary))],
    scanSummary() {
      const found = rest.scanSummary?.();
      return (
        found && { ...found, otherLines: addOtherLines([found.otherLines, { summary, blank: linesToEnd - summary }]) }
      );
    },
  };
}

async function openWithDialect(source: Source, dialect: Dialect, hints: NameHints, chunk?: number): Promise<Table> {
  const top = dialect.top.map(({ cells }) => cells);
  const layout = findLayout(top, hints);
  const table = await openWithLayout(source, dialect, layout, hints, chunk);
  const [name] = layout.names;
  if (layout.names.length > 1 || layout.header === undefined || hints.isKnown(name)) return table;

  // The first word of a plain list of labels may be a class that the top of the file has only once.
  const labels = table.sample.map(([cell]) => cellText(cell).trim());
  if (labels.includes(name))
    return openWithLayout(source, dialect, { header: undefined, body: layout.header, names: [''] }, hints, chunk);
  const hasRareLabels = [...groupBy(labels, (label) => label).values()].some(({ length }) => length === 1);
  if (!hasRareLabels || countOfKind('text', labels) * 2 < labels.length) return table;
  const { line } = dialect.top[layout.header].start;
  const message = `Line ${line} of ${quote(basename(source.path))}, ${quote(name)}, was taken for a header; if it is a label, put a header such as "label" above it.`;
  return { ...table, problems: [problem('guessed-columns', message, { file: source.path, line })] };
}

async function openWithLayout(
  source: Source,
  { name, delimiter, top }: Dialect,
  layout: Layout,
  hints: NameHints,
  chunk: number | undefined,
): Promise<Table> {
  const header = layout.header === undefined ? undefined : top[layout.header];
  const body = header?.end ?? top.at(layout.body)?.start ?? { offset: 0, line: 1 };
  const rows = top.slice(layout.body).map(({ cells }) => cells);
  const width = Math.min(layout.names.length, commonWidth(rows));
  const profile = profileOf(rows, width);
  const repeatable = header && isRepeatable(header.cells, profile, hints) ? header : undefined;
  const config: DelimitedParserConfig = {
    format: 'delimited',
    delimiter,
    width,
    headerStart: repeatable?.firstBytes ?? new Uint8Array(0),
    columns: layout.names.length,
    header: repeatable?.cells,
    profile,
    hasMultilineCells: top.some(spansLines),
  };
  const above = linesAbove(top.slice(0, layout.body), header, body);
  const textBy = (config: DelimitedParserConfig) => ({ source, syntax: delimitedSyntax(config), config, body, above });
  let text = textBy(config);
  let sample = await sampleLines(text);
  const strays = sample.rows.filter(({ hasStrayQuote }) => hasStrayQuote).length;
  if (sample.rows.filter((row) => needsQuotes(row, delimiter)).length > strays) {
    text = textBy({ ...config, trustsQuotes: true });
    if (strays > 0) sample = await sampleLines(text);
  }
  throwIfAllMalformed(sample.rows);
  return {
    format: name,
    columns: layout.names.map((columnName) => ({ name: columnName })),
    prefersDecimalComma: delimiter === SEMICOLON,
    ...lineAccess(text, sample, chunk),
  };
}

/** Whether a cell holds the delimiter or a line break, which it can only do between quotes. */
function needsQuotes({ cells }: Row, delimiter: number): boolean {
  return cells.map(cellText).some((cell) => cell.includes(String.fromCharCode(delimiter)) || cell.includes('\n'));
}

/** Whether a line that equals the header cannot be a row. A header of numbers can be one, and so can an unknown word. */
function isRepeatable(names: readonly string[], profile: RowProfile, hints: NameHints): boolean {
  return names.length > 1 ? countOfKind('text', names) > 0 : hints.isKnown(names[0]) || contradicts(profile, names);
}

function linesAbove(
  records: readonly TopRecord[],
  header: TopRecord | undefined,
  body: Position,
): Partial<OtherLineCounts> {
  const comment = records.filter((record) => record !== header && record.cells[0].startsWith('#')).length;
  const lines = sumOf(records.map(({ start, end }) => end.line - start.line));
  return {
    header: header ? 1 : 0,
    comment,
    title: records.length - comment - (header ? 1 : 0),
    continued: lines - records.length,
    blank: body.line - 1 - lines,
  };
}

/** If every row is malformed, no columns can be inferred, and a later error would not name the real cause. */
function throwIfAllMalformed(rows: readonly Row[]): void {
  if (rows.length === 0 || !rows.every(({ fault }) => fault)) return;
  const [{ line = 1, fault = '' }] = rows;
  const message = `No row fits the header: line ${countText(line)} ${fault}; name every column, and quote cells that hold the separator.`;
  throw new InputError('unreadable', message, { line });
}
