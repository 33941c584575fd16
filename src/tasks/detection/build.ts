import { mixHash } from '../../core/hash';
import { selectExamples } from '../../dataset/examples';
import { findFilters } from '../../dataset/filters';
import { JoinedTables } from '../../dataset/joined-tables';
import { KEPT } from '../../dataset/selection';
import { findField } from '../../infer/names';
import type { Cell } from '../../read/cells/cell';
import { isRecord } from '../../read/cells/json';
import { hashKey } from '../../read/cells/key';
import { findImageFiles, pathFrom, sizeOfImage } from '../../read/files/image-files';
import { readClassNames } from '../../read/formats/boxes/class-names';
import { gridTable } from '../../read/formats/grid';
import type { Job } from '../../read/job';
import type { Table } from '../../read/table';
import type { ReadOptions } from '../../shared/options';
import { inFile, InputError, problem } from '../../shared/problem';
import { fileName, quote } from '../../shared/text';
import { gatheredRoles, itemDataset } from '../items/rows';
import type { BuildInput, Built } from '../task';
import { loadBoxRows, type BoxRows, type Scale } from './box-rows';
import { predictedBoxes, trueBoxes, type PlacedRows } from './boxes';
import { boxProblems, cornerWarnings, matchesFarBetter } from './checks';
import { BoxClasses } from './classes';
import { detectorOf, type DetectionData } from './data';
import { detectionPredictions } from './evaluation';
import { addImageFields, listedSize, MAX_FIELDS, pairImages, type ListedImage } from './images';
import type { BoxLayout } from './propose';
import { findRunField, runsIn } from './runs';

/** About what is kept of one box while it is evaluated. */
const BYTES_PER_MATCHED_BOX = 150;

/** Each image becomes one row. `byName` pairs the images by their file names, even if their ids pair as many. */
export async function buildDetection(layout: BoxLayout, input: BuildInput, byName = false): Promise<Built> {
  const { files, readOptions, job } = input;
  const store = files.predictions;
  // A filter on the column of models chooses boxes. Any other chooses images.
  const modelField = await findRunField(layout.predicted, input);
  const ofModel = readOptions.where?.filter(
    ({ column }) => modelField && findField(store.fields, column) === modelField,
  );
  const detections = await loadBoxRows(store, layout.predicted, findFilters(store.fields, ofModel), job);
  const actual = await loadBoxRows(files.storeOf(layout.truth.image), layout.truth, [], job);
  job.budget.take((detections.store.rows + actual.store.rows) * BYTES_PER_MATCHED_BOX);
  const { images, implied, ofTruth, ofPredicted, ofPredictedByName, problems } = pairImages(detections, actual, byName);
  await addImageFields(images, actual, ofTruth, job);
  await addImageFields(images, detections, ofPredicted, job);
  const paths = await findImageFiles(
    images.map(({ name }) => name),
    actual.store.path,
    detections.store.path,
  );
  const sizes = await imageSizes(images, paths, [detections, actual], readOptions, job);
  const hasPixels = !detections.areShares || !actual.areShares || !sizes.includes(undefined);

  const hasClasses = detections.labels !== undefined && actual.labels !== undefined;
  const names = readOptions.classNames ? await readClassNames(readOptions.classNames) : undefined;
  const classes = new BoxClasses(actual, hasClasses ? detections : { ...detections, labels: undefined }, names);
  const place = (rows: BoxRows, imageOf: Int32Array, byLevel: Int32Array): PlacedRows => ({
    rows: hasClasses ? rows : { ...rows, labels: undefined },
    imageOf,
    labelOf:
      (hasClasses ? rows.labels?.codes.map((code) => byLevel[code]) : undefined) ?? new Int32Array(imageOf.length),
    scales: sizes.map((size) => (rows.areShares && hasPixels ? size : undefined) ?? [1, 1]),
  });
  const placed = place(detections, ofPredicted, classes.ofPredicted(readOptions));
  const placedTruth = place(actual, ofTruth, classes.ofTruth);
  const { labels } = classes;
  const truth = trueBoxes(placedTruth, labels.length, hasPixels);
  if (ofPredictedByName && matchesFarBetter({ ...placed, imageOf: ofPredictedByName }, placed, truth))
    return buildDetection(layout, input, true);
  const warnings = boxProblems(placed, truth, classes, readOptions);
  const runs = modelField && (await runsIn(placed, modelField, input));
  const detectors = (runs?.placed ?? [placed]).map((boxes) =>
    detectorOf(truth, predictedBoxes(boxes, labels.length, hasPixels), labels.length),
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
  const examples = await selectExamples(new JoinedTables(table, undefined), roles, ofImages, job);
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
      ...(readOptions.asWritten ? [] : cornerWarnings(actual)),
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

/** Files are opened only if a side is in shares. It throws if the other side is in pixels and a size is missing. */
async function imageSizes(
  images: readonly ListedImage[],
  paths: readonly (string | undefined)[],
  sides: readonly BoxRows[],
  { imageSize }: ReadOptions,
  job: Job,
) {
  const [width, height] = imageSize?.split(/\D/).map(Number) ?? [];
  const sizes: (Scale | undefined)[] = [];
  const inShares = sides.filter(({ areShares }) => areShares);
  for (const [index, image] of images.entries()) {
    const path = inShares.length > 0 ? paths[index] : undefined;
    if (path) job.progress(index / images.length);
    sizes.push(
      listedSize(image) ??
        (path === undefined ? undefined : await sizeOfImage(path)) ??
        (imageSize ? [width, height] : undefined),
    );
  }
  const unknown = images.find((image, index) => !sizes[index] && !(image.isImplied && !sides[0].areShares));
  if (inShares.length !== 1 || !unknown) return sizes;
  const message = `The boxes of ${quote(fileName(inShares[0].store.path))} are shares of each image and the others are pixels, but the size of ${quote(unknown.name)} is not known; keep the images in "images" beside "labels", or give their size.`;
  throw new InputError('no-image-size', message, { fix: { kind: 'choose', what: 'imageSize' } });
}

/** From the numbers as they are written, which do not depend on how the predictions are scaled. */
function truthHashes({ rows, imageOf, labelOf, scales }: PlacedRows, labels: readonly string[]): Int32Array {
  const ofLabels = labels.map(hashKey);
  const hashes = new Int32Array(scales.length);
  imageOf.forEach((image, row) => {
    if (image >= 0 && rows.selected.status[row] === KEPT)
      hashes[image] += rows.place.reduce(
        (hash, values) => mixHash(hash, values[row] * 1e6),
        mixHash(Number(rows.isCrowd(row)), ofLabels[labelOf[row]]),
      );
  });
  return hashes;
}

/** It is not listed, but lets a search find the images with a class. */
const CLASSES_COLUMN = 'classes';

function imageTable(
  images: readonly ListedImage[],
  paths: readonly (string | undefined)[],
  { truth, labels }: Pick<DetectionData, 'truth' | 'labels'>,
  predictions: string,
): Table {
  const made = ['image_id', 'image', CLASSES_COLUMN];
  const isPlain = ([name, cell]: readonly [string, Cell]) =>
    !made.includes(name) && !/_url$/.test(name) && !isRecord(cell);
  const fields = [...new Set(images.flatMap((image) => [...image.fields].filter(isPlain).map(([name]) => name)))].slice(
    0,
    MAX_FIELDS,
  );

  return gridTable('images', {
    names: [...made, ...fields],
    length: images.length,
    cellAt(row, column) {
      const [image, path] = [images[row], paths[row]];
      if (column === 0) return image.id;
      if (column === 1) return path === undefined ? image.name : pathFrom(predictions, path);
      if (column > 2) return image.fields.get(fields[column - made.length]);
      return [...new Set(truth.labels.subarray(truth.firsts[row], truth.firsts[row + 1]))]
        .map((label) => labels[label])
        .join(' ');
    },
  });
}
