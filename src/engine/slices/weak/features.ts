import type { YieldingWork } from '../../../core/compare/bootstrap';
import { gather } from '../../../core/partition';
import { firstAtLeast } from '../../../core/sort';
import { signedThreshold } from '../../../core/sorted-scores';
import type { Condition, Feature } from '../../../core/weak/candidates';
import type { Columns } from '../../../dataset/column-store';
import { dayOf, periodName } from '../../../infer/dates';
import type { Field } from '../../../infer/field';
import type { TextColumn } from '../../../read/builders';
import { keepingCodesApart, keyOf, labelsIn } from '../../../read/cells/label';
import { cellText } from '../../../read/cells/text';
import { isDate, lengthName, type Filter } from '../../../shared/filter';
import { lengthOf, wordsIn } from '../../../shared/words';
import { cutsOf } from './cuts';
import type { SearchedField } from './fields';

/** A feature, with the filters that select a condition's rows. */
export type NamedFeature = Feature & { filtersOf(condition: Condition): Filter[] };

/** The searched rows of one column. `texts` is empty for a column of numbers, and `numbers` for any other. */
export interface SampledColumn extends SearchedField {
  readonly numbers: Float64Array;
  readonly texts: readonly string[];
}

export function sampledColumn(searched: SearchedField, columns: Columns, rows: Int32Array): SampledColumn {
  const { field, holds } = searched;
  if (holds === 'numbers')
    return { field, holds, numbers: gather(columns.numbers(field), rows, Float64Array), texts: [] };
  return { field, holds, numbers: new Float64Array(0), texts: textsAt(columns.texts(field), rows) };
}

export function* featuresOf({ field, holds, numbers, texts }: SampledColumn): YieldingWork<NamedFeature[]> {
  const { name } = field;
  switch (holds) {
    case 'values':
      return [valuesFeature(field, texts)];
    case 'numbers': {
      const boundOf = (cut: number) => signedThreshold({ sign: 1, type: field.place.type }, cut);
      return [rangesFeature(name, numbers, String, boundOf), ...missingFeature(field, numbers)];
    }
    case 'dates':
      return [datesFeature(name, texts)];
    case 'lists':
      return [yield* setsFeature(name, 'is', texts, (text) => labelsIn(text, field.separator) ?? [], keyOf)];
    case 'texts':
      return [
        yield* setsFeature(name, 'has', texts, wordsIn, (word) => word),
        rangesFeature(lengthName(name), Float64Array.from(texts, lengthOf), (cut) => String(Math.ceil(cut))),
      ];
  }
}

function textsAt({ codes, levels }: TextColumn, rows: Int32Array): string[] {
  const texts = new Array<string>(rows.length);
  for (let i = 0; i < rows.length; i++) texts[i] = levels[codes[rows[i]]];
  return texts;
}

/** Spellings that a filter takes for the same value share a code. */
function valuesFeature(field: Field, texts: readonly string[]): NamedFeature {
  const distinct = [...new Set(texts)];
  const spell = keepingCodesApart(field.labelOf, distinct);
  const values: string[] = [];
  const codeOfKey = new Map<string, number>();
  const codeOfText = new Map<string, number>();
  for (const text of distinct) {
    const key = keyOf(spell(text));
    if (!codeOfKey.has(key)) codeOfKey.set(key, values.push(text.trim()) - 1);
    codeOfText.set(text, codeOfKey.get(key) ?? -1);
  }
  const codes = new Int32Array(texts.length);
  for (let row = 0; row < codes.length; row++) codes[row] = codeOfText.get(texts[row]) ?? -1;
  return {
    kind: 'values',
    codes,
    count: values.length,
    filtersOf: ({ from }) => [{ column: field.name, test: 'is', value: values[from] }],
  };
}

function missingFeature({ name, cells, numbers: sampled }: Field, numbers: Float64Array): NamedFeature[] {
  if (!numbers.includes(NaN) || !sampled.includes(NaN)) return [];
  const value = cellText(cells[sampled.findIndex(Number.isNaN)]).trim();
  const codes = Int32Array.from(numbers, (number) => (Number.isNaN(number) ? 0 : -1));
  return [{ kind: 'values', codes, count: 1, filtersOf: () => [{ column: name, test: 'is', value }] }];
}

function rangesFeature(
  column: string,
  numbers: Float64Array,
  textOf: (cut: number) => string,
  boundOf = (cut: number) => cut,
): NamedFeature {
  const cuts = cutsOf(numbers);
  const bounds = Float64Array.from(cuts, boundOf);
  const codes = new Int32Array(numbers.length);
  for (let row = 0; row < codes.length; row++) {
    const next = firstAtLeast(bounds, numbers[row]);
    codes[row] = Number.isNaN(numbers[row]) ? -1 : next + Number(next < bounds.length && bounds[next] === numbers[row]);
  }
  return {
    kind: 'ranges',
    codes,
    count: cuts.length + 1,
    filtersOf: ({ from, to }) => [
      ...(from > 0 ? [{ column, test: 'at-least', value: textOf(cuts[from - 1]) } as const] : []),
      ...(to < cuts.length ? [{ column, test: 'below', value: textOf(cuts[to]) } as const] : []),
    ],
  };
}

function datesFeature(column: string, texts: readonly string[]): NamedFeature {
  const known = new Map<string, number>();
  const days = Float64Array.from(texts, (text) => {
    const date = text.trim().slice(0, 10);
    if (!known.has(date)) known.set(date, isDate(date) ? (dayOf(date, 'day-first') ?? NaN) : NaN);
    return known.get(date) ?? NaN;
  });
  // A bound is the first day that the file has from the cut on, so it is a whole month where the dates are.
  const present = [...new Set(known.values())].filter(Number.isFinite).sort((a, b) => a - b);
  const period = [...known.keys()].some(({ length }) => length === 10) ? 'day' : 'month';
  return rangesFeature(column, days, (cut) => periodName(present[firstAtLeast(present, cut)], period));
}

function* setsFeature(
  column: string,
  test: 'is' | 'has',
  texts: readonly string[],
  itemsIn: (text: string) => readonly string[],
  keyOfItem: (item: string) => string,
): YieldingWork<NamedFeature> {
  const codeOfKey = new Map<string, number>();
  const items: string[] = [];
  const lastRows: number[] = [];
  const codes: number[] = [];
  const starts = new Int32Array(texts.length + 1);
  for (let row = 0; row < texts.length; row++) {
    for (const item of itemsIn(texts[row])) {
      const key = keyOfItem(item);
      let code = codeOfKey.get(key);
      if (code === undefined) codeOfKey.set(key, (code = items.push(item) - 1));
      if (lastRows[code] !== row) codes.push(code);
      lastRows[code] = row;
    }
    starts[row + 1] = codes.length;
    if (row % 256 === 0) yield;
  }
  // Of words that always occur together, the first is named, and a long one says more than "with" does.
  const longestFirst = [...items.keys()].sort((a, b) => items[b].length - items[a].length);
  const placeOf = new Int32Array(items.length);
  longestFirst.forEach((code, place) => (placeOf[code] = place));
  return {
    kind: 'sets',
    codes: Int32Array.from(codes).map((code) => placeOf[code]),
    starts,
    count: items.length,
    filtersOf: ({ from }) => [{ column, test, value: items[longestFirst[from]] }],
  };
}
