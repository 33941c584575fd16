import type { Problem } from '../../shared/problem';
import { compareLabels } from '../cells/label';
import type { Group } from '../infer/groups';
import { nameOf, type MultilabelColumns } from '../infer/multilabel';
import { labelsModel } from './binary';
import { areProbabilities, classScoresOf } from './class-scores';
import { oneHotColumn, placesOf, readFlags, type Flags } from './flags';
import { checkClassCount } from './labels';
import { matchColumns } from './match';
import { multiclassTask } from './multiclass';
import { conventionalPositive, givenClass } from './positive';
import type { Context, BinaryModel, BinaryTask, MulticlassTask, MultilabelTask, Task } from './task';

/** The task of a file with any number of labels a row. One-hot labels with scores that compete are one class a row. */
export async function multilabelTask(
  plan: MultilabelColumns,
  context: Context,
): Promise<{ task: Task; problems: Problem[] }> {
  const { data, doubts } = await readLabelSets(plan, context);
  const oneHot = oneHotTask(data, context);
  const task = oneHot?.task ?? independentTask(data, context);
  const problems = [...doubts, ...(oneHot?.notes ?? [])];

  const { classes } = task;
  const isBinary = oneHot !== undefined && classes.length === 2;
  const positive = context.choices.positive ?? (isBinary ? conventionalPositive(classes) : undefined);
  if (positive === undefined) return { task, problems };
  const index = classes.indexOf(givenClass(positive, classes));
  return { task: { ...task.binary(index), negative: isBinary ? classes[1 - index] : undefined }, problems };
}

/** Each model's `labels` are those of its columns, in the truth's terms. */
interface LabelSets {
  readonly name: string;
  readonly classes: readonly string[];
  readonly sign: 1 | -1;
  readonly truth: Flags;
  readonly scored: readonly { readonly group: Group; readonly labels: readonly string[] }[];
  readonly predicted: readonly { readonly name: string; readonly flags: Flags; readonly labels?: readonly string[] }[];
}

async function readLabelSets(
  plan: MultilabelColumns,
  context: Context,
): Promise<{ data: LabelSets; doubts: Problem[] }> {
  const { columns, selection, choices } = context;
  const [truth, ...flagged] = readFlags([plan.truth, ...plan.predicted], context);
  for (const field of plan.scores.flatMap(({ fields }) => fields)) selection.skipNaN(field, columns.numbers(field));
  await context.settle();

  const name = nameOf(plan.truth);
  const classes = [...new Set([truth, ...flagged.filter(({ group }) => !group)].flatMap((flags) => flags.labels()))];
  if (!truth.group) classes.sort(compareLabels);
  checkClassCount(classes.length, name);

  const doubts: Problem[] = [];
  const match = (group: Group) => {
    const matched = matchColumns(group, classes);
    if (matched.doubt) doubts.push(matched.doubt);
    return matched.classes;
  };
  const scored = plan.scores.map((group) => ({ group, labels: match(group) }));
  const predicted = flagged.map((flags, model) => ({
    name: nameOf(plan.predicted[model]),
    flags,
    labels: flags.group && match(flags.group),
  }));
  return { data: { name, classes, sign: choices.lowerIsPositive ? -1 : 1, truth, scored, predicted }, doubts };
}

/** Each label is a binary task of its own. */
function independentTask({ classes, sign, truth, scored, predicted }: LabelSets, context: Context): MultilabelTask {
  const [scorePlaces, flagPlaces] = [scored, predicted].map((models) =>
    models.map(({ labels }) => labels && placesOf(labels)),
  );
  const scoreOf = ({ name, fields }: Group, place: number | undefined): BinaryModel => {
    // A model with no column for a label never predicts it.
    if (place === undefined) return labelsModel(name, new Uint8Array(context.selection.status.length));
    const field = fields[place];
    const scores = { values: context.columns.numbers(field), sign, type: field.place.type };
    return { name, kind: field.says('margin') ? 'margin' : 'score', scores };
  };
  const binary = (index: number): BinaryTask => {
    const label = classes[index];
    const sides = predicted.map(({ flags }, model) => flags.sidesOf(label, flagPlaces[model]));
    const models = [
      ...scored.map(({ group }, model) => scoreOf(group, scorePlaces[model]?.get(label))),
      ...predicted.map(({ name }, model) => labelsModel(name, sides[model])),
    ];
    return {
      kind: 'binary',
      truth: truth.sidesOf(label),
      positive: label,
      negative: undefined,
      models,
      reference: sides.at(0),
    };
  };
  const models = [...scored.map(({ group }) => group), ...predicted].map(({ name }) => ({ name }));
  return { kind: 'multilabel', classes, models, binary };
}

/** The multiclass task, if each row has exactly one label and the scores are logits or add up to 1. */
function oneHotTask(
  { name, classes, sign, truth, scored, predicted }: LabelSets,
  { columns, selection }: Context,
): { task: MulticlassTask; notes: Problem[] } | undefined {
  const { status } = selection;
  const compete = ({ fields }: Group) => {
    const scores = fields.map((field) => columns.numbers(field));
    return fields[0].says('margin') || areProbabilities(scores, status);
  };
  if (!truth.group || predicted.length > 0 || !scored.every(({ group }) => compete(group))) return undefined;
  const column = oneHotColumn(truth, classes, status);
  if (!column) return undefined;
  const sets = scored.map(({ group, labels }) => classScoresOf(group, labels, columns, status, sign));
  const task = multiclassTask({ truth: { ...column, name, classes }, sets, predicted: [], classes, selection, sign });
  return { task, notes: sets.flatMap(({ note }) => note ?? []) };
}
