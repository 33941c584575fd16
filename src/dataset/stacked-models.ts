import { sumOf } from '../core/counts';
import { gather, rowsByGroup } from '../core/partition';
import type { Field } from '../infer/field';
import { holdsLabels } from '../infer/kinds';
import { findField, requireField } from '../infer/names';
import { isCalled } from '../infer/vocabulary';
import type { TextColumn } from '../read/builders';
import { keyOf, labelOf } from '../read/cells/label';
import type { ReadOptions } from '../shared/options';
import { InputError, problem, type Problem } from '../shared/problem';
import { countText, plural, quote } from '../shared/text';
import type { ColumnStore } from './column-store';
import { pairByKey } from './join';
import { rowKeys } from './row-keys';
import { KEPT } from './selection';

// A file may stack the rows of several models, with a column that names the model. Its rows are paired into examples.

export interface Stack {
  readonly column: string;
  readonly names: readonly string[];
  /** For each model, the file's row of each example. */
  readonly rows: readonly Int32Array[];
}

export interface ModelColumn {
  readonly field: Field;
  readonly isGiven: boolean;
  readonly id: Field | undefined;
}

const CHOOSE_MODEL_COLUMN = { kind: 'choose', what: 'modelColumn' } as const;
const MAX_MODELS = 1000;

/** The column that the user named, or else one that is plainly named for models. */
export function findModelColumn(fields: readonly Field[], readOptions: ReadOptions): Field | undefined {
  const name = readOptions.modelColumn;
  if (name !== undefined) return name === '' ? undefined : requireField(fields, name, CHOOSE_MODEL_COLUMN);
  return fields.find((field) => isCalled(field.name, 'model') && holdsLabels(field) && field.levels.length > 1);
}

/**
 * For the tasks that cannot evaluate stacked models apart. It throws if the user named the column, and otherwise warns,
 * unless a filter keeps one model.
 */
export function pooledModelWarnings(fields: readonly Field[], readOptions: ReadOptions, ofLayout?: Field): Problem[] {
  const { modelColumn, where = [] } = readOptions;
  const field = findModelColumn(fields, readOptions) ?? (modelColumn === '' ? undefined : ofLayout);
  if (!field || field.levels.length < 2) return [];
  const kept = where.filter(({ column, test }) => test === 'is' && findField(fields, column) === field);
  if (kept.length === 1) return [];
  const advice = 'keep one with a filter, or write each to its own file and compare those';
  if (modelColumn)
    throw new InputError(
      'bad-option',
      `Only classifiers can be stacked in rows. For the models in ${quote(field.name)}, ${advice}.`,
      { fix: CHOOSE_MODEL_COLUMN },
    );
  const message = `The rows of the models in ${quote(field.name)} are pooled as if they were one model's; ${advice}.`;
  return [problem('stacked-models', message, { fix: { kind: 'choose', what: 'where' } })];
}

/**
 * Pairs the models' rows by id, or else in order. A column that the user did not name counts only if it splits the same
 * truths evenly. `truth` holds the truth's fields that are in this file.
 */
export async function pairStackedRows(
  store: ColumnStore,
  { field, isGiven, id }: ModelColumn,
  truth: readonly Field[],
  status: Uint8Array,
): Promise<{ stack?: Stack; problems: Problem[] }> {
  const column = quote(field.name);
  const refuse = (cause: string, mayBeStacked: boolean) => {
    if (isGiven)
      throw new InputError('row-mismatch', `The models in ${column} ${cause}.`, {
        fix: { kind: 'choose', what: 'id' },
      });
    const message = `The rows of the models in ${column} are pooled, because they ${cause}.`;
    return {
      problems: mayBeStacked ? [problem('stacked-models', message, { fix: CHOOSE_MODEL_COLUMN })] : [],
    };
  };
  const { names, rows, unnamed } = rowsByModel(store.texts(field), status);
  if (names.length === 0 || (names.length === 1 && !isGiven)) return { problems: [] };
  if (names.length > MAX_MODELS)
    return refuse(`are more than the limit of ${countText(MAX_MODELS)}; choose another column`, false);

  const isEven = rows.every(({ length }) => length === rows[0].length);
  const byId = id && (await pairById(store, id.asKeys(), rows));
  const hasSharedIds = byId !== undefined && byId[0].length > 0;
  if (!hasSharedIds && !isEven)
    return refuse('have different numbers of rows, and share no ids; give each example an id', false);
  const paired = hasSharedIds ? byId : rows;
  const unpaired = unnamed + sumOf(rows.map(({ length }) => length)) - names.length * paired[0].length;
  const truths = truth.map((truthField) => classCodes(store.texts(truthField)));
  if (
    !truths.every((codes) => paired.every((ofModel) => ofModel.every((row, i) => codes[row] === codes[paired[0][i]])))
  ) {
    const tallyOf = (ofModel: Int32Array) =>
      truths.map((codes) => gather(codes, ofModel, Int32Array).sort().join()).join();
    const hasSameTruths = isEven && !id && rows.every((ofModel) => tallyOf(ofModel) === tallyOf(rows[0]));
    return refuse(
      `do not list the same truths ${hasSharedIds ? 'for the same ids' : 'in the same order'}; give each example one id and one truth`,
      hasSameTruths,
    );
  }
  if (!isGiven && (unpaired > 0 || (id && !hasSharedIds)))
    return refuse(
      'do not have the same ids; name that as the model column to evaluate them apart',
      isEven || hasSharedIds,
    );

  const message = `${plural(unpaired, 'row is', 'rows are')} left out, because not every model in ${column} has that example.`;
  return {
    stack: { column: field.name, names, rows: paired },
    problems: unpaired > 0 ? [problem('unmatched-ids', message)] : [],
  };
}

/** The models in the order of their first rows. `unnamed` counts the kept rows that name none. */
function rowsByModel({ codes, levels }: TextColumn, status: Uint8Array) {
  const indexOf = new Map<string, number>();
  const labels = levels.map((level) => level.trim());
  let unnamed = 0;
  const modelOf = codes.map((code, row) => {
    const name = labels[code];
    if (status[row] === KEPT && name === '') unnamed++;
    if (status[row] !== KEPT || name === '') return -1;
    return indexOf.get(name) ?? indexOf.set(name, indexOf.size).size - 1;
  });
  return { names: [...indexOf.keys()], rows: rowsByGroup(modelOf, indexOf.size), unnamed };
}

/** Keeps the examples that every model has, in the first model's order. */
async function pairById(store: ColumnStore, field: Field, byModel: readonly Int32Array[]): Promise<Int32Array[]> {
  const { keys, count } = await rowKeys(byModel.map((rows) => ({ store, field, rows })));
  const partners = byModel.map((rows, model) =>
    pairByKey(keys[0], keys[model], count).map((index) => rows[index] ?? -1),
  );
  const isShared = (_: number, index: number) => partners.every((rows) => rows[index] >= 0);
  return partners.map((rows) => rows.filter(isShared));
}

/** Codes that are equal where the classes are, however they are spelled. */
export function classCodes({ codes, levels }: TextColumn): Int32Array {
  const keys = levels.map((level) => keyOf(labelOf(level)));
  const firstWith = new Map(keys.map((key, level) => [key, level]));
  return codes.map((code) => firstWith.get(keys[code]) ?? code);
}
