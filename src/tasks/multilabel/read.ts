import { compareLabels } from '../../read/cells/label';
import type { ReadContext } from '../../read/plan';
import type { Problem } from '../../shared/problem';
import { labelsModel, type BinaryData, type BinaryModel } from '../binary/data';
import { binaryPredictions } from '../binary/predictions';
import { areProbabilities, classScoresOf } from '../classification/class-scores';
import { checkClassCount } from '../classification/labels';
import { matchColumns } from '../classification/match-columns';
import { conventionalPositive, givenClass } from '../classification/positive';
import type { ScoreColumns } from '../classification/score-columns';
import type { MulticlassData } from '../multiclass/data';
import { multiclassPredictions } from '../multiclass/predictions';
import { multiclassData } from '../multiclass/read';
import type { PerClassData } from '../per-class/evaluation';
import type { Predictions } from '../task';
import { nameOf, type MultilabelColumns } from './columns';
import { oneHotColumn, placesOf, readFlags, type Flags } from './flags';
import { multilabelPredictions } from './predictions';

/** One-hot labels whose scores are logits or add up to 1 really mean one class per row, and are evaluated that way. */
export async function readMultilabel(
  columns: MultilabelColumns,
  context: ReadContext,
): Promise<{ content: Predictions; problems: Problem[] }> {
  const { sets, warnings } = await readLabelSets(columns, context);
  const oneHot = oneHotData(sets, context);
  const data = oneHot?.data ?? independentLabels(sets, context);
  const problems = [...warnings, ...(oneHot?.notes ?? [])];

  const { classes } = data;
  const isBinary = oneHot !== undefined && classes.length === 2;
  const positive = context.readOptions.positive ?? (isBinary ? conventionalPositive(classes) : undefined);
  if (positive === undefined)
    return { content: oneHot ? multiclassPredictions(oneHot.data) : multilabelPredictions(data), problems };
  const index = classes.indexOf(givenClass(positive, classes));
  const negative = isBinary ? classes[1 - index] : undefined;
  return { content: binaryPredictions({ ...data.binary(index), negative }), problems };
}

/** Each model's `labels` holds the label of each of its columns, spelled as in the truth. */
interface LabelSets {
  readonly name: string;
  readonly classes: readonly string[];
  readonly sign: 1 | -1;
  readonly truth: Flags;
  readonly scored: readonly { readonly columnSet: ScoreColumns; readonly labels: readonly string[] }[];
  readonly predicted: readonly { readonly name: string; readonly flags: Flags; readonly labels?: readonly string[] }[];
}

async function readLabelSets(
  plan: MultilabelColumns,
  context: ReadContext,
): Promise<{ sets: LabelSets; warnings: Problem[] }> {
  const { columns, selection, readOptions } = context;
  const [truth, ...flagged] = readFlags([plan.truth, ...plan.predicted], context);
  for (const field of plan.scores.flatMap(({ fields }) => fields)) selection.skipNaN(field, columns.numbers(field));
  await context.finishSelection();

  const name = nameOf(plan.truth);
  const classes = [
    ...new Set([truth, ...flagged.filter(({ columnSet }) => !columnSet)].flatMap((flags) => flags.labels())),
  ];
  if (!truth.columnSet) classes.sort(compareLabels);
  checkClassCount(classes.length, name);

  const warnings: Problem[] = [];
  const match = (columnSet: ScoreColumns) => {
    const matched = matchColumns(columnSet, classes);
    if (matched.warning) warnings.push(matched.warning);
    return matched.classes;
  };
  const scored = plan.scores.map((columnSet) => ({ columnSet, labels: match(columnSet) }));
  const predicted = flagged.map((flags, model) => ({
    name: nameOf(plan.predicted[model]),
    flags,
    labels: flags.columnSet && match(flags.columnSet),
  }));
  return { sets: { name, classes, sign: readOptions.lowerIsPositive ? -1 : 1, truth, scored, predicted }, warnings };
}

/** Each label is a binary task of its own. */
function independentLabels({ classes, sign, truth, scored, predicted }: LabelSets, context: ReadContext): PerClassData {
  const [scorePlaces, flagPlaces] = [scored, predicted].map((models) =>
    models.map(({ labels }) => labels && placesOf(labels)),
  );
  const scoreOf = ({ name, fields }: ScoreColumns, place: number | undefined): BinaryModel => {
    // A model with no column for a label never predicts it.
    if (place === undefined) return labelsModel(name, new Uint8Array(context.selection.status.length));
    const field = fields[place];
    const scores = { values: context.columns.numbers(field), sign, type: field.place.type };
    return { name, kind: field.hasRole('margin') ? 'margin' : 'score', scores };
  };
  const binary = (index: number): BinaryData => {
    const label = classes[index];
    const sides = predicted.map(({ flags }, model) => flags.rowsWith(label, flagPlaces[model]));
    const models = [
      ...scored.map(({ columnSet }, model) => scoreOf(columnSet, scorePlaces[model]?.get(label))),
      ...predicted.map(({ name }, model) => labelsModel(name, sides[model])),
    ];
    return {
      truth: truth.rowsWith(label),
      positive: label,
      negative: undefined,
      models,
      reference: sides.at(0),
    };
  };
  const models = [
    ...scored.map(({ columnSet }) => ({ name: columnSet.name, hasScores: true })),
    ...predicted.map(({ name }) => ({ name, hasScores: false })),
  ];
  return { classes, models, binary };
}

/** The multiclass task, if each row has exactly one label and the scores are logits or add up to 1. */
function oneHotData(
  { name, classes, sign, truth, scored, predicted }: LabelSets,
  { columns, selection }: ReadContext,
): { data: MulticlassData; notes: Problem[] } | undefined {
  const { status } = selection;
  const areExclusive = ({ fields }: ScoreColumns) => {
    const scores = fields.map((field) => columns.numbers(field));
    return fields[0].hasRole('margin') || areProbabilities(scores, status);
  };
  if (!truth.columnSet || predicted.length > 0 || !scored.every(({ columnSet }) => areExclusive(columnSet)))
    return undefined;
  const column = oneHotColumn(truth, classes, status);
  if (!column) return undefined;
  const sets = scored.map(({ columnSet, labels }) => classScoresOf(columnSet, labels, columns, status, sign));
  const data = multiclassData({ truth: { ...column, name, classes }, sets, predicted: [], classes, selection, sign });
  return { data, notes: sets.flatMap(({ note }) => note ?? []) };
}
