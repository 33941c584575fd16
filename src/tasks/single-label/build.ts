import { datasetOf, type Dataset } from '../../dataset/dataset';
import { selectExamples, type Examples } from '../../dataset/examples';
import { countsBlankAsWrong, missingNote, skipMissingScores } from '../../dataset/missing';
import { lacksAnyScore } from '../../dataset/score-rows';
import type { Field } from '../../infer/field';
import { unusedPredictions } from '../../infer/unused-predictions';
import { compareLabels } from '../../read/cells/label';
import { InputError, problem, type Problem } from '../../shared/problem';
import { plural, quote, quoteList } from '../../shared/text';
import { binaryData, isConfidence } from '../binary/build';
import { predictorOf, type BinaryData } from '../binary/data';
import { binaryPredictions } from '../binary/predictions';
import { rolesOf, type ClassColumns, type ClassData } from '../classification/class-data';
import { classScoresOf, scoreRowsIn, type ClassScores } from '../classification/class-scores';
import { CHOOSE_SCORE } from '../classification/guess';
import { checkClassCount, present, readLabels, skipUnlabelled, type LabelColumn } from '../classification/labels';
import { missingScoresNote } from '../classification/missing';
import { classNamedBy, givenClass } from '../classification/positive';
import type { ScoreColumns } from '../classification/score-columns';
import { forEachStacked, stackedField, stackedScores } from '../classification/stacked';
import { classReaderOf, classRuleNotes, keyedAsTruth, withPositiveAsTruth } from '../classification/truth-terms';
import { multiclassData } from '../multiclass/build';
import { multiclassPredictors } from '../multiclass/data';
import { multiclassPredictions } from '../multiclass/predictions';
import type { BuildInput, Built } from '../task';
import { confidenceByLabels, confidencesAmong, neededScores } from './confidences';
import { withoutCopiesOfTruth } from './copies';
import { invalidAnswers, mismatchedModels, unlabelledMark } from './label-checks';
import { outlierClass, withOutliersRead } from './outliers';
import { relabelledTexts, rowLabelsOf } from './relabel';
import { classesOfColumns } from './score-classes';
import { looksLikeRegression, tooManyClasses } from './too-many-classes';
import { notClassification } from './truth';
import { dropUnpredicted, markUnlabelled, withLabelling, type Estimator } from './unlabelled';

/** The file is binary or multiclass, depending on how many classes its rows turn out to have. */
export async function buildSingleLabel(found: ClassColumns, input: BuildInput): Promise<Built> {
  const { files, sample } = input;
  const readOptions = withPositiveAsTruth(input.readOptions, found.truth);
  const chosen = { ...found, scores: found.scores.map((columnSet) => keyedAsTruth(columnSet, found.truth)) };
  const examples = await selectExamples(files, rolesOf(chosen), readOptions, input);
  const checked =
    (readOptions.score ?? readOptions.predicted)
      ? { layout: chosen, problems: [] }
      : withoutCopiesOfTruth(chosen, examples);
  const { dataset, data, problems } = await readClasses(
    withStackedModels(checked.layout, examples.stack?.names),
    examples,
  );
  const mismatches = mismatchedModels(data, readOptions);
  const made = data.classes.length <= 2 ? twoClasses(data, examples) : await severalClasses(data, examples, input);
  return {
    dataset: { ...(await withLabelling(dataset, examples, made.estimator)), labels: rowLabelsOf(data) },
    predictions: made.predictions,
    problems: [
      ...unusedPredictions(sample, examples.roles, readOptions),
      ...classRuleNotes(examples.roles),
      ...checked.problems,
      ...problems,
      ...made.problems,
      ...mismatches,
    ],
  };
}

function withStackedModels(layout: ClassColumns, stacked: readonly string[] | undefined): ClassColumns {
  const scores = forEachStacked(stacked, layout.scores, true, stackedScores);
  return { ...layout, scores, predicted: forEachStacked(stacked, layout.predicted, scores.length === 0, stackedField) };
}

type Made = Omit<Built, 'dataset'> & { readonly estimator: Estimator };

function asBinary(data: BinaryData, problems: readonly Problem[]): Made {
  const estimator = { predictors: () => data.models.map(predictorOf), allowsGaps: true };
  return { predictions: binaryPredictions(data), problems, estimator };
}

function twoClasses(data: ClassData, { readOptions }: Examples): Made {
  const outlier = readOptions.positive === undefined ? outlierClass(data) : undefined;
  const { data: binary, problems } = binaryData(data, readOptions.positive ?? outlier?.positive);
  return asBinary(binary, [...(outlier ? [outlier.note] : []), ...problems]);
}

/** With several classes, a single score column can only be evaluated for its own class against the rest. */
async function severalClasses(
  data: ClassData,
  examples: Examples,
  input: Pick<BuildInput, 'sample' | 'job'>,
): Promise<Made> {
  const { layout, classes, sets, reference } = data;
  const confidences = confidencesAmong(data, examples.readOptions);
  const mark = unlabelledMark(data, examples.readOptions.where);
  const problems = [...confidences.map(confidenceNote), ...(mark ? [mark] : [])];
  const usable = layout.scores.filter((columnSet) => !confidences.includes(columnSet));
  const predicted = data.predicted.length === 0 && confidences.length > 0 && reference ? [reference] : data.predicted;
  const hasOnlyLoneScores = sets.size + predicted.length === 0;

  const given = examples.readOptions.positive;
  const named = hasOnlyLoneScores ? classNamedBy(usable, classes) : undefined;
  const positive = given === undefined ? named : givenClass(given, data.allClasses);
  if (positive !== undefined) {
    const isOfOtherClass = (columnSet: ScoreColumns) => (classNamedBy([columnSet], classes) ?? positive) !== positive;
    const scores = usable.length === 1 ? usable : usable.filter((columnSet) => !isOfOtherClass(columnSet));
    if (scores.length + predicted.length === 0) throw noScoreFor(positive);
    const made = binaryData({ ...data, layout: { ...layout, scores }, predicted, reference: undefined }, positive);
    return asBinary(made.data, [...problems, ...made.problems]);
  }

  if (hasOnlyLoneScores) throw await tooManyClasses(data, examples, classes.length === 3 ? mark?.fix : undefined);
  if (sets.size === 0 && looksLikeRegression(data, predicted[0])) throw notClassification(layout.truth);
  const unused = usable.filter((columnSet) => !sets.has(columnSet));
  if (unused.length > 0) problems.push(unusedScores(unused, classes));
  const confidenceOf = await confidenceByLabels(data, confidences, examples, input);
  const multiclass = multiclassData({ ...data, predicted, confidenceOf, sets: [...sets.values()] });
  const estimator = { predictors: () => multiclassPredictors(multiclass), allowsGaps: false };
  return { predictions: multiclassPredictions(multiclass), problems, estimator };
}

function confidenceNote({ name }: ScoreColumns): Problem {
  const message = `${quote(name)} is the confidence of the predicted class alone, so the predicted labels are evaluated.`;
  return problem('confidence-score', message);
}

function unusedScores(scores: readonly ScoreColumns[], classes: readonly string[]): Problem {
  const names = quoteList(scores.map(({ name }) => name));
  const message = `${names} cannot score ${plural(classes.length, 'class', 'classes')} and is not evaluated; choose the class that it is the score of.`;
  return problem('guessed-columns', message, { fix: { kind: 'choose', what: 'positive' } });
}

function noScoreFor(label: string): InputError {
  const message = `Every score is named for another class than ${quote(label)}; choose its score, or another class.`;
  return new InputError('no-predictions', message, CHOOSE_SCORE);
}

async function readClasses(
  layout: ClassColumns,
  examples: Examples,
): Promise<{ dataset: Dataset; data: ClassData; problems: Problem[] }> {
  const { tables: columns, selection, readOptions } = examples;
  const named = (field: Field) => {
    const [{ codes, levels }, classOf] = [columns.texts(field), classReaderOf(field, layout.truth)];
    return { name: field.modelName, labelOf: field.labelOf, codes, levels: classOf ? levels.map(classOf) : levels };
  };
  const columnSets = layout.scores.filter(({ fields }) => fields.length > 1);
  const labelFields = layout.predicted.length > 0 || !layout.reference ? layout.predicted : [layout.reference];
  const read = readLabels(
    relabelledTexts(named(layout.truth), examples.relabelled.at(0)),
    labelFields.map(named),
    columnSets.flatMap(({ keys }) => keys),
    examples,
  );
  const classesOf = (column: LabelColumn) => present(column.classes, selection.tally(column));
  const hasUnlabelled = markUnlabelled(read.truth, examples);
  skipUnlabelled(layout.truth, read.truth, selection);
  const sign = readOptions.lowerIsPositive ? -1 : 1;
  const asRead = {
    truth: read.truth,
    predicted: read.predicted.slice(0, layout.predicted.length),
    reference: read.predicted.at(0),
  };
  const scores = neededScores(
    { layout, columns, selection, sign, missingIsWrong: false, weights: undefined, sets: new Map(), ...asRead },
    readOptions,
  );
  const scoreRows = new Map(columnSets.map((columnSet) => [columnSet, scoreRowsIn(columnSet, columns, sign)]));
  const complete = new Set([...scoreRows].flatMap(([columnSet, rows]) => (lacksAnyScore(rows) ? [] : columnSet)));
  skipMissingScores(
    examples,
    scores.flatMap((columnSet) => (complete.has(columnSet) ? [] : columnSet.fields)),
  );
  const labels = { truth: read.truth, ...withOutliersRead(read.truth, read.predicted, examples) };
  // With several classes, an answer that is never true may be a real class, and is wrong either way.
  const isStrict =
    readOptions.missing === 'wrong' ||
    (!readOptions.missing && classesOf(labels.truth).length === 2 && columnSets.length === 0);
  const answers = isStrict ? withoutInvalid(labels.predicted, classesOf(labels.truth)) : labels.predicted;
  const predicted = answers.slice(0, layout.predicted.length);
  const reference = answers.at(0);
  if (hasUnlabelled)
    dropUnpredicted(
      layout.truth,
      scores.flatMap(({ fields }) => fields),
      answers,
      examples,
    );
  if (!countsBlankAsWrong(readOptions))
    predicted.forEach((column, index) => skipUnlabelled(layout.predicted[index], column, selection));
  const hasBlanks = (column: LabelColumn) =>
    selection.tally(column).some((rows, level) => rows > 0 && column.classes[level] === undefined);
  const missingIsWrong =
    readOptions.missing === 'wrong' || (countsBlankAsWrong(readOptions) && answers.some(hasBlanks));

  const partial = {
    layout,
    columns,
    selection,
    sign,
    missingIsWrong,
    truth: labels.truth,
    predicted,
    reference,
  } as const;
  // A confidence is meaningless without its predicted label, so rows without that label are skipped.
  if (layout.reference && reference && predicted.length === 0 && !missingIsWrong) {
    const classes = classesOf(labels.truth);
    const trial = { ...partial, weights: undefined, sets: new Map(), classes, allClasses: classes };
    if (classes.length > 0 && layout.scores.some((columnSet) => isConfidence(trial, columnSet)))
      skipUnlabelled(layout.reference, reference, selection);
  }
  const dataset = await datasetOf(examples);

  const problems = predicted.length > 0 ? [...read.warnings, ...labels.notes] : [];
  if (readOptions.missing !== 'wrong' && (isStrict || layout.scores.length > 0 || readOptions.positive !== undefined))
    problems.push(...invalidAnswers(labels.truth, labels.predicted.slice(0, predicted.length), examples));
  if (missingIsWrong) {
    problems.push(
      ...scores.flatMap((columnSet) => missingScoresNote(columnSet, columns, selection.status)),
      ...predicted.flatMap(({ name, classes, codes }) =>
        missingNote(name, selection.status, (row) => classes[codes[row]] === undefined),
      ),
    );
  }
  const inTruth = classesOf(labels.truth);
  const labelled = union(inTruth, ...predicted.map(classesOf));
  const sets = new Map<ScoreColumns, ClassScores>();
  for (const [columnSet, rows] of scoreRows) {
    const ofSameModel =
      predicted.find((_, index) => layout.predicted[index].model?.index === columnSet.fields[0].model?.index) ??
      reference;
    const known = labelled.length <= columnSet.fields.length ? labelled : inTruth;
    const { classes, warning } = classesOfColumns(
      columnSet,
      known,
      { ...partial, reference: ofSameModel },
      readOptions,
    );
    checkClassCount(classes.length, columnSet.name);
    const set = classScoresOf(columnSet, classes, rows, selection.status);
    sets.set(columnSet, set);
    problems.push(...[warning, set.note].filter((found) => found !== undefined));
  }
  const allClasses = union(labelled, ...[...sets.values()].map(({ classes }) => classes));
  checkClassCount(allClasses.length, layout.truth.name);
  // With a single score and two true classes the file is binary. Any other predicted label counts as not flagged.
  const hasLoneScore = columnSets.length < layout.scores.length;
  const classes = hasLoneScore && inTruth.length === 2 ? inTruth : allClasses;
  return { dataset, data: { ...partial, weights: dataset.weighting?.values, sets, classes, allClasses }, problems };
}

/** An answer that is no class of the truth is invalid. A truth with one class does not show what the other is. */
function withoutInvalid(predicted: readonly LabelColumn[], known: readonly string[]): readonly LabelColumn[] {
  if (known.length < 2) return predicted;
  const isKnown = new Set<string | undefined>(known);
  return predicted.map((column) => ({
    ...column,
    classes: column.classes.map((label) => (isKnown.has(label) ? label : undefined)),
  }));
}

function union(...lists: (readonly string[])[]): string[] {
  return [...new Set(lists.flat())].sort(compareLabels);
}
