import type { Choices } from '../../shared/choices';
import { labelsIn } from '../cells/label';
import type { Field } from '../field';
import { groupBy } from '../group-by';
import { roleOf, sideOf } from '../words';
import { labelFinder } from './affixes';
import { reproduces } from './evidence';
import { among, findClassScores, groupOf, type Group } from './groups';
import type { Search } from './guess';
import { holdsLabels, isBookkeeping, isPlainLabel, saysPrediction, saysTruth } from './kinds';
import { findField, namedLike, partsNamed, sameName } from './names';

/** Several labels a row: one column with a list of them, or a column for each. */
export type LabelColumns = { readonly list: Field } | Group;

export interface MultilabelColumns {
  readonly truth: LabelColumns;
  readonly scores: readonly Group[];
  readonly predicted: readonly LabelColumns[];
}

/** The columns of a multilabel file, or `undefined` if it is not one. */
export function findMultilabel(search: Search, choices: Choices): MultilabelColumns | undefined {
  const truth = choices.truth === undefined ? findTruth(search) : givenTruth(search, choices.truth);
  if (!truth) return undefined;
  const own = new Set(fieldsIn(truth));
  const free = search.beside.filter((field) => !own.has(field) && !isBookkeeping(field));
  const models = 'list' in truth ? modelsForList(free, truth.list) : modelsForColumns(free, truth, search);
  const given = [...(choices.score ?? []), ...(choices.predicted ?? [])];
  const chosen = models.filter((model) => given.length === 0 || given.includes(nameOf(model)));
  if (chosen.length === 0) return undefined;
  const isScores = (model: LabelColumns): model is Group => !('list' in model) && !model.fields.every(isFlag);
  return { truth, scores: chosen.filter(isScores), predicted: chosen.filter((model) => !isScores(model)) };
}

export function nameOf(columns: LabelColumns): string {
  return 'list' in columns ? columns.list.name : columns.name;
}

export function fieldsIn(columns: LabelColumns): readonly Field[] {
  return 'list' in columns ? [columns.list] : columns.fields;
}

function givenTruth(search: Search, name: string): LabelColumns | undefined {
  const field = findField(search.candidates, name);
  if (field) return field.kind === 'list' || search.beside.some(isPredictedList) ? { list: field } : undefined;
  const parts = partsNamed(search.candidates, name);
  if (parts.length > 1) return groupOf(parts);
  const inferred = findTruth(search);
  return inferred && nameOf(inferred) === name ? inferred : undefined;
}

function findTruth({ candidates, beside, apart }: Search): LabelColumns | undefined {
  const strong = candidates.filter((field) => saysTruth(field) && field.stem === '');
  const named = strong.length > 0 ? strong : candidates.filter(isPlainLabel);
  const single = named.find(({ place }) => !place.parent?.isList);
  if (single) return single.kind === 'list' || beside.some(isPredictedList) ? { list: single } : undefined;

  const lists = candidates.filter((field) => field.kind === 'list' && !saysPrediction(field));
  const predictedStems = new Set(beside.filter(isPredictedList).map(({ stem }) => stem));
  const namedLists = lists.filter((field) => apart || saysTruth(field) || predictedStems.has(field.stem));
  if (namedLists.length === 1) return { list: namedLists[0] };

  const flags = candidates.filter(
    (field) => isFlag(field) && !saysPrediction(field) && !field.says('decoy') && !isBookkeeping(field),
  );
  const cells = [...groupBy(flags, ({ place }) => place.parent?.name).values()];
  const cell = cells.find((parts) => parts.length > 1 && (apart || parts[0].says('truth', 'label')));
  if (cell) return groupOf(cell);
  const paired = apart ? pairedAcrossFiles(flags, beside) : pairedByName(flags, beside);
  return paired.length > 1
    ? { ...groupOf(paired, () => true), name: paired.map(({ name }) => name).join(', ') }
    : undefined;
}

/** `true_bug` beside `prob_bug`, or `toxic` beside `toxic_pred`; but not a model's own labels beside its scores. */
function pairedByName(flags: readonly Field[], beside: readonly Field[]): Field[] {
  const findLabel = labelFinder(flags.map(({ stem }) => stem));
  const predictions = groupBy(
    beside.filter(saysPrediction),
    ({ name, stem }) => (findLabel(name) ?? findLabel(stem))?.label,
  );
  const paired = flags.filter((flag) =>
    predictions.get(flag.stem)?.every((other) => saysTruth(flag) || !other.isContinuous || !reproduces(other, flag)),
  );
  const strong = paired.filter(saysTruth);
  return strong.length > 1 ? strong : paired;
}

/** The labels file's flags that the predictions name too, or all of them beside a matrix of the same width. */
function pairedAcrossFiles(flags: readonly Field[], beside: readonly Field[]): readonly Field[] {
  const named = pairedByName(flags, beside);
  if (named.length > 1) return named;
  if (beside.every(({ place }) => place.header === '')) return beside.length === flags.length ? flags : [];
  // Features copied into both files have the same names too, and then a prediction stands beside them.
  return beside.some(saysPrediction) ? [] : flags.filter(namedLike(beside));
}

function modelsForColumns(free: readonly Field[], truth: Group, { apart }: Search): LabelColumns[] {
  const usable = free.filter((field) => (field.kind === 'number' || isFlag(field)) && (apart || saysPrediction(field)));
  if (
    apart &&
    usable.length === truth.fields.length &&
    usable.every(({ place }) => place.header === '' && !place.parent)
  ) {
    return [{ name: 'predictions', fields: usable, keys: usable.map((_, index) => String(index)) }];
  }
  const findLabel = labelFinder(truth.keys);
  const findStem = labelFinder(truth.fields.map(({ stem }) => stem));
  const groups = groupBy(usable, ({ name, place, stem, words }) => {
    const inMiddle = findStem(stem) && words.filter((word) => roleOf(word) !== undefined).join(' ');
    return place.parent?.name ?? (findLabel(name) ?? findStem(name))?.affix ?? inMiddle;
  });
  const isLabel = among(truth.keys);
  const complete = [...groups.values()]
    .filter((fields) => fields.length >= truth.fields.length)
    .map((fields) => groupOf(fields, isLabel));
  return [
    ...complete.map((group) => (group.name === 'class scores' ? { ...group, name: 'predictions' } : group)),
    ...free.filter(isPredictedList).map((list) => ({ list })),
  ];
}

function modelsForList(free: readonly Field[], truth: Field): LabelColumns[] {
  const labels = truth.cells.flatMap((cell) => labelsIn(cell, truth.separator) ?? []);
  const lists = free.filter(
    (field) =>
      (field.kind === 'list' || holdsLabels(field)) &&
      (field.says('predicted') || sameName(field, truth)) &&
      !field.place.parent?.isList,
  );
  const flags = free.filter((field) => isFlag(field) && field.says('predicted'));
  const flagCells = [...groupBy(flags, ({ place }) => place.parent?.name).values()];
  return [
    ...findClassScores(free, [...new Set(labels)]),
    ...flagCells.filter((parts) => parts.length > 1).map((parts) => groupOf(parts)),
    ...lists.map((list) => ({ list })),
  ];
}

function isPredictedList(field: Field): boolean {
  return field.kind === 'list' && field.says('predicted') && !field.says('score', 'rank');
}

function isFlag(field: Field): boolean {
  return holdsLabels(field) && field.levels.length <= 2 && field.levels.every((level) => sideOf(level) !== 0);
}
