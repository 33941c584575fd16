import { plural } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import type { Table } from '../../table';
import { linesUpTo, openLineTable } from './line-table';

/** A data file, of which only the labels matter. */
export function openLibsvmData(source: Source): Promise<Table> {
  return openLineTable(source, {
    name: 'libsvm data',
    columns: ['label'],
    parseLine: (text) => (text.startsWith('#') ? 'comment' : { cells: text.split(/\s/, 1) }),
  });
}

export async function openLibsvmOutput(source: Source): Promise<Table> {
  const head = await linesUpTo(source, (text) => text.startsWith('labels '));
  const [, ...classes] = head[head.length - 1].split(' ');
  return openLineTable(source, {
    name: 'libsvm output',
    columns: ['predicted', 'probability'],
    head: { lines: head.length, kinds: { header: 1, comment: head.filter((text) => text !== '').length - 1 } },
    parseLine(text) {
      const [predicted, ...numbers] = text.split(/\s+/);
      if (numbers.length !== classes.length)
        return {
          cells: [],
          fault: `has ${plural(numbers.length, 'probability', 'probabilities')} instead of ${classes.length}`,
        };
      return { cells: [predicted, Object.fromEntries(classes.map((label, index) => [label, numbers[index]]))] };
    },
  });
}
