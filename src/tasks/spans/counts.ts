import { averageOf } from '../../core/averages';
import { sumOf } from '../../core/counts';
import type { GroupCounts, Groups } from '../../core/groups';
import { f1Interval, shareIntervals } from '../../core/intervals';
import type { ShownSpan } from '../../shared/rows';
import { OUTCOMES, type SpanList, type SpansData, type SpansModel } from './data';

/** Visits each kept prediction, and each true span that is not found, of one row. */
export function forEachOutcome(
  { truth }: SpansData,
  { spans, outcomes, foundAt, touchedAt }: SpansModel,
  row: number,
  threshold: number,
  visit: (outcome: ShownSpan['outcome'], list: SpanList, span: number) => void,
): void {
  for (let span = spans.firsts[row]; span < spans.firsts[row + 1]; span++)
    if (spans.scores[span] >= threshold) visit(OUTCOMES[outcomes[span]], spans, span);
  for (let span = truth.firsts[row]; span < truth.firsts[row + 1]; span++)
    if (!(foundAt[span] >= threshold)) visit(touchedAt[span] >= threshold ? 'unmatched' : 'missed', truth, span);
}

export const CELL_OF_OUTCOME = {
  right: 'tp',
  wrongType: 'fp',
  wrongBoundary: 'fp',
  spurious: 'fp',
  unmatched: 'fn',
  missed: 'fn',
} as const;

/** The counts of some rows: by independent unit, by type and by outcome. */
export function countSpans(
  data: SpansData,
  model: SpansModel,
  rows: Int32Array,
  threshold: number,
  { of, count }: Groups,
) {
  const cells = (length: number): GroupCounts => ({
    tp: new Float64Array(length),
    fp: new Float64Array(length),
    fn: new Float64Array(length),
    tn: new Float64Array(length),
  });
  const [byUnit, byType] = [cells(count), cells(data.labels.length)];
  const byOutcome = { right: 0, wrongType: 0, wrongBoundary: 0, spurious: 0, unmatched: 0, missed: 0 };
  let unit = 0;
  const visit = (outcome: ShownSpan['outcome'], { types }: SpanList, span: number) => {
    byOutcome[outcome]++;
    byUnit[CELL_OF_OUTCOME[outcome]][unit]++;
    byType[CELL_OF_OUTCOME[outcome]][types[span]]++;
  };
  rows.forEach((row, index) => {
    unit = of[index];
    forEachOutcome(data, model, row, threshold, visit);
  });
  const counts = { tp: sumOf(byType.tp), fp: sumOf(byType.fp), fn: sumOf(byType.fn) };
  const shares = (alpha?: number) => shareIntervals({ ...counts, tn: 0 }, undefined, byUnit, alpha);
  const intervals = { precision: shares()(['tp'], ['fp']), recall: shares()(['tp'], ['fn']), f1: f1Interval(shares()) };
  return { totals: { ...counts, ...averageOf(counts) }, intervals, shares, byUnit, byType, byOutcome };
}
