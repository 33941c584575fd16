import type { Source } from '../../bytes/source';
import type { Cell } from '../../cells/cell';
import { readNumber } from '../../cells/number';
import type { Table } from '../../table';
import { linesUpTo, openLineTable } from './line-table';

const PREFIX = '__label__';
const LINES_JUDGED = 2000;

/** Lines of two labels and nothing else are a truth pasted beside a prediction, which is a table. */
export function isFastText(lines: readonly string[]): boolean {
  const isLabelled = (text: string) => /^__label__[^\s,;]+(\s|$)/.test(text);
  const isPair = (text: string) => /^__label__\S+\s+__label__\S+(\s+[-.\de]+)?$/.test(text);
  return lines.filter(isLabelled).length * 2 > lines.length && !lines.every(isPair);
}

/** fastText's labelled text, or its predictions: labels, each perhaps followed by its probability. */
export async function openFastText(source: Source): Promise<Table> {
  const top = (await linesUpTo(source, (_, count) => count >= LINES_JUDGED))
    .filter((text) => text !== '')
    .map(splitLine);
  const hasScores = ({ labels, words }: Line) =>
    words.length === labels.length && words.every((word) => readNumber(word) <= 1.001);
  const isScored = top.filter(hasScores).length * 2 > top.length;
  const hasSeveral = top.some(({ labels }) => labels.length > 1);
  const scoresEveryLabel =
    isScored && hasSeveral && top.every(({ labels }) => labels.length === new Set(top[0].labels.concat(labels)).size);
  const hasText = top.some(({ words }) => words.length > 0);

  const columnsOf = ({ labels, words }: Line): Record<string, Cell> => {
    if (scoresEveryLabel)
      return { probability: Object.fromEntries(labels.map((label, index) => [label, words[index]])) };
    // In a file of single labels, a line with more gets a cell that names no class, and so does not pass unnoticed.
    const label = hasSeveral ? labels : labels.join(' ');
    if (isScored) return hasSeveral ? { predicted: label } : { predicted: label, confidence: words[0] };
    return hasText ? { label, text: words.join(' ') } : { label };
  };
  return openLineTable(source, {
    name: 'fastText',
    columns: Object.keys(columnsOf(top[0])),
    parseLine: (text) => ({ cells: Object.values(columnsOf(splitLine(text))) }),
  });
}

interface Line {
  readonly labels: readonly string[];
  readonly words: readonly string[];
}

function splitLine(text: string): Line {
  const tokens = text.split(/\s+/);
  const isLabel = (token: string) => token.startsWith(PREFIX);
  return {
    labels: tokens.filter(isLabel).map((token) => token.slice(PREFIX.length)),
    words: tokens.filter((token) => !isLabel(token)),
  };
}
