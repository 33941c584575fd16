import { groupBy } from '../../core/group-by';
import { rowsWhere } from '../../core/partition';
import { EXCLUDED } from '../../dataset/selection';
import { problem, type Problem } from '../../shared/problem';
import { countText, fileName, plural, quote } from '../../shared/text';
import { putBox, type BoxRows } from './box-rows';
import { iouOf, type PlacedRows, type TrueBoxes } from './boxes';
import type { BoxClasses, Numbering } from './classes';
import { lookLikeCorners, type BoxFormat } from './columns';
import { USUAL_IOU } from './match';

// The mistakes that ruin a detector's numbers without any error. They are looked for in a sample of the images.

const SAMPLED_IMAGES = 500;
const SAMPLED_BOXES = 50;
const FORMAT_NAMES: Readonly<Record<BoxFormat, string>> = {
  xywh: 'left, top, width and height',
  xyxy: 'corners',
  cxcywh: 'centre, width and height',
};

export function boxWarnings(
  predicted: PlacedRows,
  truth: TrueBoxes,
  classes: BoxClasses,
  numbering: Numbering,
): Problem[] {
  const rows = confidentRows(predicted, truth);
  const { format } = predicted.rows.fields;
  const pairs = overlapping(predicted, truth, rows, format);
  return [
    ...formatWarnings(predicted, truth, rows, pairs.length),
    ...classWarnings(predicted.rows, pairs, classes, numbering),
    ...cutScoreNotes(predicted.rows),
  ];
}

/** Whether the same predictions lie on far more true boxes with one pairing of the images than with another. */
export function matchesFarBetter(first: PlacedRows, second: PlacedRows, truth: TrueBoxes): boolean {
  const [own, other] = [first, second].map(
    (placed) => overlapping(placed, truth, confidentRows(placed, truth), placed.rows.fields.format).length,
  );
  return own >= Math.max(1.5 * other, other + 3);
}

/** In each sampled image, as many of the best predictions as it has true boxes. Those of negative size are among them. */
function confidentRows(
  { rows: { scores, place, selected }, imageOf, scales }: PlacedRows,
  { firsts }: TrueBoxes,
): number[] {
  const stride = Math.ceil(scales.length / SAMPLED_IMAGES);
  const isSampled = (row: number) =>
    imageOf[row] % stride === 0 &&
    imageOf[row] >= 0 &&
    selected.status[row] !== EXCLUDED &&
    Number.isFinite(place[0][row] + (scores?.[row] ?? 0));
  return [...groupBy([...rowsWhere(imageOf.length, isSampled)], (row) => imageOf[row])].flatMap(([image, rows]) =>
    rows
      .sort((a, b) => (scores ? scores[b] - scores[a] : 0))
      .slice(0, Math.min(SAMPLED_BOXES, firsts[image + 1] - firsts[image])),
  );
}

type ClassPair = readonly [row: number, trueClass: number];

/** The rows that are on a true box of any class, each with the class of the one that it overlaps most. */
function overlapping(
  { rows, imageOf, scales }: PlacedRows,
  truth: TrueBoxes,
  sampled: readonly number[],
  format: BoxFormat,
): ClassPair[] {
  const box = new Float64Array(4);
  return sampled.flatMap((row): ClassPair[] => {
    const image = imageOf[row];
    putBox(rows.place, row, format, scales[image], box, 0);
    let [best, highest] = [-1, USUAL_IOU];
    for (let actual = truth.firsts[image]; actual < truth.firsts[image + 1]; actual++) {
      const iou = iouOf(box, 0, truth.places, 4 * actual);
      if (iou >= highest) [best, highest] = [actual, iou];
    }
    return best < 0 ? [] : [[row, truth.labels[best]]];
  });
}

function formatWarnings(predicted: PlacedRows, truth: TrueBoxes, rows: readonly number[], found: number): Problem[] {
  const { format } = predicted.rows.fields;
  const [best] = (['xywh', 'xyxy', 'cxcywh'] as const)
    .map((boxFormat) => ({ boxFormat, found: overlapping(predicted, truth, rows, boxFormat).length }))
    .sort((a, b) => b.found - a.found);
  if (best.found >= 1.5 * found && best.found - found >= Math.max(2, 0.1 * rows.length)) {
    const { boxFormat } = best;
    const message = `The boxes match far better as ${FORMAT_NAMES[boxFormat]} than as ${FORMAT_NAMES[format]}: ${countText(best.found)} of ${countText(rows.length)} against ${countText(found)}.`;
    return [
      problem('box-format', message, {
        fix: { kind: 'apply', title: `Read them as ${FORMAT_NAMES[boxFormat]}`, readOptions: { boxFormat } },
      }),
    ];
  }
  const message = `Only ${countText(found)} of ${countText(rows.length)} confident boxes are on a true one; unless the model is untrained, check that both files have the same images at the same size.`;
  return rows.length >= 20 && found < 0.05 * rows.length ? [problem('box-format', message)] : [];
}

/** Two files that both write corners for widths still overlap, and too well. */
export function cornerWarnings({ fields, place, store }: BoxRows): Problem[] {
  const message = `In every true box of ${quote(fileName(store.path))}, the width and the height exceed the left and the top, as corners would; if they are corners, write them as widths.`;
  return fields.format === 'xywh' && lookLikeCorners(place) ? [problem('box-format', message)] : [];
}

const NUMBERINGS: readonly Numbering[] = [
  ...[0, 1, -1].map((classOffset) => ({ classOffset })),
  ...[0, 1].map((classOffset) => ({ classOffset, classByPosition: true })),
];

function classWarnings(
  { labels }: BoxRows,
  pairs: readonly ClassPair[],
  classes: BoxClasses,
  numbering: Numbering,
): Problem[] {
  if (!labels || classes.ofTruth.length === 0) return [];
  const agreeing = (own: Numbering) => {
    const known = classes.known(own);
    return pairs.filter(([row, actual]) => known[labels.codes[row]] === actual).length;
  };
  const now = agreeing(numbering);
  const isFarBetter = (count: number, least: number) => count - now >= Math.max(least, 0.25 * pairs.length);
  const counts = (count: number) =>
    `${countText(count)} of ${plural(pairs.length, 'box', 'boxes')} against ${countText(now)}`;
  const [best] = NUMBERINGS.map((own) => ({ own, count: agreeing(own) })).sort((a, b) => b.count - a.count);
  if (isFarBetter(best.count, 2)) {
    const { classOffset = 0, classByPosition } = best.own;
    const how = classByPosition
      ? `as positions among the true classes, from ${classOffset}`
      : classOffset === 0
        ? 'as they are written'
        : `with 1 ${classOffset > 0 ? 'subtracted' : 'added'}`;
    const readOptions = {
      ...((classOffset !== 0 || numbering.classOffset) && { classOffset }),
      ...((classByPosition ?? numbering.classByPosition) && { classByPosition: classByPosition ?? false }),
    };
    return [
      problem('class-mismatch', `The predicted classes match far better ${how}: ${counts(best.count)}.`, {
        fix: { kind: 'apply', title: 'Renumber them', readOptions },
      }),
    ];
  }
  const renamed = bestRenaming(pairs.map(([row, actual]) => [labels.codes[row], actual]));
  if (isFarBetter(renamed, 5))
    return [
      problem(
        'class-mismatch',
        `The predicted classes match far better under other names or numbers: ${counts(renamed)}; write both files with the same classes.`,
      ),
    ];
  const message = `No predicted class, such as ${quote(labels.levels[1])}, is among the true ones, such as ${quote(classes.labels[0])}; write both files with the same classes.`;
  return classes.known(numbering).every((label) => label < 0) ? [problem('class-mismatch', message)] : [];
}

/** How many pairs would agree if each predicted class stood for its own true class. Pairs that are met under three times may be chance. */
function bestRenaming(pairs: readonly (readonly [number, number])[]): number {
  const cells = [...groupBy(pairs, String).values()]
    .filter(({ length }) => length >= 3)
    .sort((a, b) => b.length - a.length);
  const [predicted, actual] = [new Set<number>(), new Set<number>()];
  let count = 0;
  for (const cell of cells) {
    const [own, other] = cell[0];
    if (predicted.has(own) || actual.has(other)) continue;
    predicted.add(own);
    actual.add(other);
    count += cell.length;
  }
  return count;
}

/** Evaluation scripts keep scores down to 0.05 or 0.001, and prediction scripts cut at 0.25 or more. */
function cutScoreNotes({ scores }: BoxRows): Problem[] {
  if (!scores)
    return [
      problem('cut-scores', 'The boxes have no scores, so the COCO figures are too low; save the confidences too.'),
    ];
  const lowest = scores.reduce((least, score) => (score < least ? score : least), Infinity);
  const message = `No score is below ${Math.floor(100 * lowest) / 100}, so the detections seem to be cut already and the COCO figures are too low; save them down to 0.001.`;
  return scores.length >= 10 && lowest >= 0.2 && lowest <= 1 ? [problem('cut-scores', message)] : [];
}
