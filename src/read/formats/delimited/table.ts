import { InputError } from '../../../shared/problem';
import { countText } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import { readNumber } from '../../cells/number';
import { isBlank } from '../../cells/text';
import type { Row, Table } from '../../table';
import { commonWidth, findLayout } from '../header';
import { lineAccess, sampleLines } from '../lines';
import { SEMICOLON, sniffDialect } from './dialect';
import { delimitedSyntax, type DelimitedParserConfig } from './syntax';

/** `chunk` is the size of one read, for tests of its boundaries. */
export async function openDelimited(source: Source, chunk?: number): Promise<Table> {
  const { name, delimiter, top } = await sniffDialect(source);
  const layout = findLayout(top.map(({ cells }) => cells));
  const header = layout.header === undefined ? undefined : top[layout.header];
  const body = header?.end ?? top.at(layout.body)?.start ?? { offset: 0, line: 1 };
  // A header of numbers looks like a data row, so repeats of it are not detected.
  const repeatable = header?.cells.some((cell) => !isBlank(cell) && Number.isNaN(readNumber(cell)))
    ? header
    : undefined;
  const width = Math.min(layout.names.length, commonWidth(top.slice(layout.body).map(({ cells }) => cells)));
  const config: DelimitedParserConfig = {
    format: 'delimited',
    delimiter,
    width,
    headerStart: repeatable?.firstBytes ?? new Uint8Array(0),
    columns: layout.names.length,
    header: repeatable?.cells,
  };
  const syntax = delimitedSyntax(config);
  const sample = await sampleLines(source, syntax, body);
  throwIfAllMalformed(sample.rows);
  return {
    format: name,
    columns: layout.names.map((columnName) => ({ name: columnName })),
    sample: sample.rows.map(({ cells, fault }) => (fault ? [] : cells)),
    sampleIsWhole: sample.isWhole,
    expectedRows: sample.expectedRows,
    prefersDecimalComma: delimiter === SEMICOLON,
    ...lineAccess({ source, syntax, config, body, expectedRows: sample.expectedRows }, chunk),
  };
}

/** If every row is malformed, no columns can be inferred, and a later error would not name the real cause. */
function throwIfAllMalformed(rows: readonly Row[]): void {
  if (rows.length === 0 || !rows.every(({ fault }) => fault)) return;
  const [{ line = 1, fault = '' }] = rows;
  const message = `No row fits the header: line ${countText(line)} ${fault}; name every column, and quote cells that hold the separator.`;
  throw new InputError('unreadable', message, { line });
}
