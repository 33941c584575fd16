import { escapeMarkdown, markdownTable } from './markdown';
import { hasPolicy, policyLines, segmentGainText } from './policy-text';
import type { BinaryModelResult, ModelResult } from './result';
import { sliceName } from './scope';
import { metricText, thresholdText } from './text';

/** The paragraphs that go under a table of models, on each model's thresholds by segment and its review band. */
export function policyMarkdown(models: readonly ModelResult[]): string[] {
  return models.filter(hasPolicy).flatMap((model) => [...segmentBlocks(model), ...bandBlocks(model)]);
}

function segmentBlocks({ name, threshold, thresholdBy = '', segments, segmentGain }: BinaryModelResult): string[] {
  if (!segments || threshold === null) return [];
  const rows = segments.map((segment) => [
    escapeMarkdown(sliceName(segment.value)),
    segment.isShared ? 'shared' : thresholdText(segment.threshold),
    metricText(segment.precision),
    metricText(segment.recall),
  ]);
  return [
    escapeMarkdown(
      `The model ${name} has thresholds by ${thresholdBy}. The shared one is ${thresholdText(threshold)}.`,
    ),
    markdownTable([escapeMarkdown(thresholdBy), 'Threshold', 'Precision', 'Recall'], rows).trimEnd(),
    ...(segmentGain ? [segmentGainText(segmentGain)] : []),
  ];
}

function bandBlocks(model: BinaryModelResult): string[] {
  if (!model.review) return [];
  const start = thresholdText(model.review.threshold);
  return [
    escapeMarkdown(`The model ${model.name} has a review band from ${start}. Its metrics count only the flagged rows.`),
    policyLines(model)
      .map(({ title, text }) => `- ${title}: ${text}`)
      .join('\n'),
  ];
}
