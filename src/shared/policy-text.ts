import type { Counts } from '../core/counts';
import type { DailyVolume, PolicyResult, SegmentGain } from './policy';
import type { BinaryModelResult, Estimated, ModelResult } from './result';
import { capitalised, countText, metricText, percentText, plural } from './text';
import { DECISIONS, type PolicyVolumes, type Volumes } from './volumes';

// The sentences about a policy that both the panel and the command line show.

export const POLICY_TITLES = ['Flagged', 'Reviewed', 'Passed'] as const;

export interface PolicyLine {
  readonly title: (typeof POLICY_TITLES)[number];
  /** As in "1,060 rows, 220 positive; 34 a day, and 51 on the busiest". */
  readonly text: string;
}

export function hasPolicy(model: ModelResult): model is BinaryModelResult {
  return 'specificity' in model && (model.review !== undefined || model.segments !== undefined);
}

/** What a model with a review band flags, reviews and passes. It is empty without a band. */
export function policyLines(model: Counts & PolicyResult & Estimated): PolicyLine[] {
  const { tp, fp, fn, tn, review, perDay, estimated, unknownCells } = model;
  if (!review) return [];
  // A difference of sums of weights may miss 0 by a rounding error.
  const shown = (count: number) => (estimated ? Math.round(count) : count < 1e-12 * (tp + fp + fn + tn) ? 0 : count);
  const line = (title: PolicyLine['title'], rows: number, positives: number, daily: DailyVolume | undefined) => {
    const isUnknown = title === 'Flagged' ? unknownCells?.includes('tp') : unknownCells !== undefined;
    const counts = isUnknown
      ? 'not known until more rows have labels'
      : `${estimated ? 'about ' : ''}${plural(shown(rows), 'row')}, ${countText(shown(positives))} positive`;
    return { title, text: daily ? `${counts}; ${dailyText(daily)}` : counts };
  };
  return [
    line('Flagged', tp + fp, tp, perDay?.flagged),
    line('Reviewed', review.rows, review.positives, perDay?.reviewed),
    line('Passed', fn + tn - review.rows, fn - review.positives, perDay?.passed),
  ];
}

/** A model's thresholds, which a result without labels has too. */
export interface ModelThresholds extends Pick<PolicyResult, 'thresholdBy'> {
  readonly threshold?: number | null;
  readonly segments?: readonly { readonly threshold: number }[];
}

/** Equal for two results of a model that flag the same rows. */
export function flaggingKey({ threshold, thresholdBy, segments = [] }: ModelThresholds): string {
  return [threshold, thresholdBy, ...segments.map((segment) => segment.threshold)].join();
}

/** A line for each decision, as in "Flagged (4.1%): 244 rows; 7.9 a day, and 14 on the busiest". */
export function volumeLines(model: Volumes & PolicyVolumes): string[] {
  const total = model.flagged + (model.reviewed ?? 0) + model.passed;
  return DECISIONS.flatMap((decision) => {
    const [rows, daily] = [model[decision], model.perDay?.[decision]];
    if (rows === undefined) return [];
    const byDay = daily ? `; ${dailyText(daily)}` : '';
    return `${capitalised(decision)} (${percentText(rows / total)}): ${plural(rows, 'row')}${byDay}`;
  });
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
