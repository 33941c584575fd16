import type { Counts } from '../core/counts';
import type { DailyVolume, PolicyResult, SegmentGain } from './policy';
import { countText, metricText, plural } from './text';

// The sentences about a policy that both the panel and the command line show.

export interface PolicyLine {
  readonly title: 'Flagged' | 'Reviewed' | 'Passed';
  /** As in "1,060 rows, 220 positive; 34 a day, and 51 on the busiest". */
  readonly text: string;
}

/** What a model with a review band flags, reviews and passes. It is empty without a band. */
export function policyLines({ tp, fp, fn, tn, review, perDay }: Counts & PolicyResult): PolicyLine[] {
  if (!review) return [];
  const line = (title: PolicyLine['title'], rows: number, positives: number, daily: DailyVolume | undefined) => ({
    title,
    text: `${plural(rows, 'row')}, ${countText(positives)} positive${daily ? `; ${dailyText(daily)}` : ''}`,
  });
  return [
    line('Flagged', tp + fp, tp, perDay?.flagged),
    line('Reviewed', review.rows, review.positives, perDay?.reviewed),
    line('Passed', fn + tn - review.rows, fn - review.positives, perDay?.passed),
  ];
}

export function dailyText({ mean, max }: DailyVolume): string {
  return `${mean < 10 ? Number(mean.toFixed(1)) : countText(Math.round(mean))} a day, and ${countText(max)} on the busiest`;
}

export function segmentGainText({ recall, sharedRecall, isClear }: SegmentGain): string {
  const figures = `a recall of ${metricText(recall)}, where one shared threshold with as many false positives gets ${metricText(sharedRecall)}`;
  return isClear
    ? `On new data, expect thresholds by segment to get ${figures}.`
    : `Thresholds by segment bring no ${recall > sharedRecall ? 'clear ' : ''}gain: on new data, expect ${figures}.`;
}
