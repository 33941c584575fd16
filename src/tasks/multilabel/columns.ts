import { groupBy } from '../../core/group-by';
import { labelsIn } from '../../read/cells/label';
import { labelFinder } from '../../read/columns/affixes';
import { reproduces } from '../../read/columns/evidence';
import type { Field } from '../../read/columns/field';
import { holdsLabels, isBookkeeping, isNamedPrediction, isNamedTruth, isPlainLabel } from '../../read/columns/kinds';
import { findField, namedLike, partsNamed, sameName } from '../../read/columns/names';
import { polarityOf, roleOf } from '../../read/columns/words';
import type { SampledColumns } from '../../read/plan';
import type { ReadOptions } from '../../shared/options';
import { findClassScores, isOneOf, scoreColumnsOf, type ScoreColumns } from '../classification/score-columns';

/** The columns that hold several labels per row: either one column of lists, or one column for each label. */
export type LabelColumns = { readonly list: Field } | ScoreColumns;

export interface MultilabelColumns {
  readonly truth: LabelColumns;
  readonly scores: readonly ScoreColumns[];
  readonly predicted: readonly LabelColumns[];
}

/** The columns of a multilabel file, or `undefined` if it is not one. */
export function findMultilabel(search: SampledColumns, readOptions: ReadOptions): MultilabelColumns | undefined {
  const truth = readOptions.truth === undefined ? findTruth(search) : givenTruth(search, readOptions.truth);
  if (!truth) return undefined;
  const own = new Set(fieldsIn(truth));
  const free = search.predictionFields.filter((field) => !own.has(field) && !isBookkeeping(field));
  const models = 'list' in truth ? modelsForList(free, truth.list) : modelsForColumns(free, truth, search);
  const given = [...(readOptions.score ?? []), ...(readOptions.predicted ?? [])];
  const chosen = models.filter((model) => given.length === 0 || given.includes(nameOf(model)));
  if (chosen.length === 0) return undefined;
  const isScores = (model: LabelColumns): model is ScoreColumns => !('list' in model) && !model.fields.every(isFlag);
  return { truth, scores: chosen.filter(isScores), predicted: chosen.filter((model) => !isScores(model)) };
}

export function nameOf(columns: LabelColumns): string {
  return 'list' in columns ? columns.list.name : columns.name;
}

export function fieldsIn(columns: LabelColumns): readonly Field[] {
  return 'list' in columns ? [columns.list] : columns.fields;
}

function givenTruth(search: SampledColumns, name: string): LabelColumns | undefined {
  const field = findField(search.truthFields, name);
  if (field)
    return field.kind === 'list' || search.predictionFields.some(isPredictedList) ? { list: field } : undefined;
  const parts = partsNamed(search.truthFields, name);
  if (parts.length > 1) return scoreColumnsOf(parts);
  const inferred = findTruth(search);
  return inferred && nameOf(inferred) === name ? inferred : undefined;
}

function findTruth({ truthFields, predictionFields, hasLabelsFile }: SampledColumns): LabelColumns | undefined {
  const strong = truthFields.filter((field) => isNamedTruth(field) && field.stem === '');
  const named = strong.length > 0 ? strong : truthFields.filter(isPlainLabel);
  const single = named.find(({ place }) => !place.parent?.isList);
  if (single) return single.kind === 'list' || predictionFields.some(isPredictedList) ? { list: single } : undefined;

  const lists = truthFields.filter((field) => field.kind === 'list' && !isNamedPrediction(field));
  const predictedStems = new Set(predictionFields.filter(isPredictedList).map(({ stem }) => stem));
  const namedLists = lists.filter((field) => hasLabelsFile || isNamedTruth(field) || predictedStems.has(field.stem));
  if (namedLists.length === 1) return { list: namedLists[0] };

  const flags = truthFields.filter(
    (field) => isFlag(field) && !isNamedPrediction(field) && !field.hasRole('unrelated') && !isBookkeeping(field),
  );
  const cells = [...groupBy(flags, ({ place }) => place.parent?.name).values()];
  const cell = cells.find((parts) => parts.length > 1 && (hasLabelsFile || parts[0].hasRole('truth', 'label')));
  if (cell) return scoreColumnsOf(cell);
  const paired = hasLabelsFile ? pairedAcrossFiles(flags, predictionFields) : pairedByName(flags, predictionFields);
  return paired.length > 1
    ? { ...scoreColumnsOf(paired, () => true), name: paired.map(({ name }) => name).join(', ') }
    : undefined;
}

/**
 * Finds the flags that have a prediction named after them, such as `true_bug` with `prob_bug`, or `toxic` with
 * `toxic_pred`. A flag that its scores reproduce is skipped as a model's own output, unless it is named as a truth.
 */
function pairedByName(flags: readonly Field[], predictionFields: readonly Field[]): Field[] {
  const findLabel = labelFinder(flags.map(({ stem }) => stem));
  const predictions = groupBy(
    predictionFields.filter(isNamedPrediction),
    ({ name, stem }) => (findLabel(name) ?? findLabel(stem))?.label,
  );
  const paired = flags.filter((flag) =>
    predictions.get(flag.stem)?.every((other) => isNamedTruth(flag) || !other.isContinuous || !reproduces(other, flag)),
  );
  const strong = paired.filter(isNamedTruth);
  return strong.length > 1 ? strong : paired;
}

/** The labels file's flags that the predictions also name, or all if the predictions are a matrix of that width. */
function pairedAcrossFiles(flags: readonly Field[], predictionFields: readonly Field[]): readonly Field[] {
  const named = pairedByName(flags, predictionFields);
  if (named.length > 1) return named;
  if (predictionFields.every(({ place }) => place.header === ''))
    return predictionFields.length === flags.length ? flags : [];
  // Features copied into both files also share their names. In that case another column is named as a prediction.
  return predictionFields.some(isNamedPrediction) ? [] : flags.filter(namedLike(predictionFields));
}

function modelsForColumns(
  free: readonly Field[],
  truth: ScoreColumns,
  { hasLabelsFile }: SampledColumns,
): LabelColumns[] {
  const usable = free.filter(
    (field) => (field.kind === 'number' || isFlag(field)) && (hasLabelsFile || isNamedPrediction(field)),
  );
  if (
    hasLabelsFile &&
    usable.length === truth.fields.length &&
    usable.every(({ place }) => place.header === '' && !place.parent)
  ) {
    return [{ name: 'predictions', fields: usable, keys: usable.map((_, index) => String(index)) }];
  }
  const findLabel = labelFinder(truth.keys);
  const findStem = labelFinder(truth.fields.map(({ stem }) => stem));
  const columnSets = groupBy(usable, ({ name, place, stem, words }) => {
    const inMiddle = findStem(stem) && words.filter((word) => roleOf(word) !== undefined).join(' ');
    return place.parent?.name ?? (findLabel(name) ?? findStem(name))?.affix ?? inMiddle;
  });
  const isLabel = isOneOf(truth.keys);
  const complete = [...columnSets.values()]
    .filter((fields) => fields.length >= truth.fields.length)
    .map((fields) => scoreColumnsOf(fields, isLabel));
  return [
    ...complete.map((columnSet) =>
      columnSet.name === 'class scores' ? { ...columnSet, name: 'predictions' } : columnSet,
    ),
    ...free.filter(isPredictedList).map((list) => ({ list })),
  ];
}

function modelsForList(free: readonly Field[], truth: Field): LabelColumns[] {
  const labels = truth.cells.flatMap((cell) => labelsIn(cell, truth.separator) ?? []);
  const lists = free.filter(
    (field) =>
      (field.kind === 'list' || holdsLabels(field)) &&
      (field.hasRole('predicted') || sameName(field, truth)) &&
      !field.place.parent?.isList,
  );
  const flags = free.filter((field) => isFlag(field) && field.hasRole('predicted'));
  const flagCells = [...groupBy(flags, ({ place }) => place.parent?.name).values()];
  return [
    ...findClassScores(free, [...new Set(labels)]),
    ...flagCells.filter((parts) => parts.length > 1).map((parts) => scoreColumnsOf(parts)),
    ...lists.map((list) => ({ list })),
  ];
}

function isPredictedList(field: Field): boolean {
  return field.kind === 'list' && field.hasRole('predicted') && !field.hasRole('score', 'rank');
}

function isFlag(field: Field): boolean {
  return holdsLabels(field) && field.levels.length <= 2 && field.levels.every((level) => polarityOf(level) !== 0);
}
