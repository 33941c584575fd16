import { THRESHOLD_SOURCES } from '../../shared/remarks';
import type { UnlabelledModelResult } from '../../shared/result';
import { sliceName } from '../../shared/scope';
import { countText, percentText, quote, thresholdText } from '../../shared/text';
import { volumeText } from '../../shared/volumes';
import type { Description, TextBlock } from '../task';

export function describeUnlabelled(models: readonly UnlabelledModelResult[]): Description {
  return { truth: 'no labels, so only volumes', blocks: models.flatMap(blocksOf) };
}

function blocksOf(model: UnlabelledModelResult): TextBlock[] {
  const { name, threshold, thresholdSource, flagged, passed, review, perDay, thresholdBy = '', segments } = model;
  const total = flagged + (review?.rows ?? 0) + passed;
  const line = (title: string, rows: number, daily: Parameters<typeof volumeText>[1]) =>
    `  ${title} (${percentText(rows / total)}): ${volumeText(rows, daily)}`;
  const band = review ? ` The review band starts at ${thresholdText(review.threshold)}.` : '';
  const lines = [
    `${quote(name)}: the ${segments ? 'shared ' : ''}threshold ${thresholdText(threshold)} is ${THRESHOLD_SOURCES[thresholdSource]}.${band}`,
    line('Flagged', flagged, perDay?.flagged),
    ...(review ? [line('Reviewed', review.rows, perDay?.reviewed)] : []),
    line('Passed', passed, perDay?.passed),
  ];
  const rows = segments?.map((segment) => [
    sliceName(segment.value),
    `${segment.isShared ? 'shared ' : ''}${thresholdText(segment.threshold)}`,
    ...[segment.rows, segment.flagged].map(countText),
  ]);
  return [{ lines }, ...(rows ? [{ table: [[thresholdBy, 'threshold', 'rows', 'flagged'], ...rows] }] : [])];
}
