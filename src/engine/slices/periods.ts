import { rowsByGroup } from '../../core/partition';
import { LEFT_OUT } from '../../core/sorted-scores';
import type { Columns } from '../../dataset/column-store';
import type { Dataset } from '../../dataset/dataset';
import { dateOrderOf, dayOf, dayOfNumber, isMonthOnly, periodName, type DateOrder } from '../../infer/dates';
import type { Field } from '../../infer/field';
import type { TextColumn } from '../../read/builders';
import type { EvaluateOptions } from '../../shared/options';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { Slicing } from '../../tasks/slices';

export type PeriodOptions = Pick<EvaluateOptions, 'period' | 'dateOrder'>;

/** About as many periods as a chart can show. */
const MAX_PERIODS = 45;

/** The slices of a loaded column of dates, in the order of time. Rows without a date come last. */
export function byPeriod(
  { tables }: Dataset,
  field: Field,
  kept: Uint8Array,
  options: PeriodOptions,
): Omit<Slicing, 'column'> {
  const { days, isMonthly } = daysOf(field, tables, options.dateOrder);
  const known = [...new Set(days.filter((day, row) => kept[row] !== LEFT_OUT && !Number.isNaN(day)))].sort(
    (a, b) => a - b,
  );
  const span = (known.at(-1) ?? 0) - (known.at(0) ?? 0);
  const period = isMonthly
    ? 'month'
    : (options.period ?? (span < MAX_PERIODS ? 'day' : span < 7 * MAX_PERIODS ? 'week' : 'month'));

  const values: string[] = [];
  const sliceOfDay = new Map<number, number>();
  for (const day of known) {
    const name = periodName(day, period);
    if (name !== values.at(-1)) values.push(name);
    sliceOfDay.set(day, values.length - 1);
  }
  const sliceOf = Int32Array.from(days, (day, row) =>
    kept[row] === LEFT_OUT ? -1 : (sliceOfDay.get(day) ?? values.length),
  );
  if (sliceOf.includes(values.length)) values.push('');
  return { values, rows: rowsByGroup(sliceOf, values.length), period };
}

/** By row of a loaded column of dates, the days since 1970, or NaN. It throws if the order of day and month is in doubt. */
export function daysOf(field: Field, columns: Columns, order: DateOrder | undefined) {
  return field.kind === 'number'
    ? { days: columns.numbers(field).map((time) => dayOfNumber(time) ?? NaN), isMonthly: false }
    : daysOfTexts(field, columns.texts(field), order);
}

function daysOfTexts({ name }: Field, { codes, levels }: TextColumn, given: DateOrder | undefined) {
  const shown = dateOrderOf(levels);
  const order = shown ?? given;
  if (!order) {
    const message = `The dates of ${quote(name)}, such as ${quote(levels[1])}, could have the day or the month first; say which.`;
    throw new InputError('ambiguous-columns', message, { fix: { kind: 'date-order' } });
  }
  const byLevel = levels.map((text) => dayOf(text.trim(), order) ?? NaN);
  const isMonthly = levels.every((text, level) => Number.isNaN(byLevel[level]) || isMonthOnly(text));
  return { days: Float64Array.from(codes, (code) => byLevel[code]), isMonthly };
}
