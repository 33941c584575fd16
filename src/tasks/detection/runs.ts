import { comesInTurns, findModelColumn, MAX_MODELS, rowsByModel, variesAsLabel } from '../../dataset/stacked-models';
import type { Field } from '../../infer/field';
import type { TextColumn } from '../../read/builders';
import type { BuildInput } from '../task';
import type { PlacedRows } from './boxes';
import type { BoxFields } from './columns';

// A table of detections may hold the boxes of several runs, with a column that names the run.

/** A run may find nothing on a few of the images. */
const LEAST_SHARE_OF_IMAGES = 0.8;

/** The column that is named for runs, or else one whose values follow one another, each going through the images again. */
export async function findRunField(
  { image, label, score, area, crowd, place }: BoxFields,
  { files: { predictions: store }, readOptions, job }: BuildInput,
): Promise<Field | undefined> {
  const named = findModelColumn(store.fields, readOptions);
  if (named || readOptions.modelColumn === '') return named;
  const used = [image, label, score, area, crowd, ...place];
  const candidates = store.fields.filter(
    (field) => !used.includes(field) && variesAsLabel(field) && comesInTurns(field),
  );
  for (const field of candidates.slice(0, 2)) {
    await store.load({ texts: label ? [field, image, label] : [field, image] }, job);
    const [runs, images] = [store.texts(field), store.texts(image)];
    const imageCount = new Set(images.codes).size;
    const repeatsImages = levelsByValue(runs, images).every(({ size }) => size >= LEAST_SHARE_OF_IMAGES * imageCount);
    const followsClass = label && levelsByValue(store.texts(label), runs).every(({ size }) => size === 1);
    if (repeatsImages && !followsClass && imageCount >= 5) return field;
  }
  return undefined;
}

/** For each value of the first column, the levels of the second that occur beside it. */
function levelsByValue(first: TextColumn, second: TextColumn): Set<number>[] {
  const found = new Map<number, Set<number>>();
  first.codes.forEach((code, row) => found.set(code, (found.get(code) ?? new Set()).add(second.codes[row])));
  return [...found.values()];
}

/** Each run's boxes, if the user named the column or some image has the boxes of several. */
export async function runsIn(all: PlacedRows, field: Field, { readOptions, job }: BuildInput) {
  const { store, selected } = all.rows;
  await store.load({ texts: [field] }, job);
  const { names, modelOf } = rowsByModel(store.texts(field), selected.status);
  const runOfImage = new Int32Array(all.scales.length).fill(-1);
  const sharesImage = all.imageOf.some((image, row) => {
    if (image < 0 || modelOf[row] < 0) return false;
    if (runOfImage[image] < 0) runOfImage[image] = modelOf[row];
    return runOfImage[image] !== modelOf[row];
  });
  if (names.length < 2 || names.length > MAX_MODELS || !(sharesImage || readOptions.modelColumn)) return undefined;
  const boxesOf = (run: number) => ({
    ...all,
    imageOf: all.imageOf.map((image, row) => (modelOf[row] === run ? image : -1)),
  });
  return { names, placed: names.map((_, run) => boxesOf(run)) };
}
