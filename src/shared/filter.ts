import { groupBy } from '../core/group-by';
import { parseThreshold } from './text';

/** Each test, with its operator in `--where`. Longer operators come first, so that `<=` is not read as `<`. */
export const FILTER_OPERATORS = {
  'is-not': '!=',
  'at-most': '<=',
  'at-least': '>=',
  below: '<',
  above: '>',
  is: '=',
} as const;

export type FilterTest = keyof typeof FILTER_OPERATORS;

const COMPARISONS = ['at-most', 'at-least', 'below', 'above'] as const satisfies readonly FilterTest[];
export const FILTER_TESTS = ['is', 'is-not', ...COMPARISONS] as const;

/** Keeps the rows whose column passes a test. Several `is` filters on one column are joined by OR, all others by AND. */
export interface Filter {
  readonly column: string;
  readonly test: FilterTest;
  /** For a comparison, a number or a date. */
  readonly value: string;
}

export function isComparison({ test }: Filter): boolean {
  return test !== 'is' && test !== 'is-not';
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
  const test = COMPARISONS.find((own) => FILTER_OPERATORS[own] === operator);
  if (test && isComparable(value.trim())) return { column: column.trim(), test, value: value.trim() };
  // A column's own name may have such a sign in it, as in `p<0.05=yes`.
  const match = /^(.+?)(!=|==|(?<![<>])=)(.*)$/s.exec(text);
  return match ? { column: match[1].trim(), test: match[2] === '!=' ? 'is-not' : 'is', value: match[3] } : undefined;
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
  const valuesOf = (own: readonly Filter[]) => (own.length === 1 ? own[0].value : own.map(({ value }) => value));
  return Object.fromEntries(
    [...groupBy(filters, ({ column }) => column)].map(([column, own]): [string, unknown] => {
      if (own.every(({ test }) => test === 'is')) return [column, valuesOf(own)];
      const byTest = [...groupBy(own, ({ test }) => configKeyOf(test))];
      return [column, Object.fromEntries(byTest.map(([key, same]) => [key, valuesOf(same)]))];
    }),
  );
}
