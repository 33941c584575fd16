import type { Source } from '../../bytes/source';
import type { Table } from '../../table';
import { cellsOf, shapeOf } from '../json-records';
import { lineAccess, sampleLines } from '../lines';
import { jsonLinesSyntax, nextRecord, type JsonLinesParserConfig } from './syntax';

export async function openJsonLines(source: Source): Promise<Table> {
  const body = { offset: 0, line: 1 };
  const sample = await sampleLines(source, { next: nextRecord }, body);
  const shape = shapeOf(sample.rows.filter(({ fault }) => !fault).map(({ cells }) => cells[0]));
  const config: JsonLinesParserConfig = { format: 'json-lines', shape };
  return {
    format: 'JSON Lines',
    columns: shape.names.map((name) => ({ name })),
    sample: sample.rows.map(({ cells }) => cellsOf(shape, cells[0])),
    sampleIsWhole: sample.isWhole,
    expectedRows: sample.expectedRows,
    ...lineAccess({ source, syntax: jsonLinesSyntax(config), config, body, expectedRows: sample.expectedRows }),
  };
}
