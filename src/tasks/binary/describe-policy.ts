import { dailyText, policyLines, segmentGainText } from '../../shared/policy-text';
import type { BinaryModelResult } from '../../shared/result';
import { sliceName } from '../../shared/scope';
import { countText, metricText, quote, thresholdText } from '../../shared/text';
import type { TextBlock } from '../task';

/** A model's review band, its volumes by day and its thresholds by segment, as far as it has them. */
export function describePolicy(model: BinaryModelResult, isOneOfSeveral: boolean): TextBlock[] {
  const { name, review, perDay, thresholdBy = '', segments, segmentGain } = model;
  const subject = isOneOfSeveral ? `${quote(name)}: ` : '';
  const blocks: TextBlock[] = [];
  if (review) {
    const head = `${subject}The review band starts at ${thresholdText(review.threshold)}. With it, recall is ${metricText(review.recall)}.`;
    blocks.push({ lines: [head, ...policyLines(model).map(({ title, text }) => `  ${title}: ${text}`)] });
  } else if (perDay) blocks.push({ lines: [`${subject}Flagged: ${dailyText(perDay.flagged)}.`] });
  if (segments) {
    const rows = segments.map(({ value, threshold, isShared, tp, fp, fn, tn, precision, recall }) => [
      sliceName(value),
      `${isShared ? 'shared ' : ''}${thresholdText(threshold)}`,
      ...[tp + fp + fn + tn, tp + fn].map(countText),
      ...[precision, recall].map((rate) => metricText(rate)),
    ]);
    blocks.push({ table: [[subject + thresholdBy, 'threshold', 'rows', 'positives', 'precision', 'recall'], ...rows] });
  }
  if (segmentGain) blocks.push({ lines: [segmentGainText(segmentGain)] });
  return blocks;
}
