import { rowsWhere } from '../../core/partition';
import type { Field } from '../../infer/field';
import { findField, partsNamed, requireField } from '../../infer/names';
import { splitName } from '../../infer/vocabulary';
import type { ReadOptions } from '../../shared/options';

// Which columns of a table hold boxes.

export type BoxFormat = NonNullable<ReadOptions['boxFormat']>;

export interface BoxFields {
  readonly image: Field;
  readonly label: Field | undefined;
  readonly place: readonly Field[];
  readonly format: BoxFormat;
  readonly score: Field | undefined;
  readonly area: Field | undefined;
  readonly crowd: Field | undefined;
}

/** The columns that the user named, in the place of those that would be found. */
export type NamedFields = Partial<Record<'image' | 'label' | 'score', string>>;

const [LEFT, TOP] = [/^(xmin|minx|x1|left|xtl|x)$/, /^(ymin|miny|y1|top|ytl|y)$/];
const [WIDTH, HEIGHT] = [/^(w|width)$/, /^(h|height)$/];

/** Corners come first, because a width beside them is the image's. */
const PLACES: readonly (readonly [BoxFormat, readonly RegExp[]])[] = [
  ['xyxy', [LEFT, TOP, /^(xmax|maxx|x2|right|xbr)$/, /^(ymax|maxy|y2|bottom|ybr)$/]],
  ['xyxy', [/^x0$/, /^y0$/, /^x1$/, /^y1$/]],
  ['cxcywh', [/^(cx|xc|xcent(er|re)|cent(er|re)x)$/, /^(cy|yc|ycent(er|re)|cent(er|re)y)$/, WIDTH, HEIGHT]],
  ['xywh', [LEFT, TOP, WIDTH, HEIGHT]],
];

const IMAGES = [
  /^(image|img|frame)id$/,
  /^(image|img|file|frame|photo)(name|path|file|filename|idx|index|no)?$/,
  /^(path|id)$/,
];
const LABELS = [
  /^(pred(icted)?)?(class|label|category)name$/,
  /^(name|category|species)$/,
  /^(pred(icted)?)?(class|cls|label|category)(id|idx|index)?$/,
];
const SCORES = [/^(pred(icted)?|det(ection)?)?(score|conf|confidence|confidencescore|prob|probability)$/];

/** `undefined` unless the table has a box and its image in each row. */
export function findBoxFields(all: readonly Field[], named: NamedFields = {}): BoxFields | undefined {
  const fields = all.slice(0, 200);
  const names = fields.map(({ name }) =>
    splitName(name)
      .join('')
      .replace(/^(b?box|bndbox|boundingbox)(?=\D)/, ''),
  );
  const first = (patterns: readonly RegExp[]) =>
    patterns.map((pattern) => fields[names.findIndex((name) => pattern.test(name))]).find(Boolean);
  const candidates = PLACES.map(([format, patterns]) => ({
    format,
    place: patterns.flatMap((pattern) => first([pattern]) ?? []),
  }));
  const box =
    candidates.find(({ place }) => place.length === 4 && place.every(({ kind }) => kind === 'number')) ??
    listedBox(fields);
  const choose = (name: string | undefined, patterns: readonly RegExp[], what: 'truth' | 'score') =>
    name === undefined ? first(patterns) : requireField(all, name, { kind: 'choose', what });
  // The user names one id for both files, and the other file may call it something else.
  const image = (named.image === undefined ? undefined : findField(all, named.image)) ?? first(IMAGES);
  if (!box || !image) return undefined;
  return {
    ...box,
    image,
    label: choose(named.label, LABELS, 'truth'),
    score: choose(named.score, SCORES, 'score'),
    area: first([/^area$/]),
    crowd: first([/^(is)?(crowd|groupof)$/]),
  };
}

/** A column with a list of four numbers. Unless its name says what they are, their values do. */
function listedBox(fields: readonly Field[]): Pick<BoxFields, 'place' | 'format'> | undefined {
  const name =
    fields.find(({ place: { parent } }) => parent?.isList && /box|xyxy|xywh/i.test(parent.name))?.place.parent?.name ??
    '';
  const place = partsNamed(fields, name);
  if (place.length !== 4 || place.some(({ kind }) => kind !== 'number')) return undefined;
  if (/cxcy|xywhn/i.test(name)) return { place, format: 'cxcywh' };
  const areCorners =
    /xyxy/i.test(name) || (!/xywh/i.test(name) && lookLikeCorners(place.map(({ numbers }) => numbers)));
  return { place, format: areCorners ? 'xyxy' : 'xywh' };
}

/** In many boxes, a width is hardly ever above the left edge every time, as a right edge is. */
export function lookLikeCorners([left, top, third, fourth]: readonly Float64Array[]): boolean {
  const isInside = (row: number) => left[row] > 0.2 * third[row] && top[row] > 0.2 * fourth[row];
  return (
    left.every((_, row) => !(third[row] < left[row] || fourth[row] < top[row])) &&
    rowsWhere(left.length, isInside).length >= 10
  );
}
