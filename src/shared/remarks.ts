import type { Counts } from '../core/counts';
import type { ThresholdSource } from './result';
import { metricText } from './text';

// Sentences that the panel and the command line both say.

/** Completes "The threshold is …". */
export const THRESHOLD_SOURCES: Readonly<Record<ThresholdSource, string>> = {
  given: 'your choice',
  pinned: 'pinned in cutoff.json',
  'predicted-labels': "the one that gives the file's own predicted labels",
  probability: 'the usual one for probabilities',
  margin: 'the usual one for logits and margins',
  'best-f1': 'the one with the best F1',
};

export function majorityAccuracyOf({ tp, fp, fn, tn }: Counts): number {
  return Math.max(tp + fn, fp + tn) / (tp + fp + fn + tn);
}

/** A remark where an accuracy is no better than always giving the commonest answer. */
export function baselineRemark(accuracy: number, majorityAccuracy: number, commonest: string): string | undefined {
  if (accuracy > majorityAccuracy + 1e-12 || majorityAccuracy === 1) return undefined;
  return `An accuracy of ${metricText(accuracy)} is no better than always answering ${commonest}, which gets ${metricText(majorityAccuracy)}.`;
}
