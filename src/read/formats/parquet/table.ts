import { firstAtLeast } from '../../../core/sort';
import type { Source } from '../../bytes/source';
import type { Cell } from '../../cells/cell';
import type { Job } from '../../job';
import { sampleRows, type Table } from '../../table';
import { openParquetFile, type RowGroup } from './file';
import { scanParquet } from './scan';

export async function openParquet(source: Source, job: Job): Promise<Table> {
  const file = await openParquetFile(source, job.budget);
  const { columns, groups, readPages } = file;
  const rows = groups.at(-1)?.end ?? 0;

  const fetch: Table['fetch'] = async (wanted, options) => {
    const fetched = wanted.map(() => ({ cells: new Array<Cell>(columns.length) }));
    for (const group of groups) {
      const [from, to] = [firstAtLeast(wanted, group.start), firstAtLeast(wanted, group.end)];
      for (let column = 0; from < to && column < columns.length; column++) {
        let [index, first] = [from, group.start];
        for (const { values, indices } of await readPages(column, group, wanted[to - 1] + 1, options?.keepsBytes)) {
          const end = first + (indices ?? values).length;
          for (; index < to && wanted[index] < end; index++) {
            const at = wanted[index] - first;
            fetched[index].cells[column] = values[indices ? indices[at] : at];
          }
          first = end;
        }
      }
    }
    return fetched;
  };

  const sample = await fetch(rowsToSample(groups, rows, columns.length));
  return {
    format: 'Parquet',
    hasTypes: true,
    columns,
    sample: sample.map(({ cells }) => cells),
    sampleIsWhole: sample.length === rows,
    expectedRows: rows,
    scan: (targets, scanJob, firstRow) => scanParquet(source, file, targets, scanJob, firstRow),
    fetch,
  };
}

/** Reading a row decodes its row group up to that row, so a large file is sampled at the start of a few groups. */
function rowsToSample(groups: readonly RowGroup[], rows: number, width: number): number[] {
  if (rows * width <= 500_000) return sampleRows(rows, width);
  const chosen = new Set([groups[0], groups[groups.length >> 1], groups[groups.length - 1]]);
  const each = Math.ceil(sampleRows(rows, width).length / chosen.size);
  return [...chosen].flatMap(({ start, end }) =>
    Array.from({ length: Math.min(each, end - start) }, (_, i) => start + i),
  );
}
