import { descendingOrder, orderedBy } from '../../core/order';
import { gather, rowsWhere } from '../../core/partition';
import { KEPT } from '../../dataset/selection';
import type { ItemList } from '../items/matched';
import { putBox, type BoxRows, type Scale } from './box-rows';

/** The boxes of all images, ordered by image, then by class, and then by falling score or else as in the file. */
export interface BoxList extends ItemList {
  readonly images: Int32Array;
  /** Left, top, width and height of each. */
  readonly places: Float64Array;
  /** In square pixels; absent where the images' sizes are not known. */
  readonly areas: Float64Array | undefined;
}

export interface TrueBoxes extends BoxList {
  /** 1 for a crowd or a difficult object. It need not be found, and may be matched many times. */
  readonly ignored: Uint8Array;
  readonly crowds: Uint8Array;
  /** In LVIS: by image, the classes whose boxes are all annotated. An unmatched detection of another class is ignored. */
  readonly checked?: readonly ReadonlySet<number>[];
}

export interface PredictedBoxes extends BoxList {
  /** 1 where there are none. */
  readonly scores: Float64Array;
  /** The boxes by class, and then by falling score. Ties keep the order of the images, and then of the file. */
  readonly byClass: Int32Array;
  /** 1 for a box that is not among the best `LVIS_DETECTIONS` of its image. */
  readonly overLvisCap: Uint8Array;
}

export const LVIS_DETECTIONS = 300;

/** Whether a detection that matches nothing is a false positive. */
export function isChecked({ checked }: TrueBoxes, { images, labels }: BoxList, box: number): boolean {
  return !checked || checked[images[box]].has(labels[box]);
}

/** A file's rows with their images and classes. A row whose image is -1 is left out. */
export interface PlacedRows {
  readonly rows: BoxRows;
  readonly imageOf: Int32Array;
  readonly labelOf: Int32Array;
  /** By image. */
  readonly scales: readonly Scale[];
}

export const BOX_SIZES = ['small', 'medium', 'large'] as const;
/** In square pixels, where each size starts and the last one ends. */
export const SIZE_BOUNDS = [0, 32 ** 2, 96 ** 2, 1e10];

export function trueBoxes(placed: PlacedRows, classes: number, hasPixels: boolean): TrueBoxes {
  const { order, ...list } = arrange(placed, keptRowsOf(placed), classes, hasPixels);
  const { areas: statedAreas, areShares, isCrowd, isDifficult } = placed.rows;
  const stated = areShares ? undefined : statedAreas;
  const areas = stated
    ? list.areas?.map((area, box) => (stated[order[box]] >= 0 ? stated[order[box]] : area))
    : list.areas;
  const crowds = Uint8Array.from(order, (row) => Number(isCrowd(row)));
  const ignored = crowds.map((crowd, box) => crowd || Number(isDifficult(order[box])));
  return { ...list, areas, sizes: sizesOf(areas), crowds, ignored };
}

export function predictedBoxes(placed: PlacedRows, classes: number, hasPixels: boolean): PredictedBoxes {
  const byImage = orderedBy(keptRowsOf(placed), placed.imageOf, placed.scales.length).order;
  const scoresOf = (rows: Int32Array) =>
    placed.rows.scores ? gather(placed.rows.scores, rows, Float64Array) : new Float64Array(rows.length).fill(1);
  const byScore = gather(byImage, descendingOrder(scoresOf(byImage)), Int32Array);
  const { order, byClass, ...list } = arrange(placed, byScore, classes, hasPixels);
  const boxOfRow = new Int32Array(placed.imageOf.length);
  for (let box = 0; box < order.length; box++) boxOfRow[order[box]] = box;
  const [overLvisCap, counts] = [new Uint8Array(order.length), new Int32Array(placed.scales.length)];
  for (let at = 0; at < byScore.length; at++)
    if (++counts[placed.imageOf[byScore[at]]] > LVIS_DETECTIONS) overLvisCap[boxOfRow[byScore[at]]] = 1;
  return {
    ...list,
    overLvisCap,
    sizes: sizesOf(list.areas),
    scores: scoresOf(order),
    byClass: gather(boxOfRow, byClass, Int32Array),
  };
}

function keptRowsOf({ rows, imageOf }: PlacedRows): Int32Array {
  const { status } = rows.selected;
  return rowsWhere(status.length, (row) => status[row] === KEPT && imageOf[row] >= 0);
}

/** `order` gives each box's row, and `byClass` the rows by class. Both keep the order of `kept` otherwise. */
function arrange(
  { rows, imageOf, labelOf, scales }: PlacedRows,
  kept: Int32Array,
  classes: number,
  hasPixels: boolean,
) {
  const byClass = orderedBy(kept, labelOf, classes).order;
  const { order, firsts } = orderedBy(byClass, imageOf, scales.length);
  const images = gather(imageOf, order, Int32Array);
  const places = new Float64Array(4 * order.length);
  const areas = new Float64Array(order.length);
  for (let box = 0; box < order.length; box++) {
    putBox(rows.place, order[box], rows.fields.format, scales[images[box]], places, 4 * box);
    areas[box] = places[4 * box + 2] * places[4 * box + 3];
  }
  const labels = gather(labelOf, order, Int32Array);
  return { order, byClass, firsts, images, labels, places, areas: hasPixels ? areas : undefined };
}

function sizesOf(areas: Float64Array | undefined): Uint8Array | undefined {
  if (!areas) return undefined;
  const [, medium, large] = SIZE_BOUNDS;
  return new Uint8Array(areas.length).map((_, box) => Number(areas[box] >= medium) + Number(areas[box] >= large));
}

/** Intersection over union of the boxes at two offsets. With a crowd, it is the share of the first box that lies inside. */
export function iouOf(places: Float64Array, at: number, other: Float64Array, otherAt: number, isCrowd = false): number {
  const width =
    Math.min(places[at] + places[at + 2], other[otherAt] + other[otherAt + 2]) - Math.max(places[at], other[otherAt]);
  if (width <= 0) return 0;
  const height =
    Math.min(places[at + 1] + places[at + 3], other[otherAt + 1] + other[otherAt + 3]) -
    Math.max(places[at + 1], other[otherAt + 1]);
  if (height <= 0) return 0;
  const area = places[at + 2] * places[at + 3];
  return (width * height) / (isCrowd ? area : area + other[otherAt + 2] * other[otherAt + 3] - width * height);
}
