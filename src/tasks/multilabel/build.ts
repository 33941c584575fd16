import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import { datasetOf, type Dataset } from '../../dataset/dataset';
import { selectExamples, type Examples } from '../../dataset/examples';
import { missingNote, skipMissingScores } from '../../dataset/missing';
import type { RowLabels } from '../../dataset/overlay';
import { probabilitySums } from '../../dataset/score-rows';
import { KEPT } from '../../dataset/selection';
import { unusedPredictions } from '../../infer/unused-predictions';
import { compareLabels } from '../../read/cells/label';
import { InputError, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import { labelsModel, type BinaryData, type BinaryModel } from '../binary/data';
import { binaryPredictions } from '../binary/predictions';
import { areClassesSettled, classMapper } from '../classification/agreement';
import { classScoresOf, scoreRowsIn, type ClassScores } from '../classification/class-scores';
import { CHOOSE_TRUTH } from '../classification/guess';
import { checkClassCount } from '../classification/labels';
import { matchColumns } from '../classification/match-columns';
import { missingScoresNote, withMissingWrong } from '../classification/missing';
import { conventionalPositive, givenClass } from '../classification/positive';
import type { ScoreColumns } from '../classification/score-columns';
import { forEachStacked, stackedField, stackedScores } from '../classification/stacked';
import { classRuleNotes, keyedAsTruth, withPositiveAsTruth } from '../classification/truth-terms';
import { multiclassData } from '../multiclass/build';
import type { MulticlassData } from '../multiclass/data';
import { multiclassPredictions } from '../multiclass/predictions';
import type { BuildInput, Built } from '../task';
import { fieldsIn, multilabelRoles, nameOf, type MultilabelColumns } from './columns';
import type { MultilabelData } from './data';
import { oneHotColumn, placesOf, readFlags, type Flags } from './flags';
import { multilabelPredictions } from './predictions';
import { relabelledFlags } from './relabel';

/** One-hot labels whose scores are logits or add up to 1 really mean one class per row, and are evaluated that way. */
export async function buildMultilabel(found: MultilabelColumns, input: BuildInput): Promise<Built> {
  const { files, sample, readOptions: given } = input;
  const [truth] = fieldsIn(found.truth);
  const isList = 'list' in found.truth;
  const readOptions = isList ? withPositiveAsTruth(given, truth) : given;
  const columns = isList
    ? { ...found, scores: found.scores.map((columnSet) => keyedAsTruth(columnSet, truth)) }
    : found;
  const examples = await selectExamples(files, multilabelRoles(columns), readOptions, input);
  const { sets, warnings, ...read } = await readLabelSets(withStackedModels(columns, examples.stack?.names), examples);
  const oneHot = oneHotData(sets, examples);
  const data = oneHot?.data ?? independentLabels(sets, examples);
  const problems = [
    ...unusedPredictions(sample, examples.roles, readOptions),
    ...classRuleNotes(examples.roles),
    ...warnings,
    ...(oneHot?.notes ?? []),
  ];

  const { classes } = data;
  const at = (row: number) => (oneHot ? (sets.truth.labelsAt(row).at(0) ?? '') : sets.truth.labelsAt(row));
  const labels: RowLabels = {
    holds: oneHot ? 'class' : 'labels',
    columns: [{ name: sets.name, at }],
    choices: classes,
  };
  const dataset = { ...read.dataset, labels };
  const isBinary = oneHot !== undefined && classes.length === 2;
  const positive = readOptions.positive ?? (isBinary ? conventionalPositive(classes) : undefined);
  if (positive === undefined)
    return {
      dataset,
      predictions: oneHot ? multiclassPredictions(oneHot.data) : multilabelPredictions(data),
      problems,
    };
  const index = classes.indexOf(givenClass(positive, classes));
  const negative = isBinary ? classes[1 - index] : undefined;
  return { dataset, predictions: binaryPredictions({ ...data.binary(index), negative }), problems };
}

function withStackedModels(layout: MultilabelColumns, stacked: readonly string[] | undefined): MultilabelColumns {
  const scores = forEachStacked(stacked, layout.scores, true, stackedScores);
  const predicted = forEachStacked(stacked, layout.predicted, scores.length === 0, (labelColumns, modelOf) =>
    'list' in labelColumns ? { list: stackedField(labelColumns.list, modelOf) } : stackedScores(labelColumns, modelOf),
  );
  return { ...layout, scores, predicted };
}

/** Each model's `labels` holds the label of each of its columns, spelled as in the truth. */
interface LabelSets {
  readonly name: string;
  readonly classes: readonly string[];
  readonly sign: 1 | -1;
  /** Whether some predictions are missing, and count as errors. */
  readonly missingIsWrong: boolean;
  readonly truth: Flags;
  readonly scored: readonly { readonly columnSet: ScoreColumns; readonly labels: readonly string[] }[];
  readonly predicted: readonly { readonly name: string; readonly flags: Flags; readonly labels?: readonly string[] }[];
}

async function readLabelSets(
  layout: MultilabelColumns,
  examples: Examples,
): Promise<{ dataset: Dataset; sets: LabelSets; warnings: Problem[] }> {
  const { tables: columns, selection, readOptions } = examples;
  const [asWritten, ...flagged] = readFlags([layout.truth, ...layout.predicted], examples);
  const truth = relabelledFlags(asWritten, examples);
  skipMissingScores(
    examples,
    layout.scores.flatMap(({ fields }) => fields),
  );
  const dataset = await datasetOf(examples);

  const name = nameOf(layout.truth);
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

  const warnings = [
    ...(readOptions.missing === 'wrong' ? layout.scores : []).flatMap((columnSet) =>
      missingScoresNote(columnSet, columns, selection.status),
    ),
    ...flagged.flatMap((flags, model) =>
      missingNote(nameOf(layout.predicted[model]), selection.status, (row) => flags.isMalformed(row)),
    ),
  ];
  const missingIsWrong = warnings.length > 0;
  const match = (columnSet: ScoreColumns) => {
    const matched = matchColumns(columnSet, classes);
    if (matched.warning && !areClassesSettled(readOptions)) warnings.push(matched.warning);
    const mapped = classMapper(readOptions.map, classes);
    return matched.classes.map((label, column) => mapped(columnSet.keys[column]) ?? label);
  };
  const scored = layout.scores.map((columnSet) => ({ columnSet, labels: match(columnSet) }));
  const predicted = flagged.map((flags, model) => ({
    name: nameOf(layout.predicted[model]),
    flags,
    labels: flags.columnSet && match(flags.columnSet),
  }));
  return {
    dataset,
    sets: { name, classes, sign: readOptions.lowerIsPositive ? -1 : 1, truth, scored, predicted, missingIsWrong },
    warnings,
  };
}

/** Each label is a binary task of its own. */
function independentLabels(
  { classes, sign, truth, scored, predicted, missingIsWrong }: LabelSets,
  examples: Examples,
): MultilabelData {
  const [scorePlaces, flagPlaces] = [scored, predicted].map((models) =>
    models.map(({ labels }) => labels && placesOf(labels)),
  );
  const scoreOf = ({ name, fields }: ScoreColumns, place: number | undefined): BinaryModel => {
    // A model with no column for a label never predicts it.
    if (place === undefined) return labelsModel(name, new Uint8Array(examples.selection.status.length));
    const field = fields[place];
    const scores = { values: examples.tables.numbers(field), sign, type: field.place.type };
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
    return missingIsWrong ? withMissingWrong(data) : data;
  };
  const models = [
    ...scored.map(({ columnSet }) => ({ name: columnSet.name, hasScores: true })),
    ...predicted.map(({ name }) => ({ name, hasScores: false })),
  ];
  const [ofTruth, ...ofModels] = [truth, ...predicted.map(({ flags }) => flags)].flatMap(({ listing }) =>
    listing ? [classes.map(listing)] : [],
  );
  const { status } = examples.selection;
  const areLists = scored.length === 0 && ofModels.length === predicted.length && !missingIsWrong;
  const evaluated = status.map((state) => (state === KEPT ? POSITIVE : LEFT_OUT));
  return { classes, models, binary, lists: areLists ? { evaluated, truth: ofTruth, models: ofModels } : undefined };
}

/** The multiclass task, if each row has exactly one label and the scores are logits or add up to 1. */
function oneHotData(
  { name, classes, sign, truth, scored, predicted, missingIsWrong }: LabelSets,
  { tables: columns, selection }: Examples,
): { data: MulticlassData; notes: Problem[] } | undefined {
  const { status } = selection;
  if (!truth.columnSet || predicted.length > 0) return undefined;
  const column = oneHotColumn(truth, classes, status);
  if (!column) return undefined;
  const sets: ClassScores[] = [];
  for (const { columnSet, labels } of scored) {
    const rows = scoreRowsIn(columnSet, columns, sign);
    if (!columnSet.fields[0].hasRole('margin') && !probabilitySums(rows, status)) return undefined;
    sets.push(classScoresOf(columnSet, labels, rows, status));
  }
  const data = multiclassData({
    truth: { ...column, name, classes },
    sets,
    predicted: [],
    classes,
    selection,
    sign,
    missingIsWrong,
  });
  return { data, notes: sets.flatMap(({ note }) => note ?? []) };
}
