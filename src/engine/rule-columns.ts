import { LEFT_OUT } from '../core/sorted-scores';
import type { Dataset } from '../dataset/dataset';
import type { RuleColumns, Segments } from '../dataset/rule-columns';
import { holdsDates } from '../infer/dates';
import type { Field } from '../infer/field';
import { findField, requireField } from '../infer/names';
import { compareLabels } from '../read/cells/label';
import type { Job } from '../read/job';
import { badOption, InputError, problem, type Problem } from '../shared/problem';
import type { WantedRuleColumns } from '../shared/rule-columns';
import { countText, plural, quote, quoteList } from '../shared/text';
import type { Built } from '../tasks/task';
import { daysOf } from './slices/periods';
import { sliceName } from './slices/slicing';

/**
 * Reads the columns that a file's rules need. A column that is not among the `required` is wanted only for another file's
 * rules, and may be absent.
 */
export async function loadRuleColumns(
  { dataset, predictions }: Pick<Built, 'dataset' | 'predictions'>,
  wanted: WantedRuleColumns,
  required: WantedRuleColumns,
  job: Job,
): Promise<{ columns: RuleColumns; problems: Problem[] }> {
  const { tables } = dataset;
  const fieldsOf = (kind: 'costs' | 'segments') =>
    wanted[kind].flatMap((name) => {
      const field = required[kind].includes(name)
        ? requireField(tables.fields, name, undefined)
        : findField(tables.fields, name);
      return field ? { name, field } : [];
    });
  const [costs, segments] = [fieldsOf('costs'), fieldsOf('segments')];
  await tables.load({ numbers: costs.map(({ field }) => field), texts: segments.map(({ field }) => field) }, job);
  const ofCosts = costs.map(({ name, field }) => ({
    name,
    ...costsIn(field, tables.numbers(field), predictions.evaluatedRows()),
  }));
  return {
    columns: {
      costs: new Map(ofCosts.map(({ name, values }) => [name, values])),
      segments: new Map(segments.map(({ name, field }) => [name, segmentsIn(dataset, field)])),
      calendar:
        wanted.dates &&
        (await calendarOf(dataset, wanted.dates, wanted.dates.dateColumn === required.dates?.dateColumn, job)),
    },
    problems: ofCosts.flatMap(({ problems }) => problems),
  };
}

/** A cost that is missing or negative counts as 0, with a warning. */
function costsIn({ name }: Field, numbers: Float64Array, evaluated: Uint8Array) {
  let missing = 0;
  const values = numbers.map((cost, row) => {
    if (cost >= 0 && cost < Infinity) return cost;
    if (evaluated[row] !== LEFT_OUT) missing++;
    return 0;
  });
  const message = `${plural(missing, 'row has', 'rows have')} no cost of 0 or more in ${quote(name)}, so an error there costs nothing.`;
  return { values, problems: missing > 0 ? [problem('missing-costs', message)] : [] };
}

const MAX_SEGMENTS = 5000;

/** The values are spelled as those of slices are. */
function segmentsIn({ tables, roles }: Dataset, field: Field): Segments {
  const refuse = (cause: string) => badOption(`${quote(field.name)} ${cause}; set thresholds by another column.`);
  if ([...roles.truth, ...roles.scores].some(({ name }) => name === field.name)) throw refuse('is evaluated itself');
  if (field.kind === 'list' || field.isContinuous) throw refuse('does not name one segment for each row');
  const { codes, levels } = tables.texts(field);
  const names = levels.map((level) => sliceName(level, field));
  const values = [...new Set(names)].sort(compareLabels);
  if (values.length > MAX_SEGMENTS) throw refuse(`has more than the limit of ${countText(MAX_SEGMENTS)} values`);
  const indexOf = new Map(values.map((value, index) => [value, index]));
  const byLevel = names.map((name) => indexOf.get(name) ?? 0);
  return { values, of: codes.map((code) => byLevel[code]) };
}

const MAX_SEARCHED = 200;

/** A band works without dates, so their absence is an error only once a daily capacity asks for them. */
async function calendarOf(
  { tables }: Dataset,
  { dateColumn, dateOrder }: NonNullable<WantedRuleColumns['dates']>,
  isRequired: boolean,
  job: Job,
): Promise<RuleColumns['calendar']> {
  if (dateColumn && !isRequired && !findField(tables.fields, dateColumn))
    return { whyNone: `the file has no column ${quote(dateColumn)}; write each row's date there` };
  const named = dateColumn ? [requireField(tables.fields, dateColumn, undefined)] : undefined;
  const dates = (named ?? tables.fields.slice(0, MAX_SEARCHED)).filter(holdsDates);
  if (dates.length === 0)
    return {
      whyNone: `${dateColumn ? `${quote(dateColumn)} holds no dates` : 'the file has no column of dates'}; write each row's date, as in 2026-03-31`,
    };
  if (dates.length > 1)
    return {
      whyNone: `the file has dates in ${quoteList(dates.map(({ name }) => name))}; choose one with --date-column`,
    };
  const [field] = dates;
  await tables.load(field.kind === 'number' ? { numbers: [field] } : { texts: [field] }, job);
  try {
    const { days, isMonthly } = daysOf(field, tables, dateOrder);
    return isMonthly
      ? { whyNone: `${quote(field.name)} holds only months; write each row's day` }
      : { column: field.name, days };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      whyNone: `the dates of ${quote(field.name)} could have the day or the month first; say which with --date-order`,
    };
  }
}
