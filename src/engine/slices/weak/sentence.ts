import { groupBy } from '../../../core/group-by';
import type { Totals } from '../../../core/weak/search';
import { columnInLengthName, isDate, type Filter } from '../../../shared/filter';
import { rowCountText, type TaskKind } from '../../../shared/task-kinds';
import { capitalised, countText, percentText, shorten } from '../../../shared/text';
import type { WeakSlice } from '../../../shared/weak-slices';
import type { RowLosses } from './losses';

/** A finding's numbers, and its sentence. */
export function describeSlice(
  filters: readonly Filter[],
  totals: Totals,
  { losses, measure }: RowLosses,
  task: TaskKind,
): Omit<WeakSlice, 'where'> {
  const { rows, plainLoss, weight, loss, expected } = totals;
  const conditions = [...groupBy(filters, ({ column }) => column).values()].map(conditionText).join(' and ');
  const head = `${capitalised(conditions)}: ${rowCountText(rows, task)}`;
  const [rate, expectedRate] = [loss / weight, expected / weight];
  if (measure !== undefined) {
    const details = losses.areChanges
      ? `mean ${measure} fell by ${rate.toFixed(2)} where ${expectedRate < 0.005 ? 'no fall' : expectedRate.toFixed(2)} was expected`
      : `mean ${measure} ${(1 - rate).toFixed(2)} where ${(1 - expectedRate).toFixed(2)} was expected`;
    return { rows, text: `${head}, ${details}` };
  }
  const expectedErrors = rows * expectedRate;
  const wrong = losses.areChanges ? 'more wrong than before' : 'wrong';
  const rounded = Math.round(expectedErrors);
  const details = losses.weights
    ? `${percentText(rate)} ${wrong} by weight, where ${percentText(expectedRate)} was expected`
    : `${countText(plainLoss)} ${wrong} where ${rounded === 0 ? 'none' : countText(rounded)} ${rounded > 1 ? 'were' : 'was'} expected`;
  return { rows, errors: plainLoss, expectedErrors, text: `${head}, ${details}` };
}

/** The filters are those of one column: a value, a word, or one or two bounds with the lower one first. */
function conditionText(filters: readonly Filter[]): string {
  const [{ column, test, value }] = filters;
  if (test === 'has') return `${column} contains ${shorten(value, 60)}`;
  if (test === 'is') return value === '' ? `${column} has no value` : `${column} is ${shorten(value, 60)}`;
  const upper = filters.at(1)?.value;
  if (isDate(value)) {
    if (upper !== undefined) return `${column} is from ${value} and before ${upper}`;
    return test === 'below' ? `${column} is before ${value}` : `${column} is ${value} or later`;
  }
  const range =
    upper !== undefined ? `${value} to under ${upper}` : test === 'below' ? `under ${value}` : `${value} or more`;
  const measured = columnInLengthName(column);
  return measured === undefined ? `${column} is ${range}` : `${measured} has ${range} characters`;
}
