import { volumeLines } from '../../shared/policy-text';
import { THRESHOLD_SOURCES } from '../../shared/remarks';
import type { UnlabelledModelResult } from '../../shared/result';
import { sliceName } from '../../shared/scope';
import { countText, quote, thresholdText } from '../../shared/text';
import type { Description, TextBlock } from '../task';

export function describeUnlabelled(models: readonly UnlabelledModelResult[]): Description {
  return { truth: 'no labels, so only volumes', blocks: models.flatMap(blocksOf) };
}

function blocksOf(model: UnlabelledModelResult): TextBlock[] {
  const { name, threshold, thresholdSource, review, thresholdBy = '', segments } = model;
  const band = review ? ` The review band starts at ${thresholdText(review.threshold)}.` : '';
  const lines = [
    `${quote(name)}: the ${segments ? 'shared ' : ''}threshold ${thresholdText(threshold)} is ${THRESHOLD_SOURCES[thresholdSource]}.${band}`,
    ...volumeLines(model).map((line) => `  ${line}`),
  ];
  const rows = segments?.map((segment) => [
    sliceName(segment.value),
    `${segment.isShared ? 'shared ' : ''}${thresholdText(segment.threshold)}`,
    ...[segment.rows, segment.flagged].map(countText),
  ]);
  return [{ lines }, ...(rows ? [{ table: [[thresholdBy, 'threshold', 'rows', 'flagged'], ...rows] }] : [])];
}
