import { groupBy } from '../core/group-by';
import { correctionsText } from './corrections-text';
import { isEstimated } from './estimates';
import { FILTER_OPERATORS, type Filter } from './filter';
import { rowsText } from './groups-text';
import type { EvaluateOptions } from './options';
import type { Result } from './result';
import { plural, quote } from './text';
import type { Narrowed, NarrowedSlice } from './view';

// Which rows some numbers are about. Everything that is copied or saved says so in these words.

export interface Scope {
  readonly name: string;
  /** The result on show, which may be that of a slice or of the open class. */
  readonly result: Result;
  readonly openClass?: string;
  readonly narrowed?: Narrowed;
  /** Set if the file is stale or unfinished. */
  readonly mark?: string;
}

/** "scans.csv: 812 rows in 40 patients where split = test, site = north; weighted by w". */
export function scopeText(scope: Scope): string {
  return `${scope.name}: ${scopeDetails(scope)}`;
}

/** The same without the file's name. */
export function scopeDetails({ result, openClass, narrowed, mark }: Omit<Scope, 'name'>): string {
  const { where = [], pooled, weight, count } = result.reading;
  const conditions = [where, narrowed?.slices ?? []].map(slicesText).filter((text) => text !== '');
  const parts = [
    rowsText(result) + (conditions.length > 0 ? ` where ${conditions.join(', ')}` : ''),
    result.unlabelledRows !== undefined &&
      `${isEstimated(result) ? 'estimates that include' : 'without'} ${plural(result.unlabelledRows, 'unlabelled row')}`,
    result.corrections !== undefined && `with corrections (${correctionsText(result.corrections)})`,
    pooled !== undefined && `pooled from ${plural(pooled.length + 1, 'file')}`,
    openClass !== undefined && (result.baseline ? `${quote(openClass)} against the rest` : `only ${quote(openClass)}`),
    weight !== undefined && `weighted by ${weight}`,
    count !== undefined && `counted by ${count}`,
    'iou' in result && `matched at IoU ${result.iou}`,
    mark ?? false,
  ];
  return parts.filter((part) => part !== false).join('; ');
}

/** A row passes several `is` filters on one column if it passes any, so those are one condition. */
export function conditionsOf(slices: readonly NarrowedSlice[]): NarrowedSlice[][] {
  return [...groupBy(slices, (slice) => (slice.test === 'is' ? slice.column : slice)).values()];
}

export function conditionWords(condition: readonly NarrowedSlice[]) {
  const [{ column, test = 'is' }] = condition;
  const operator = test === 'has' ? 'contains' : FILTER_OPERATORS[test];
  return { column, operator, value: condition.map(sliceValueText).join(' or ') };
}

/** "lang = de, text contains refund". */
export function slicesText(slices: readonly NarrowedSlice[]): string {
  return conditionsOf(slices)
    .map(conditionWords)
    .map(({ column, operator, value }) => `${column} ${operator} ${value}`)
    .join(', ');
}

export function isFilter(slice: NarrowedSlice): slice is Filter {
  return slice.test !== undefined;
}

/** A week is named by its Monday, which alone would read as one day. */
function sliceValueText({ value, period }: NarrowedSlice): string {
  return period === 'week' && value !== '' ? `the week of ${value}` : sliceName(value);
}

export function sliceName(value: string): string {
  return value === '' ? '(no value)' : value;
}

/** The value of the option that narrows a panel to the rows that are in all of these slices. */
export function narrowOption(slices: readonly NarrowedSlice[]): EvaluateOptions['narrow'] {
  const named = slices.map(({ column, value, test }) => ({ column, value, ...(test && { test }) }));
  const last = named.pop();
  return last && (named.length > 0 ? { ...last, within: named } : last);
}

/** The inverse of `narrowOption`. */
export function slicesIn(narrow: EvaluateOptions['narrow']): NarrowedSlice[] {
  if (!narrow) return [];
  const { within = [], ...last } = narrow;
  return [...within, last];
}
