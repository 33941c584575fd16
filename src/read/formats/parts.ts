import { basename } from 'node:path';
import { InputError } from '../../shared/problem';
import { plural, quoteList } from '../../shared/text';
import { sampleRows, type Row, type Table } from '../table';

/** The part files of one folder, as one table. */
export function joinParts(all: readonly { path: string; table: Table }[]): Table {
  const filled = all.filter(({ table }) => table.sample.length > 0);
  if (filled.length === 0)
    throw new InputError('empty', 'The part files in this folder have no rows; write them again.');
  const namesOf = ({ columns }: Table) => JSON.stringify(columns.map(({ name }) => name));
  const [first] = filled;
  const other = filled.find(({ table }) => namesOf(table) !== namesOf(first.table));
  if (other) {
    const message = `The part files ${quoteList([basename(first.path), basename(other.path)])} have different columns; keep one table in a folder.`;
    throw new InputError('unreadable', message);
  }

  const parts = filled.map(({ table }) => table);
  const pooled = parts.flatMap(({ sample }) => sample);
  const sample = sampleRows(pooled.length, first.table.columns.length).map((row) => pooled[row]);
  const lengths: number[] = [];
  return {
    ...first.table,
    format: `${first.table.format}, ${plural(all.length, 'part file')}`,
    sample,
    sampleIsWhole: sample.length === pooled.length && parts.every((part) => part.sampleIsWhole),
    expectedRows: parts.reduce((sum, part) => sum + part.expectedRows, 0),
    async scan(targets, job, firstRow) {
      let row = firstRow;
      for (const [index, part] of parts.entries()) {
        const progress = (share: number) => job.progress((index + share) / parts.length);
        row += lengths[index] = await part.scan(targets, { budget: job.budget, progress }, row);
      }
      return row - firstRow;
    },
    async fetch(rows) {
      const fetched: Row[] = [];
      for (let index = 0, start = 0; index < parts.length; start += lengths[index++]) {
        const inside = rows.filter((row) => row >= start && row < start + lengths[index]).map((row) => row - start);
        if (inside.length === 0) continue;
        for (const { cells, fault } of await parts[index].fetch(inside)) fetched.push({ cells, fault });
      }
      return fetched;
    },
  };
}
