import { InputError } from '../../../shared/problem';
import type { Cell } from '../../cells/cell';
import { isList, isRecord } from '../../cells/json';
import { labelOf } from '../../cells/label';
import { readNumber } from '../../cells/number';
import { cellText } from '../../cells/text';
import type { Job, NameHints, OpenJob } from '../../job';
import type { BoxCatalog, Table } from '../../table';
import type { JsonValue } from '../json/value';
import { cornersAround, isUpright, turnedCorners } from './outline';
import { boxTable, BYTES_PER_BOX } from './table';

// COCO's two JSON formats. Only the boxes are kept, so polygons and masks take no memory once the file is read.

/** Whether a document starts as COCO's do. Such a file may be larger than other JSON. */
export function startsLikeCoco(head: Buffer): boolean {
  const text = head.toString('latin1', 0, 2000);
  return /^[^[{]*(\{\s*"(info|images|licenses|annotations|categories)"|\[\s*\{[^]*"(image_id|segmentation)")/.test(
    text,
  );
}

/** `undefined` if the document holds neither COCO results nor annotations. */
export function cocoTable(document: JsonValue, job: OpenJob): Table | undefined {
  if (document.kind === 'list')
    return holdsBoxes(document, job.hints)
      ? tableOf('COCO results', document, resultsCatalog(document), job)
      : undefined;
  const keys = document.firstKeys(20);
  if (!keys.includes('annotations') || !keys.includes('images')) return undefined;
  const [annotations, images, categories] = ['annotations', 'images', 'categories'].map((key) =>
    keys.includes(key) ? document.open(keys.indexOf(key)) : undefined,
  );
  if (annotations?.kind !== 'list' || !holdsBoxes(annotations, job.hints)) return undefined;
  job.budget.take(((images?.length ?? 0) + (categories?.length ?? 0)) * 4 * BYTES_PER_BOX);
  const classes = new Map(recordsIn(categories).map(({ id, name }) => [labelOf(id), cellText(name) || labelOf(id)]));
  return tableOf('COCO annotations', annotations, { images: recordsIn(images), listsAllImages: true, classes }, job);
}

/** Ultralytics names an image twice: by its file, and by that file's stem. */
function resultsCatalog(list: JsonValue): BoxCatalog {
  const isOfUltralytics = recordsIn(list, 20).every((record) => {
    const [id, stem] = [cellText(record.image_id), cellText(record.file_name).replace(/\.\w+$/, '')];
    return Object.keys(record).slice(0, 2).join() === 'image_id,file_name' && stem.replace(/^0+(?=\d+$)/, '') === id;
  });
  const convention = isOfUltralytics ? 'ultralytics-results' : 'coco-results';
  return { images: [], listsAllImages: false, classes: new Map(), convention };
}

function recordsIn(list: JsonValue | undefined, most = Infinity): Record<string, unknown>[] {
  return list?.firstValues(most).filter(isRecord) ?? [];
}

/** Records that also have a truth or a predicted label are not COCO's. It throws if they have only other shapes. */
function holdsBoxes(list: JsonValue, hints: NameHints): boolean {
  if (list.length === 0 || list.kindAt(0) !== 'object') return false;
  const keys = new Set(recordsIn(list, 20).flatMap(Object.keys));
  if (!keys.has('image_id') || [...keys].some(hints.namesSide)) return false;
  if (!keys.has('bbox') && ['segmentation', 'keypoints', 'segments_info'].some((key) => keys.has(key)))
    throw new InputError(
      'not-classification',
      'This file has masks or keypoints, which Cutoff does not evaluate, and no boxes; save each "bbox" too.',
    );
  return ['bbox', 'poly', 'rbox'].some((key) => keys.has(key)) && keys.has('category_id');
}

function tableOf(format: string, list: JsonValue, catalog: BoxCatalog, job: Job): Table {
  // No closure may mention `list`, or the table would keep the whole file in memory.
  const { length } = list;
  job.budget.take(length * BYTES_PER_BOX);
  const [images, classes] = [0, 1].map(() => new Array<Cell>(length));
  const [x, y, width, height, score] = [0, 1, 2, 3, 4].map(() => new Float64Array(length));
  const [area, crowd] = [0, 1].map(() => new Float64Array(catalog.listsAllImages ? length : 0));
  const malformed = new Set<number>();
  let shapes: BoxCatalog['shapes'];
  for (let row = 0; row < length; row++) {
    if (row % 20_000 === 0) job.progress(row / length);
    const value = list.valueAt(row);
    const record = isRecord(value) ? value : {};
    const turned = record.poly || record.rbox ? turnedBoxOf(record) : undefined;
    if (turned) shapes = 'oriented boxes';
    else if (record.segmentation) shapes ??= isMask(record.segmentation) ? 'masks' : undefined;
    const box = isList(record.bbox) && record.bbox.length === 4 ? record.bbox : (turned ?? []);
    if (box.length === 0) malformed.add(row);
    images[row] = record.image_id;
    classes[row] = record.category_id;
    x[row] = readNumber(box[0]);
    y[row] = readNumber(box[1]);
    width[row] = readNumber(box[2]);
    height[row] = readNumber(box[3]);
    score[row] = readNumber(record.score);
    if (!catalog.listsAllImages) continue;
    area[row] = readNumber(record.area);
    crowd[row] = Number(record.iscrowd === true || readNumber(record.iscrowd) === 1);
  }
  const optional = Object.entries({ score, area, iscrowd: crowd }).filter(([, values]) =>
    values.some((value) => !Number.isNaN(value)),
  );
  const numbers = { x, y, width, height, ...Object.fromEntries(optional) };
  const about = (row: number) => (malformed.has(row) ? { fault: 'has no "bbox" of four numbers' } : {});
  return boxTable(
    format,
    { texts: { image_id: images, category_id: classes }, numbers, about },
    { ...catalog, shapes },
  );
}

/** The left, top, width and height around an oriented box, which Ultralytics writes as `poly` and as `rbox`. */
function turnedBoxOf({ poly, rbox }: Record<string, unknown>): number[] | undefined {
  const points = isList(poly) ? numbersIn(poly) : isList(rbox) ? turnedCorners(numbersIn(rbox)) : [];
  if (points.length !== 8) return undefined;
  const [left, top, right, bottom] = cornersAround(points);
  return [left, top, right - left, bottom - top];
}

/** Some programs fill the field with an empty list, or with the box itself. */
function isMask(segmentation: unknown): boolean {
  return !isList(segmentation) || segmentation.some((part) => !isList(part) || !isUpright(numbersIn(part)));
}

function numbersIn(list: readonly unknown[]): number[] {
  return list.map((value) => readNumber(value));
}
