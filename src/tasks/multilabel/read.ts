import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import type { ReadContext } from '../../dataset/plan';
import { KEPT } from '../../dataset/selection';
import { compareLabels } from '../../read/cells/label';
import { InputError, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import { labelsModel, type BinaryData, type BinaryModel } from '../binary/data';
import { binaryPredictions } from '../binary/predictions';
import { classScoresOf, improbableRows } from '../classification/class-scores';
import { CHOOSE_TRUTH } from '../classification/guess';
import { checkClassCount } from '../classification/labels';
import { matchColumns } from '../classification/match-columns';
import { missingNote, missingScoresNote, withMissingWrong } from '../classification/missing';
import { conventionalPositive, givenClass } from '../classification/positive';
import type { ScoreColumns } from '../classification/score-columns';
import { forEachStacked, stackedField, stackedScores } from '../classification/stacked';
import type { MulticlassData } from '../multiclass/data';
import { multiclassPredictions } from '../multiclass/predictions';
import { multiclassData } from '../multiclass/read';
import type { Predictions } from '../task';
import { nameOf, type MultilabelColumns } from './columns';
import type { MultilabelData } from './data';
import { oneHotColumn, placesOf, readFlags, type Flags } from './flags';
import { multilabelPredictions } from './predictions';

/** One-hot labels whose scores are logits or add up to 1 really mean one class per row, and are evaluated that way. */
export async function readMultilabel(
  columns: MultilabelColumns,
  context: ReadContext,
): Promise<{ content: Predictions; problems: Problem[] }> {
  const { sets, warnings } = await readLabelSets(withStackedModels(columns, context.stackedModels), context);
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

function withStackedModels(plan: MultilabelColumns, stacked: readonly string[] | undefined): MultilabelColumns {
  const scores = forEachStacked(stacked, plan.scores, true, stackedScores);
  const predicted = forEachStacked(stacked, plan.predicted, scores.length === 0, (own, modelOf) =>
    'list' in own ? { list: stackedField(own.list, modelOf) } : stackedScores(own, modelOf),
  );
  return { ...plan, scores, predicted };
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
  const missingIsWrong = readOptions.missing === 'wrong';
  for (const field of missingIsWrong ? [] : plan.scores.flatMap(({ fields }) => fields))
    selection.skipNaN(field, columns.numbers(field));
  await context.finishSelection();

  const name = nameOf(plan.truth);
  const classes = [
    ...new Set([truth, ...flagged.filter(({ columnSet }) => !columnSet)].flatMap((flags) => flags.labels())),
  ];
  if (!truth.columnSet) classes.sort(compareLabels);
  checkClassCount(classes.length, name);
  if (classes.length === 0)
    throw new InputError(
      'empty',
      `No row has any label, in ${quote(name)} or in the predictions; write the labels to the file.`,
      CHOOSE_TRUTH,
    );

  const warnings = missingIsWrong
    ? [
        ...plan.scores.flatMap((columnSet) => missingScoresNote(columnSet, columns, selection.status)),
        ...flagged.flatMap((flags, model) =>
          missingNote(nameOf(plan.predicted[model]), selection.status, (row) => flags.isMalformed(row)),
        ),
      ]
    : [];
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
function independentLabels(
  { classes, sign, truth, scored, predicted }: LabelSets,
  context: ReadContext,
): MultilabelData {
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
    const data = { truth: truth.rowsWith(label), positive: label, negative: undefined, models, reference: sides.at(0) };
    return context.readOptions.missing === 'wrong' ? withMissingWrong(data) : data;
  };
  const models = [
    ...scored.map(({ columnSet }) => ({ name: columnSet.name, hasScores: true })),
    ...predicted.map(({ name }) => ({ name, hasScores: false })),
  ];
  const [ofTruth, ...ofModels] = [truth, ...predicted.map(({ flags }) => flags)].flatMap(({ listing }) =>
    listing ? [classes.map(listing)] : [],
  );
  const { status } = context.selection;
  const isMissing = (row: number) => status[row] === KEPT && predicted.some(({ flags }) => flags.isMalformed(row));
  const areLists =
    scored.length === 0 &&
    ofModels.length === predicted.length &&
    !(context.readOptions.missing === 'wrong' && status.some((_, row) => isMissing(row)));
  const evaluated = status.map((state) => (state === KEPT ? POSITIVE : LEFT_OUT));
  return { classes, models, binary, lists: areLists ? { evaluated, truth: ofTruth, models: ofModels } : undefined };
}

/** The multiclass task, if each row has exactly one label and the scores are logits or add up to 1. */
function oneHotData(
  { name, classes, sign, truth, scored, predicted }: LabelSets,
  { columns, selection, readOptions }: ReadContext,
): { data: MulticlassData; notes: Problem[] } | undefined {
  const { status } = selection;
  const areExclusive = ({ fields }: ScoreColumns) => {
    const scores = fields.map((field) => columns.numbers(field));
    return fields[0].hasRole('margin') || improbableRows(scores, status) !== undefined;
  };
  if (!truth.columnSet || predicted.length > 0 || !scored.every(({ columnSet }) => areExclusive(columnSet)))
    return undefined;
  const column = oneHotColumn(truth, classes, status);
  if (!column) return undefined;
  const sets = scored.map(({ columnSet, labels }) => classScoresOf(columnSet, labels, columns, status, sign));
  const data = multiclassData({
    truth: { ...column, name, classes },
    sets,
    predicted: [],
    classes,
    selection,
    sign,
    missingIsWrong: readOptions.missing === 'wrong',
  });
  return { data, notes: sets.flatMap(({ note }) => note ?? []) };
}
