import { basename } from 'node:path';
import type { Corrections } from '../../config/corrections/format';
import type { Dataset } from '../../dataset/dataset';
import { holdsDates } from '../../infer/dates';
import type { Field } from '../../infer/field';
import { findId } from '../../infer/ids';
import { isRowNumber } from '../../infer/kinds';
import { findField } from '../../infer/names';
import { isCalled } from '../../infer/vocabulary';
import { wholeFields } from '../../infer/whole-cells';
import { cellText } from '../../read/cells/text';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';

// Which column names the rows for their corrections. It must be the same in every run, so it is never a position.

/** The column for a new file of corrections: an id, or else a column of texts or paths that all differ. */
export function chooseKey(dataset: Dataset, namedId: string | undefined): Field | undefined {
  const { tables, ids, grouping, areTries } = dataset;
  if (areTries) return grouping?.field;
  const given = ids?.[0] ?? (namedId === undefined ? undefined : findField(tables.fields, namedId));
  const distinct = inputFields(dataset).filter((field) => namesEachRow(field, dataset));
  const isIndex = (field: Field) => field.place.header === '' || field.hasOnlyRoles('index', 'id');
  const candidates = [given, findId(distinct), distinct.find((field) => field.hasRole('id')), ...textsAmong(distinct)];
  // The index of a data frame still names the rows of a split that was drawn from it.
  return [...candidates, ...distinct.filter((field) => isIndex(field) && !field.isContinuous)].find(
    (field) => field && !(isIndex(field) && isRowNumber(field)),
  );
}

/** The key column of a file of corrections. A run that calls it something else can name its own with `id`. */
export function findKey(dataset: Dataset, name: string, namedId: string | undefined): Field | undefined {
  const fields = [...dataset.tables.fields, ...wholeFields(dataset.tables.predictions.table)];
  return findField(fields, name) ?? (namedId === undefined ? undefined : findField(fields, namedId));
}

export function missingKey({ path }: Corrections, key: string, { tables }: Dataset): InputError {
  const message = `${quote(basename(path))} names its rows by ${quote(key)}, and ${quote(basename(tables.predictions.path))} has no such column; write it to the file, or choose the id that stands for it.`;
  return new InputError('unknown-column', message, { fix: { kind: 'choose', what: 'id' } });
}

/** The columns of texts that are part of the examples, and so the same in every run. */
export function exampleTexts(dataset: Dataset): Field[] {
  return textsAmong(inputFields(dataset).filter((field) => !field.hasRole('id')));
}

/** The column with what a model wrote, which its verdict is about. */
export function answerField(dataset: Dataset): Field | undefined {
  return unusedFields(dataset).find((field) => field.kind !== 'empty' && isAnswer(field));
}

function isAnswer(field: Field): boolean {
  return field.hasRole('predicted') ? !field.hasRole('unrelated', 'score') : isCalled(field.name, 'modelAnswer');
}

function textsAmong(fields: readonly Field[]): Field[] {
  return fields.filter((field) => field.kind !== 'number' && field.levels.length > 1 && !holdsDates(field));
}

function inputFields(dataset: Dataset): Field[] {
  return unusedFields(dataset).filter((field) => !isAnswer(field) && !field.hasRole('predicted', 'score', 'margin'));
}

const MAX_SEARCHED = 200;

/** A list, such as a sentence's tokens, counts as a whole. */
function unusedFields({ tables, roles }: Dataset): Field[] {
  const evaluated = [...roles.truth, ...roles.scores, ...roles.predicted];
  const lists = wholeFields(tables.predictions.table).filter(
    ({ kind, place }) => kind === 'list' && !evaluated.some((field) => field.place.column === place.column),
  );
  const plain = tables.fields.filter(
    (field) => !field.place.list && !evaluated.some(({ name }) => name === field.name),
  );
  return [...plain.slice(0, MAX_SEARCHED), ...lists];
}

/** Test sets often hold a few examples twice, and a correction then applies to both. */
function namesEachRow({ cells }: Field, { stack }: Dataset): boolean {
  const values = new Set(cells.map(cellText).filter((text) => text !== ''));
  return values.size * (stack?.names.length ?? 1) >= 0.98 * cells.length;
}
