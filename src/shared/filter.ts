import { groupBy } from '../core/group-by';

/** Keeps the rows whose column has, or does not have, a value. Several `is` filters on one column are joined by OR. */
export interface Filter {
  readonly column: string;
  readonly test: 'is' | 'is-not';
  readonly value: string;
}

/** Reads a filter as `--where` spells it. */
export function parseFilter(text: string): Filter | undefined {
  const match = /^(.+?)(!=|==?)(.*)$/s.exec(text);
  if (!match) return undefined;
  return { column: match[1].trim(), test: match[2] === '!=' ? 'is-not' : 'is', value: match[3] };
}

export function describeFilter({ column, test, value }: Filter): string {
  return `${column}${test === 'is' ? '=' : '!='}${value}`;
}

/** Filters as `cutoff.json` spells them. */
export function filtersAsObject(filters: readonly Filter[]): Record<string, unknown> {
  const valuesOf = (own: readonly Filter[]) => (own.length === 1 ? own[0].value : own.map(({ value }) => value));
  return Object.fromEntries(
    [...groupBy(filters, ({ column }) => column)].map(([column, own]) => {
      const unwanted = own.filter(({ test }) => test === 'is-not');
      const wanted = own.filter(({ test, value }) => test === 'is' && !unwanted.some((other) => other.value === value));
      return [column, wanted.length > 0 ? valuesOf(wanted) : { not: valuesOf(unwanted) }];
    }),
  );
}
