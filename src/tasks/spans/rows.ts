import { POSITIVE } from '../../core/sorted-scores';
import { badOption } from '../../shared/problem';
import { SPAN_ERRORS } from '../../shared/result';
import type { ShownSpan } from '../../shared/rows';
import { listText } from '../../shared/text';
import type { MatrixRows, RowSet } from '../task';
import { CELL_OF_OUTCOME, forEachOutcome } from './counts';
import type { SpansData, SpansModel } from './data';

/** The sentences that have a span of some outcome, those with the most confident such span first, or else with the most. */
export function spanRows(data: SpansData, model: SpansModel, cell: MatrixRows, threshold: number): RowSet {
  if (cell.of === 'confusion' || (cell.of === 'matrix' && cell.cell === 'tn'))
    throw badOption(`Spans have no such cell; use ${listText(['tp', 'fp', 'fn', ...SPAN_ERRORS], 'or', 10)}.`);
  const isWanted = (outcome: ShownSpan['outcome'], type: number) => {
    if (cell.of === 'matrix') return CELL_OF_OUTCOME[outcome] === cell.cell;
    const { kind, label } = cell.of === 'kind' ? cell : {};
    return (
      (kind === undefined ? outcome !== 'right' : outcome === kind) &&
      (label === undefined || data.labels[type] === label)
    );
  };
  const spansIn = (row: number) => {
    const found: Omit<ShownSpan, 'text'>[] = [];
    forEachOutcome(data, model, row, threshold, (outcome, list, span) => {
      const score = model.hasScores && list === model.spans ? list.scores[span] : undefined;
      found.push({
        label: data.labels[list.types[span]],
        start: list.starts[span],
        end: list.ends[span],
        outcome,
        score,
      });
    });
    return found.sort((a, b) => a.start - b.start || a.end - b.end);
  };
  return {
    keyOf(row) {
      let [count, highest] = [0, -Number.MAX_VALUE];
      if (data.evaluated[row] === POSITIVE)
        forEachOutcome(data, model, row, threshold, (outcome, list, span) => {
          if (!isWanted(outcome, list.types[span])) return;
          count++;
          if (list === model.spans) highest = Math.max(highest, list.scores[span]);
        });
      return count === 0 ? NaN : model.hasScores ? highest : count;
    },
    describe: (rows) =>
      rows.map((row) => {
        const spans = spansIn(row);
        const textOf = (other: string) =>
          spans
            .filter(({ outcome }) => CELL_OF_OUTCOME[outcome] !== other)
            .map(({ label, start, end }) => `${label} ${start}–${end}`)
            .join(', ');
        const scores = spans.flatMap(({ outcome, score }) => (outcome === 'right' ? [] : (score ?? [])));
        return {
          truth: textOf('fp'),
          predicted: textOf('fn'),
          score: scores.length > 0 ? scores.reduce((a, b) => Math.max(a, b)) : undefined,
        };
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
