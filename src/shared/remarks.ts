import type { Counts, Metric } from '../core/counts';
import type { BinaryModelResult, OtherLineCounts } from './result';
import { countText, listText, metricText, percentText, plural } from './text';
import type { GoalResult, ThresholdSource } from './threshold-result';

// Sentences that both the panel and the command line show.

/** Completes "The threshold is …". */
export const THRESHOLD_SOURCES: Readonly<Record<ThresholdSource, string>> = {
  given: 'your choice',
  pinned: 'pinned in cutoff.json',
  code: 'the one in the code',
  goal: 'the one that meets the goal',
  'predicted-labels': "the one that gives the file's own predicted labels",
  probability: 'the usual one for probabilities',
  margin: 'the usual one for logits and margins',
  'best-f1': 'the one with the best F1',
  'top-share': 'the score of the row at the top 5%',
  'keeps-all': 'low enough to keep every prediction',
  'all-classes': 'the one for all classes',
};

/** What the errors cost, and the metrics to expect from a tuned threshold on new data. */
export function goalRemark(goal: GoalResult): string | undefined {
  const cost = goal.cost === undefined ? undefined : `The errors cost ${countText(goal.cost)} in all.`;
  return [cost, expectationRemark(goal)].filter(Boolean).join(' ') || undefined;
}

function expectationRemark({ expected, prevalence }: GoalResult): string | undefined {
  if (expected === undefined) return undefined;
  if (expected === null) return 'The goal is barely met, so new data may well miss it.';
  const rounded = (value: Metric) => value?.toFixed(2) ?? '–';
  return `On new data${prevalence === undefined ? '' : ` with ${percentText(prevalence)} positive`}, expect about precision ${rounded(expected.precision)}, recall ${rounded(expected.recall)}, F1 ${rounded(expected.f1)}.`;
}

/** Names the lines that were passed over, apart from blank ones and a single header. */
export function otherLinesText({ header, title, comment }: OtherLineCounts): string | undefined {
  const counts = [
    [title, 'title line'],
    [comment, 'comment line'],
    [header > 1 ? header : 0, 'header line'],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return parts.length > 0 ? `${listText(parts)} passed over` : undefined;
}

export function majorityAccuracyOf({ tp, fp, fn, tn }: Counts): number {
  return Math.max(tp + fn, fp + tn) / (tp + fp + fn + tn);
}

/** A remark for an accuracy that is no better than always predicting the commonest class. */
export function baselineRemark(accuracy: number, majorityAccuracy: number, commonest: string): string | undefined {
  if (accuracy > majorityAccuracy + 1e-12 || majorityAccuracy === 1) return undefined;
  return `An accuracy of ${metricText(accuracy)} is no better than always answering ${commonest}, which gets ${metricText(majorityAccuracy)}.`;
}

/** A class with less than this share of the rows is rare, and a model is judged by how well it finds that class. */
const RARE_SHARE = 0.2;

/**
 * `baselineRemark` for two classes, where accuracy is what is judged. That holds for predicted labels, unless they try to
 * find a rare class. Scores are judged by their curve, and their accuracy only reflects the threshold.
 */
export function binaryBaselineRemark(model: BinaryModelResult, commonest: string): string | undefined {
  const { tp, fp, fn, tn, threshold, accuracy } = model;
  const majorityAccuracy = majorityAccuracyOf(model);
  const triesToFindRareClass = majorityAccuracy > 1 - RARE_SHARE && tp + fp > 0 && tn + fn > 0;
  if (threshold !== null || triesToFindRareClass || accuracy === null) return undefined;
  return baselineRemark(accuracy, majorityAccuracy, commonest);
}
