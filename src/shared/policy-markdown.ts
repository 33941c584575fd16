import { escapeMarkdown, markdownTable } from './markdown';
import { hasPolicy, policyLines, segmentGainText, volumeLines } from './policy-text';
import type { BinaryModelResult, ModelResult, UnlabelledModelResult } from './result';
import { sliceName } from './scope';
import { countText, metricText, thresholdText } from './text';

/** The paragraphs that go under a table of models, on each model's thresholds by segment and its review band. */
export function policyMarkdown(models: readonly ModelResult[]): string[] {
  return models.flatMap((model) => {
    if ('flagRate' in model) return volumeBlocks(model);
    return hasPolicy(model) ? [...segmentBlocks(model), ...bandBlocks(model)] : [];
  });
}

function volumeBlocks(model: UnlabelledModelResult): string[] {
  const { name, threshold, review, thresholdBy = '', segments } = model;
  const band = review ? `, and its review band starts at ${thresholdText(review.threshold)}` : '';
  const rows = segments?.map((segment) => [
    escapeMarkdown(sliceName(segment.value)),
    segment.isShared ? 'shared' : thresholdText(segment.threshold),
    ...[segment.rows, segment.flagged].map(countText),
  ]);
  return [
    escapeMarkdown(
      `The model ${name} has no labels. Its ${rows ? 'shared ' : ''}threshold is ${thresholdText(threshold)}${band}.`,
    ),
    volumeLines(model)
      .map((line) => `- ${line}`)
      .join('\n'),
    ...(rows ? [markdownTable([escapeMarkdown(thresholdBy), 'Threshold', 'Rows', 'Flagged'], rows).trimEnd()] : []),
  ];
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
