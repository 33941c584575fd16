import { sumOf } from '../../core/counts';
import { groupBy } from '../../core/group-by';
import { rowsWhere } from '../../core/partition';
import { EXCLUDED } from '../../dataset/selection';
import { labelOf } from '../../read/cells/label';
import type { ReadOptions } from '../../shared/options';
import { problem, question, type Problem } from '../../shared/problem';
import { countText, plural, quote } from '../../shared/text';
import { AS_WRITTEN } from '../classification/agreement';
import { putBox, type BoxRows } from './box-rows';
import { iouOf, type PlacedRows, type TrueBoxes } from './boxes';
import type { BoxClasses, Numbering } from './classes';
import { FORMAT_NAMES, type BoxFormat } from './columns';
import { USUAL_IOU } from './match';

// The mistakes that ruin a detector's numbers without any error. They are looked for in a sample of the images.

const SAMPLED_IMAGES = 500;
const SAMPLED_BOXES = 50;

/** Asks if the boxes or their classes match far better another way, unless the user has said how they are written. */
export function boxProblems(
  predicted: PlacedRows,
  truth: TrueBoxes,
  classes: BoxClasses,
  numbering: Numbering,
  readOptions: ReadOptions,
): Problem[] {
  if (readOptions.asWritten) return cutScoreNotes(predicted.rows);
  const rows = confidentRows(predicted, truth);
  const pairs = overlapping(predicted, truth, rows, predicted.rows.fields.format);
  return [
    ...formatWarnings(predicted, truth, rows, pairs.length),
    ...classWarnings(predicted.rows, pairs, classes, numbering),
    ...cutScoreNotes(predicted.rows),
  ];
}

/** Whether the same predictions lie on far more true boxes with one pairing of the images than with another. */
export function matchesFarBetter(first: PlacedRows, second: PlacedRows, truth: TrueBoxes): boolean {
  const [firstOverlaps, secondOverlaps] = [first, second].map(
    (placed) => overlapping(placed, truth, confidentRows(placed, truth), placed.rows.fields.format).length,
  );
  return firstOverlaps >= Math.max(1.5 * secondOverlaps, secondOverlaps + 3);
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
    throw question('box-format', message, [
      { title: `As ${FORMAT_NAMES[boxFormat]}`, readOptions: { boxFormat } },
      AS_WRITTEN,
    ]);
  }
  const message = `Only ${countText(found)} of ${countText(rows.length)} confident boxes are on a true one; unless the model is untrained, check that both files have the same images at the same size.`;
  return rows.length >= 20 && found < 0.05 * rows.length ? [problem('box-format', message)] : [];
}

const NUMBERINGS: readonly Numbering[] = [
  ...[0, 1, -1].map((classOffset) => ({ classOffset })),
  ...[0, 1].map((classOffset) => ({ classOffset, classByPosition: true })),
  { cocoIds: true },
];

function classWarnings(
  { labels }: BoxRows,
  pairs: readonly ClassPair[],
  classes: BoxClasses,
  numbering: Numbering,
): Problem[] {
  if (!labels || classes.ofTruth.length === 0) return [];
  const agreeing = (candidate: Numbering) => {
    const known = classes.known(candidate);
    return pairs.filter(([row, actual]) => known[labels.codes[row]] === actual).length;
  };
  const now = agreeing(numbering);
  const isFarBetter = (count: number, least: number) => count - now >= Math.max(least, 0.25 * pairs.length);
  const counts = (count: number) =>
    `${countText(count)} of ${plural(pairs.length, 'box', 'boxes')} against ${countText(now)}`;
  const [best] = NUMBERINGS.map((candidate) => ({ candidate, count: agreeing(candidate) })).sort(
    (a, b) => b.count - a.count,
  );
  if (isFarBetter(best.count, 2) && best.candidate.cocoIds) {
    const known = classes.known(best.candidate);
    const map = labels.levels.flatMap((level, at) =>
      known[at] < 0 ? [] : [[labelOf(level), classes.labels[known[at]]] as const],
    );
    const message = `The predicted classes match far better as COCO's ids: ${counts(best.count)}.`;
    throw question('class-mismatch', message, [{ title: "As COCO's ids", readOptions: { map } }, AS_WRITTEN]);
  }
  if (isFarBetter(best.count, 2)) {
    const { classOffset = 0, classByPosition } = best.candidate;
    const how = classByPosition
      ? `as positions among the true classes, from ${classOffset}`
      : classOffset === 0
        ? 'as they are written'
        : `with 1 ${classOffset > 0 ? 'subtracted' : 'added'}`;
    const readOptions = {
      ...((classOffset !== 0 || numbering.classOffset || numbering.cocoIds) && { classOffset }),
      ...((classByPosition ?? numbering.classByPosition) && { classByPosition: classByPosition ?? false }),
    };
    const message = `The predicted classes match far better ${how}: ${counts(best.count)}.`;
    throw question('class-mismatch', message, [{ title: 'Renumbered', readOptions }, AS_WRITTEN]);
  }
  const renaming = bestRenaming(pairs.map(([row, actual]) => [labels.codes[row], actual]));
  const renamed = sumOf(renaming.map(({ length }) => length));
  if (isFarBetter(renamed, 5)) {
    const map = renaming.map(([[level, actual]]) => [labelOf(labels.levels[level]), classes.labels[actual]] as const);
    const message = `The predicted classes match far better under other names or numbers: ${counts(renamed)}.`;
    throw question('class-mismatch', message, [{ title: 'Renamed', readOptions: { map } }, AS_WRITTEN]);
  }
  const message = `No predicted class, such as ${quote(labels.levels[1])}, is among the true ones, such as ${quote(classes.labels[0])}; write both files with the same classes.`;
  return classes.known(numbering).every((label) => label < 0) ? [problem('class-mismatch', message)] : [];
}

/** The pairs that would agree if each predicted class stood for its own true class. Those met under three times may be chance. */
function bestRenaming(pairs: readonly (readonly [number, number])[]): (readonly [number, number])[][] {
  const [predicted, actual] = [new Set<number>(), new Set<number>()];
  return [...groupBy(pairs, String).values()]
    .filter(({ length }) => length >= 3)
    .sort((a, b) => b.length - a.length)
    .filter(([[level, label]]) => {
      if (predicted.has(level) || actual.has(label)) return false;
      predicted.add(level);
      actual.add(label);
      return true;
    });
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
