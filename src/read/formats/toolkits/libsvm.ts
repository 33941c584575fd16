import { plural } from '../../../shared/text';
import type { Source } from '../../bytes/source';
import type { Table } from '../../table';
import { linesUpTo, openLineTable } from './line-table';

/** A label, and then features such as `3:0.25`. A row may have no features. */
export function isLibsvmData(lines: readonly string[]): boolean {
  const hasFeatures = (text: string) => /^\S+(\s+qid:\S+)?\s+\d+:[-+.\de]+(\s|$)/i.test(text);
  const startsWithLabel = (text: string) => /^[-+]?\d[-+.,\d]*(\s|$)/.test(text);
  return lines.filter((text) => startsWithLabel(text) && hasFeatures(text)).length * 2 > lines.length;
}

/** `svm-predict -b 1` lists the classes, and then writes a predicted label and a probability for each class. */
export function isLibsvmOutput([first = '', second = '']: readonly string[]): boolean {
  return /^labels( -?\d+){2,}$/.test(first) && second.split(' ').length === first.split(' ').length;
}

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
      if (numbers.length !== classes.length) {
        const found = plural(numbers.length, 'probability', 'probabilities');
        return { cells: [], fault: `has ${found} instead of ${classes.length}` };
      }
      return { cells: [predicted, Object.fromEntries(classes.map((label, index) => [label, numbers[index]]))] };
    },
  });
}
