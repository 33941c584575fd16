import { ratesOf, type Metric } from '../../core/counts';
import type { Goal } from '../../core/goals';
import { groupsOfRows } from '../../core/groups';
import { gather, rowsByGroup, rowsWhere } from '../../core/partition';
import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import { weightingOf } from '../../dataset/weights';
import { compareLabels } from '../../read/cells/label';
import { MIN_SEGMENT_POSITIVES, type SegmentResult } from '../../shared/policy';
import type { SegmentThresholds, Threshold } from '../threshold';
import { ScoredModel } from './scored-model';

// A threshold for each value of a column.

/** Meets a goal within each value that has enough positives. Rows without a value take the shared threshold. */
export function tuneSegments(scored: ScoredModel, column: string, goal: Goal): SegmentThresholds {
  const { truth, context } = scored;
  const byValue = new Map<string, number>();
  const unreached = new Map<string, Metric>();
  const { values } = scored.segmentsOf(column);
  for (const [segment, rows] of scored.hasGap() ? [] : rowsBySegment(scored, column).entries()) {
    const positives = rows.reduce(
      (sum, row) => sum + (truth[row] === POSITIVE ? (context.weighting?.counts?.[row] ?? 1) : 0),
      0,
    );
    if (positives < MIN_SEGMENT_POSITIVES || values[segment] === '') continue;
    const tuning = copyOfRows(scored, rows).tuned(goal);
    if ('threshold' in tuning) byValue.set(values[segment], tuning.threshold);
    else unreached.set(values[segment], tuning.reachable);
  }
  return { column, byValue, unreached };
}

/** Each value that has rows or a threshold of its own, in order. */
export function segmentResults(
  scored: ScoredModel,
  threshold: Threshold,
  segments: SegmentThresholds,
): SegmentResult[] {
  const { truth, context } = scored;
  const { values, of } = scored.segmentsOf(segments.column);
  const isFlagged = scored.flagsAt(threshold);
  const cells = new Float64Array(4 * values.length);
  for (let row = 0; row < truth.length; row++)
    if (truth[row] !== LEFT_OUT)
      cells[4 * of[row] + 2 * truth[row] + Number(isFlagged(row))] += context.weighting?.values[row] ?? 1;
  const cellsOf = new Map(values.map((value, segment) => [value, cells.subarray(4 * segment, 4 * segment + 4)]));
  const hasRows = (value: string) => cellsOf.get(value)?.some((weight) => weight > 0);
  const isKnown = !scored.unknownCells(threshold);
  return [...new Set([...values.filter(hasRows), ...segments.byValue.keys()])].sort(compareLabels).map((value) => {
    const [tn = 0, fp = 0, fn = 0, tp = 0] = cellsOf.get(value) ?? [];
    const { precision, recall } = isKnown ? ratesOf({ tp, fp, fn, tn }) : { precision: null, recall: null };
    const segmentThreshold = segments.byValue.get(value);
    const reachable = segments.unreached?.get(value);
    return {
      value,
      threshold: segmentThreshold ?? threshold.value,
      isShared: segmentThreshold === undefined,
      reachable,
      tp,
      fp,
      fn,
      tn,
      precision,
      recall,
    };
  });
}

/** The evaluated and the unlabelled rows of each value. */
export function rowsBySegment(scored: ScoredModel, column: string): Int32Array[] {
  const { values, of } = scored.segmentsOf(column);
  const segmentOf = of.map((segment, row) => (scored.truth[row] === LEFT_OUT ? -1 : segment));
  for (const row of scored.unlabelled) segmentOf[row] = of[row];
  return rowsByGroup(segmentOf, values.length);
}

/** A model of some evaluated or unlabelled rows, to tune on. It costs only as much as those rows. */
export function copyOfRows({ truth, model, context }: ScoredModel, rows: Int32Array): ScoredModel {
  const { weighting, groups, costs = [], calendar } = context;
  const ofRows = (values: Float64Array) => gather(values, rows, Float64Array);
  const sides = gather(truth, rows, Uint8Array);
  return new ScoredModel(
    sides,
    { name: model.name, kind: model.kind, scores: { ...model.scores, values: ofRows(model.scores.values) } },
    {
      weighting: weightingOf(weighting, rows),
      groups: groups && groupsOfRows(groups, rows),
      costs: new Map([...costs].map(([name, values]) => [name, ofRows(values)])),
      calendar: calendar && 'days' in calendar ? { ...calendar, days: ofRows(calendar.days) } : calendar,
      unlabelled: rowsWhere(rows.length, (row) => sides[row] === LEFT_OUT),
    },
  );
}
