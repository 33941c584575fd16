import type { MatrixCell } from '../../core/counts';
import { cellOfOutcome } from '../../shared/item-outcomes';
import type { ShownSpan } from '../../shared/rows';
import type { OutcomeWalk } from '../items/matched';
import type { RowSet } from '../task';
import type { SpansData, SpansModel } from './data';

/** What the list of errors shows of each sentence. */
export function spanRows(data: SpansData, model: SpansModel, walk: OutcomeWalk): Omit<RowSet, 'keyOf'> {
  const spansIn = (row: number) => {
    const found: Omit<ShownSpan, 'text'>[] = [];
    walk(row, (outcome, label, span) => {
      const isTrue = cellOfOutcome(outcome) === 'fn';
      const { starts, ends, scores } = isTrue ? data.spans : model.predicted;
      const score = model.hasScores && !isTrue ? scores[span] : undefined;
      found.push({ label: data.labels[label], start: starts[span], end: ends[span], outcome, score });
    });
    return found.sort((a, b) => a.start - b.start || a.end - b.end);
  };
  return {
    describe: (rows) =>
      rows.map((row) => {
        const spans = spansIn(row);
        const textWithout = (cell: MatrixCell) =>
          spans
            .filter(({ outcome }) => cellOfOutcome(outcome) !== cell)
            .map(({ label, start, end }) => `${label} ${start}–${end}`)
            .join(', ');
        const scores = spans.flatMap(({ outcome, score }) => (outcome === 'right' ? [] : (score ?? [])));
        const score = scores.length > 0 ? scores.reduce((a, b) => Math.max(a, b)) : undefined;
        return { truth: textWithout('fp'), predicted: textWithout('fn'), score };
      }),
    async items(rows) {
      return (await data.sentencesAt(rows)).map((sentence, index) => ({
        sentence: sentence.text,
        spans: spansIn(rows[index]).map((span) => {
          const [start, end] = sentence.rangeOf(span.start, span.end);
          return { ...span, start, end, text: sentence.text.slice(start, end) || `${span.start}–${span.end}` };
        }),
      }));
    },
  };
}
