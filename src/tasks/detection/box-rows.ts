import { hasNaN } from '../../core/floats';
import type { ColumnStore } from '../../dataset/column-store';
import { wantedByFilters, type ColumnFilter } from '../../dataset/filters';
import { selectRows, type SelectedRows } from '../../dataset/regroup';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { polarityOf } from '../../infer/vocabulary';
import type { TextColumn } from '../../read/builders';
import { keyOf, labelOf } from '../../read/cells/label';
import { isShare } from '../../read/formats/boxes/text-lines';
import type { Job } from '../../read/job';
import { quote } from '../../shared/text';
import type { BoxFields, BoxFormat } from './columns';

/** The boxes of one file as they are written, by row. */
export interface BoxRows {
  readonly store: ColumnStore;
  readonly fields: BoxFields;
  readonly images: TextColumn;
  readonly labels: TextColumn | undefined;
  readonly place: readonly Float64Array[];
  /** Whether the four numbers are shares of the image, and not pixels. */
  readonly areShares: boolean;
  readonly scores: Float64Array | undefined;
  readonly areas: Float64Array | undefined;
  readonly isCrowd: (row: number) => boolean;
  readonly isDifficult: (row: number) => boolean;
  /** A row is `EXCLUDED` if it only names an image that has no boxes. */
  readonly selected: SelectedRows;
}

/** Reads the columns, and names the rows that are left out. */
export async function loadBoxRows(
  store: ColumnStore,
  fields: BoxFields,
  filters: readonly ColumnFilter[],
  job: Job,
): Promise<BoxRows> {
  const { image, label, score, area, crowd, difficult, format } = fields;
  const known = (...listed: (Field | undefined)[]) => listed.filter((field) => field !== undefined);
  const { texts, numbers } = wantedByFilters(filters);
  await store.load(
    {
      texts: known(image, label, crowd, difficult, ...texts),
      numbers: known(...fields.place, score, area, ...numbers),
    },
    job,
  );
  const place = fields.place.map((field) => store.numbers(field));
  const [images, labels] = [store.texts(image), label && store.texts(label)];
  const scores = score && store.numbers(score);

  const selected = await selectRows(store, filters, (selection) => {
    const skipEmpty = (field: Field, column: TextColumn, expected: string) => {
      const isEmpty = column.levels.map((level) => level.trim() === '');
      selection.skipLevels(field, column, isEmpty, expected);
    };
    const skipUnlessFinite = (field: Field, values: Float64Array) =>
      selection.skipWhere(field, (row) => !Number.isFinite(values[row]), 'a finite number');
    skipEmpty(image, images, 'an image');
    if (!store.table.boxCatalog && hasNaN(place[0]))
      selection.excludeUnless(
        (row) =>
          selection.status[row] !== KEPT ||
          place.some((values) => !Number.isNaN(values[row])) ||
          !Number.isNaN(scores?.[row] ?? NaN) ||
          (labels?.codes[row] ?? 0) > 0,
      );
    place.forEach((values, part) => skipUnlessFinite(fields.place[part], values));
    for (const part of [2, 3]) {
      const [ends, starts] = [place[part], format === 'xyxy' ? place[part - 2] : undefined];
      const expected = starts ? `at least ${quote(fields.place[part - 2].name)}` : 'a size of 0 or more';
      selection.skipWhere(fields.place[part], (row) => ends[row] < (starts ? starts[row] : 0), expected);
    }
    if (label && labels) skipEmpty(label, labels, 'a class');
    if (score && scores) skipUnlessFinite(score, scores);
  });

  const sampled = fields.place.flatMap(({ numbers }) => [...numbers].filter(Number.isFinite));
  return {
    store,
    fields,
    images,
    labels,
    place,
    areShares: sampled.filter(isShare).length > 0.9 * sampled.length && !sampled.every(Number.isInteger),
    scores,
    areas: area && store.numbers(area),
    isCrowd: flagIn(crowd && store.texts(crowd)),
    isDifficult: flagIn(difficult && store.texts(difficult)),
    selected,
  };
}

function flagIn(column: TextColumn | undefined): (row: number) => boolean {
  const isSet = column?.levels.map((level) => polarityOf(keyOf(labelOf(level))) > 0) ?? [];
  return (row) => column !== undefined && isSet[column.codes[row]];
}

/** The numbers by which x and y are multiplied. */
export type Scale = readonly [x: number, y: number];

/** Writes a row's left, top, width and height at `at`. */
export function putBox(
  place: BoxRows['place'],
  row: number,
  format: BoxFormat,
  scale: Scale,
  into: Float64Array,
  at: number,
): void {
  for (let axis = 0; axis < 2; axis++) {
    const first = place[axis][row];
    const second = place[axis + 2][row];
    into[at + axis] = (format === 'cxcywh' ? first - second / 2 : first) * scale[axis];
    into[at + axis + 2] = (format === 'xyxy' ? second - first : second) * scale[axis];
  }
}
