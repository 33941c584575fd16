import { groupBy } from '../core/group-by';
import { parseThreshold } from './text';
import { wordsIn } from './words';

/** Each test, with its operator in `--where`. Longer operators come first, so that `<=` is not read as `<`. */
export const FILTER_OPERATORS = {
  'is-not': '!=',
  'at-most': '<=',
  'at-least': '>=',
  below: '<',
  above: '>',
  is: '=',
  has: '~',
} as const;

export type FilterTest = keyof typeof FILTER_OPERATORS;

const COMPARISONS = ['at-most', 'at-least', 'below', 'above'] as const satisfies readonly FilterTest[];
export const FILTER_TESTS = ['is', 'is-not', 'has', ...COMPARISONS] as const;

/** Keeps the rows whose column passes a test. Several `is` filters on one column are joined by OR, all others by AND. */
export interface Filter {
  /** A column's name, or `length(NAME)` for the number of characters in its text. */
  readonly column: string;
  readonly test: FilterTest;
  /** For a comparison, a number or a date. For `has`, a whole word, or several in a row. */
  readonly value: string;
}

export function isComparison({ test }: Filter): boolean {
  return COMPARISONS.some((comparison) => comparison === test);
}

export function isValidFilter(filter: Filter): boolean {
  return filter.test === 'has' ? wordsIn(filter.value).length > 0 : !isComparison(filter) || isComparable(filter.value);
}

/** The name by which a filter tests the length of a column's texts. */
export function lengthName(column: string): string {
  return `length(${column})`;
}

/** The inverse of `lengthName`. */
export function columnInLengthName(name: string): string | undefined {
  return /^length\((.+)\)$/s.exec(name)?.[1];
}

/** Whether a text starts with a date in the order year, month, day. The day may be left off. */
export function isDate(text: string): boolean {
  return /^\d{4}-\d\d(-\d\d([T ].*)?)?$/.test(text);
}

export function isComparable(value: string): boolean {
  return isDate(value) || parseThreshold(value) !== undefined;
}

/** Reads a filter as `--where` spells it. The first operator counts, so `income=>50K` keeps the value `>50K`. */
export function parseFilter(text: string): Filter | undefined {
  const [, column = '', operator = '', value = ''] = /^(.+?)(!=|<=|>=|<|>|==?)(.*)$/s.exec(text) ?? [];
  const test = COMPARISONS.find((comparison) => FILTER_OPERATORS[comparison] === operator);
  if (test && isComparable(value.trim())) return { column: column.trim(), test, value: value.trim() };
  // A column's own name may have such a sign in it, as in `p<0.05=yes`.
  const match = /^(.+?)(!=|==|(?<![<>])=)(.*)$/s.exec(text);
  if (match) return { column: match[1].trim(), test: match[2] === '!=' ? 'is-not' : 'is', value: match[3] };
  // Names and values may have a tilde, as in `path=~/x`, so it is an operator only where there is no other.
  const [, name = '', words = ''] = /^(.+)~(.*)$/s.exec(text) ?? [];
  return wordsIn(words).length > 0 ? { column: name.trim(), test: 'has', value: words.trim() } : undefined;
}

export function describeFilter({ column, test, value }: Filter): string {
  return `${column}${FILTER_OPERATORS[test]}${value}`;
}

/** The key of a test in `cutoff.json`, as in `{ "age": { ">=": 65 } }`. */
export function configKeyOf(test: FilterTest): string {
  return test === 'is' ? 'is' : test === 'is-not' ? 'not' : FILTER_OPERATORS[test];
}

/** Filters as `cutoff.json` spells them. */
export function filtersAsObject(filters: readonly Filter[]): Record<string, unknown> {
  const valuesOf = (columnFilters: readonly Filter[]) =>
    columnFilters.length === 1 ? columnFilters[0].value : columnFilters.map(({ value }) => value);
  return Object.fromEntries(
    [...groupBy(filters, ({ column }) => column)].map(([column, columnFilters]): [string, unknown] => {
      if (columnFilters.every(({ test }) => test === 'is')) return [column, valuesOf(columnFilters)];
      const byTest = [...groupBy(columnFilters, ({ test }) => configKeyOf(test))];
      return [column, Object.fromEntries(byTest.map(([key, same]) => [key, valuesOf(same)]))];
    }),
  );
}
