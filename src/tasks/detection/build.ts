import { mixHash } from '../../core/hash';
import { selectExamples } from '../../dataset/examples';
import { findFilters } from '../../dataset/filters';
import { JoinedTables } from '../../dataset/joined-tables';
import { KEPT } from '../../dataset/selection';
import { NAME_HINTS } from '../../infer/name-hints';
import { findField } from '../../infer/names';
import { hashKey } from '../../read/cells/key';
import { imagePaths } from '../../read/files/image-paths';
import { readClassNames } from '../../read/formats/boxes/class-names';
import { findImageSplit } from '../../read/formats/boxes/split';
import { inFile, InputError, problem } from '../../shared/problem';
import { fileName, quote } from '../../shared/text';
import { gatheredRoles, itemDataset } from '../items/rows';
import type { BuildInput, Built } from '../task';
import { loadBoxRows, type BoxRows } from './box-rows';
import { predictedBoxes, trueBoxes, type PlacedRows } from './boxes';
import { boxProblems, matchesFarBetter } from './checks';
import { BoxClasses } from './classes';
import { detectorOf, type DetectionData } from './data';
import { detectionPredictions } from './evaluation';
import { cornerWarnings, requireCorners, requireUprightBoxes } from './geometry';
import { CLASSES_COLUMN, imageSizes, imageTable } from './image-table';
import { addImageFields, pairImages } from './images';
import { checkedClasses } from './lvis';
import type { BoxLayout } from './propose';
import { capNotes, ruleNotes } from './rule-notes';
import { findRunField, runsIn } from './runs';
import { dropRepeatedLines, refuseAppendedRuns, ultralyticsNumbering } from './ultralytics';

/** About what is kept of one box while it is evaluated. */
const BYTES_PER_MATCHED_BOX = 150;

/** Each image becomes one row. `byName` pairs the images by their file names, even if their ids pair as many. */
export async function buildDetection(layout: BoxLayout, input: BuildInput, byName = false): Promise<Built> {
  const { files, readOptions, job } = input;
  const store = files.predictions;
  const trueStore = files.storeOf(layout.truth.image);
  if (trueStore.revision.isFolder && trueStore.table.boxCatalog?.convention?.endsWith('-results')) {
    const message = `${quote(fileName(trueStore.path))} is the folder of a run; choose the folder with the true boxes.`;
    throw new InputError('no-truth', message, { fix: { kind: 'labels-file' } });
  }
  requireUprightBoxes(layout, readOptions);
  requireCorners(layout, readOptions);
  // A filter on the column of models chooses boxes. Any other chooses images.
  const modelField = await findRunField(layout.predicted, input);
  const ofModel = readOptions.where?.filter(
    ({ column }) => modelField && findField(store.fields, column) === modelField,
  );
  const detections = await loadBoxRows(store, layout.predicted, findFilters(store.fields, ofModel), job);
  const actual = await loadBoxRows(trueStore, layout.truth, [], job);
  job.budget.take((detections.store.rows + actual.store.rows) * BYTES_PER_MATCHED_BOX);
  const [repeatedDetections, repeatedLabels] = [detections, actual].map(dropRepeatedLines);
  if (!readOptions.asWritten) refuseAppendedRuns(detections);
  const split = await findImageSplit(
    trueStore.table.boxCatalog,
    { path: store.path, images: detections.images.levels },
    NAME_HINTS,
  );
  const { images, implied, ofTruth, ofPredicted, ofPredictedByName, problems } = pairImages(
    detections,
    actual,
    split.ids,
    byName,
  );
  await addImageFields(images, actual, ofTruth, job);
  await addImageFields(images, detections, ofPredicted, job);
  const paths = await imagePaths(images, trueStore.table.boxCatalog?.folder ?? trueStore.path, detections.store.path);
  const sizes = await imageSizes(images, paths, [detections, actual], readOptions, job);
  const hasPixels = !detections.areShares || !actual.areShares || !sizes.includes(undefined);

  const hasClasses = detections.labels !== undefined && actual.labels !== undefined;
  const names = readOptions.classNames ? await readClassNames(readOptions.classNames) : undefined;
  const classes = new BoxClasses(
    actual,
    hasClasses ? detections : { ...detections, labels: undefined },
    names,
    split.names,
  );
  const known = ultralyticsNumbering(detections, actual, classes, split, readOptions);
  const numbering = known?.numbering ?? readOptions;
  const place = (rows: BoxRows, imageOf: Int32Array, byLevel: Int32Array): PlacedRows => ({
    rows: hasClasses ? rows : { ...rows, labels: undefined },
    imageOf,
    labelOf:
      (hasClasses ? rows.labels?.codes.map((code) => byLevel[code]) : undefined) ?? new Int32Array(imageOf.length),
    scales: sizes.map((size) => (rows.areShares && hasPixels ? size : undefined) ?? [1, 1]),
  });
  const placed = place(detections, ofPredicted, classes.ofPredicted(numbering));
  const placedTruth = place(actual, ofTruth, classes.ofTruth);
  const { labels } = classes;
  const boxes = trueBoxes(placedTruth, labels.length, hasPixels);
  const truth = { ...boxes, checked: checkedClasses(images, boxes, classes) };
  if (ofPredictedByName && matchesFarBetter({ ...placed, imageOf: ofPredictedByName }, placed, truth))
    return buildDetection(layout, input, true);
  const warnings = [
    ...cornerWarnings([detections, actual], (row) => sizes[ofTruth[row]], readOptions),
    ...boxProblems(placed, truth, classes, numbering, readOptions),
  ];
  const applied = {
    numbering: known?.rule,
    split: ofTruth.includes(-1) ? split : {},
    repeatedLabels,
    repeatedDetections,
  };
  const runs = modelField && (await runsIn(placed, modelField, input));
  const detectors = (runs?.placed ?? [placed]).map((ofRun) =>
    detectorOf(truth, predictedBoxes(ofRun, labels.length, hasPixels), labels.length),
  );
  job.progress(1);
  const data: Omit<DetectionData, 'evaluated'> = {
    labels,
    models: (runs?.names ?? [detections.fields.score?.name ?? 'boxes']).map((name) => ({
      name,
      hasScores: detections.scores !== undefined,
    })),
    imageIds: images.map(({ id }) => id),
    implied,
    truthHashes: truthHashes(placedTruth, labels),
    truth,
    frames: hasPixels ? sizes : sizes.map(() => [1, 1]),
    detectors,
  };

  const table = detections.store.withTable(imageTable(images, paths, data, detections.store.path));
  const roles = gatheredRoles(actual.fields.label?.name ?? 'boxes', {
    scoresByClass: true,
    otherLabels: table.fields.slice(0, 1),
    hiddenInLists: table.fields.filter(({ name }) => name === CLASSES_COLUMN),
  });
  const where = readOptions.where?.filter((filter) => !ofModel?.includes(filter));
  const ofImages = { ...readOptions, where, id: undefined, modelColumn: '' };
  const examples = await selectExamples(new JoinedTables(table, undefined), roles, ofImages, input);
  const { dataset, evaluated } = await itemDataset(examples, files, {
    where: ofModel,
    modelColumn: runs && modelField.name,
    pairedBy: detections.fields.image.name,
    lines: {
      lines: detections.selected.lines,
      skippedRows: detections.selected.skippedRows + actual.selected.skippedRows,
    },
  });
  const ignoresClasses = !hasClasses && ((detections.labels ?? actual.labels)?.levels.length ?? 0) > 2;
  return {
    dataset,
    predictions: detectionPredictions({ ...data, evaluated }),
    problems: [
      ...warnings,
      ...ruleNotes(truth, applied),
      ...capNotes({ ...data, evaluated }),
      ...detections.selected.problems,
      ...actual.selected.problems.map((found) => ({
        ...inFile(fileName(actual.store.path), found),
        file: found.file ?? actual.store.path,
      })),
      ...problems,
      ...(ignoresClasses
        ? [
            problem('guessed-columns', 'Only one of the files has a column of classes, so the classes are ignored.', {
              fix: { kind: 'choose', what: detections.labels ? 'truth' : 'score' },
            }),
          ]
        : []),
    ],
  };
}

/** From the numbers as they are written, which do not depend on how the predictions are scaled. */
function truthHashes({ rows, imageOf, labelOf, scales }: PlacedRows, labels: readonly string[]): Int32Array {
  const ofLabels = labels.map(hashKey);
  const hashes = new Int32Array(scales.length);
  imageOf.forEach((image, row) => {
    if (image >= 0 && rows.selected.status[row] === KEPT)
      hashes[image] += rows.place.reduce(
        (hash, values) => mixHash(hash, values[row] * 1e6),
        mixHash(Number(rows.isCrowd(row) || rows.isDifficult(row)), ofLabels[labelOf[row]]),
      );
  });
  return hashes;
}
