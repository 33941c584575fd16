import type { Source } from '../../bytes/source';
import { isRecord, tryParseJson } from '../../cells/json';
import type { Table } from '../../table';
import { cellsOf, shapeOf, type RecordShape } from '../json-records';
import { lineAccess, sampleLines } from '../lines';
import { HARNESS_COLUMNS, harnessChoices, isHarnessRecord } from '../toolkits/harness-log';
import { openLineTable } from '../toolkits/line-table';
import { jsonLinesSyntax, nextRecord, type JsonLinesParserConfig } from './syntax';

export async function openJsonLines(source: Source): Promise<Table> {
  const body = { offset: 0, line: 1 };
  const sample = await sampleLines({ source, syntax: { next: nextRecord }, body });
  const records = sample.rows.filter(({ fault }) => !fault).map(({ cells }) => cells[0]);
  const shape = shapeOf(records);
  if (records.filter(isHarnessRecord).length * 2 > records.length) return openHarnessLog(source, shape);
  const config: JsonLinesParserConfig = { format: 'json-lines', shape };
  const rows = sample.rows.map(({ cells }) => ({ cells: cellsOf(shape, cells[0]) }));
  return {
    format: 'JSON Lines',
    hasTypes: true,
    columns: shape.names.map((name) => ({ name })),
    ...lineAccess({ source, syntax: jsonLinesSyntax(config), config, body }, { ...sample, rows }),
  };
}

function openHarnessLog(source: Source, shape: RecordShape): Promise<Table> {
  const { truth, predicted } = HARNESS_COLUMNS;
  return openLineTable(source, {
    name: 'an lm-evaluation-harness log',
    columns: [...shape.names, truth, predicted],
    parseLine(text) {
      const record = tryParseJson(text);
      return isRecord(record)
        ? { cells: [...cellsOf(shape, record), ...harnessChoices(record)] }
        : { cells: [], fault: 'is not valid JSON' };
    },
  });
}
