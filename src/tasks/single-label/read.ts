import type { ReadContext } from '../../dataset/plan';
import type { Field } from '../../infer/field';
import { compareLabels, labelOf } from '../../read/cells/label';
import { InputError, problem, type Problem } from '../../shared/problem';
import { plural, quote, quoteList } from '../../shared/text';
import { binaryPredictions } from '../binary/predictions';
import { binaryData, isConfidence } from '../binary/read';
import type { ClassColumns, ClassData } from '../classification/class-data';
import { classScoresOf, type ClassScores } from '../classification/class-scores';
import { CHOOSE_SCORE } from '../classification/guess';
import { checkClassCount, present, readLabels, skipUnlabelled, type LabelColumn } from '../classification/labels';
import { missingNote, missingScoresNote } from '../classification/missing';
import { classNamedBy, givenClass } from '../classification/positive';
import type { ScoreColumns } from '../classification/score-columns';
import { forEachStacked, stackedField, stackedScores } from '../classification/stacked';
import { multiclassPredictions } from '../multiclass/predictions';
import { multiclassData } from '../multiclass/read';
import type { Predictions } from '../task';
import { withoutCopiesOfTruth } from './copies';
import { invalidAnswers, mismatchedModels, unlabelledMark } from './label-checks';
import { classesOfColumns } from './score-classes';
import { looksLikeRegression, tooManyClasses } from './too-many-classes';
import { notClassification } from './truth';

interface Read {
  readonly content: Predictions;
  readonly problems: readonly Problem[];
}

/** The file is binary or multiclass, depending on how many classes its rows turn out to have. */
export async function readSingleLabel(planned: ClassColumns, context: ReadContext): Promise<Read> {
  const { score, predicted } = context.readOptions;
  const checked = score || predicted ? { plan: planned, problems: [] } : withoutCopiesOfTruth(planned, context);
  const { data, problems } = await readClasses(withStackedModels(checked.plan, context.stackedModels), context);
  const made = data.classes.length <= 2 ? twoClasses(data, context) : await severalClasses(data, context);
  const { positive } = made.content;
  const ofAnswers = [...mismatchedModels(data), ...(positive === undefined ? [] : invalidAnswers(data, positive))];
  return { ...made, problems: [...checked.problems, ...problems, ...made.problems, ...ofAnswers] };
}

function withStackedModels(plan: ClassColumns, stacked: readonly string[] | undefined): ClassColumns {
  const scores = forEachStacked(stacked, plan.scores, true, stackedScores);
  return { ...plan, scores, predicted: forEachStacked(stacked, plan.predicted, scores.length === 0, stackedField) };
}

function twoClasses(data: ClassData, { readOptions }: ReadContext): Read {
  const { data: binary, problems } = binaryData(data, readOptions.positive);
  const isSigned = ({ levels, classes }: LabelColumn) => {
    const labels = levels.map(labelOf);
    return labels.includes('-1') && !labels.includes('0') && classes[labels.indexOf('1')] === binary.positive;
  };
  const signed = new Set(data.predicted.filter(isSigned).map(({ name }) => name));
  const models = binary.models.map((model) => (signed.has(model.name) ? { ...model, isSigned: true } : model));
  return { content: binaryPredictions({ ...binary, models }), problems };
}

/** With several classes, a single score column can only be evaluated for its own class against the rest. */
async function severalClasses(data: ClassData, context: ReadContext): Promise<Read> {
  const { plan, classes, sets, reference } = data;
  const confidences = plan.scores.filter((columnSet) => isConfidence(data, columnSet));
  const mark = unlabelledMark(data, context.readOptions.where);
  const problems = [...confidences.map(confidenceNote), ...(mark ? [mark] : [])];
  const usable = plan.scores.filter((columnSet) => !confidences.includes(columnSet));
  const predicted = data.predicted.length === 0 && confidences.length > 0 && reference ? [reference] : data.predicted;
  const hasOnlyLoneScores = sets.size + predicted.length === 0;

  const given = context.readOptions.positive;
  const named = hasOnlyLoneScores ? classNamedBy(usable, classes) : undefined;
  const positive = given === undefined ? named : givenClass(given, data.allClasses);
  if (positive !== undefined) {
    const isOfOtherClass = (columnSet: ScoreColumns) => (classNamedBy([columnSet], classes) ?? positive) !== positive;
    const scores = usable.length === 1 ? usable : usable.filter((columnSet) => !isOfOtherClass(columnSet));
    if (scores.length + predicted.length === 0) throw noScoreFor(positive);
    const made = binaryData({ ...data, plan: { ...plan, scores }, predicted, reference: undefined }, positive);
    return { content: binaryPredictions(made.data), problems: [...problems, ...made.problems] };
  }

  if (hasOnlyLoneScores) throw await tooManyClasses(data, context, classes.length === 3 ? mark?.fix : undefined);
  if (sets.size === 0 && looksLikeRegression(data, predicted[0])) throw notClassification(plan.truth);
  const unused = usable.filter((columnSet) => !sets.has(columnSet));
  if (unused.length > 0) problems.push(unusedScores(unused, classes));
  return { content: multiclassPredictions(multiclassData({ ...data, predicted, sets: [...sets.values()] })), problems };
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
  plan: ClassColumns,
  context: ReadContext,
): Promise<{ data: ClassData; problems: Problem[] }> {
  const { columns, selection, readOptions } = context;
  const named = (field: Field) => ({ name: field.modelName, labelOf: field.labelOf, ...columns.texts(field) });
  const columnSets = plan.scores.filter(({ fields }) => fields.length > 1);
  const labelFields = plan.predicted.length > 0 || !plan.reference ? plan.predicted : [plan.reference];
  const labels = readLabels(
    named(plan.truth),
    labelFields.map(named),
    columnSets.flatMap(({ keys }) => keys),
    selection,
  );
  const classesOf = (column: LabelColumn) => present(column.classes, selection.tally(column));
  const missingIsWrong = readOptions.missing === 'wrong';
  const answers = missingIsWrong ? withoutInvalid(labels.predicted, classesOf(labels.truth)) : labels.predicted;
  const predicted = answers.slice(0, plan.predicted.length);
  const reference = answers.at(0);
  skipUnlabelled(plan.truth, labels.truth, selection);
  if (!missingIsWrong) {
    for (const field of plan.scores.flatMap(({ fields }) => fields)) selection.skipNaN(field, columns.numbers(field));
    predicted.forEach((column, index) => skipUnlabelled(plan.predicted[index], column, selection));
  }

  const sign = readOptions.lowerIsPositive ? -1 : 1;
  const partial = {
    plan,
    columns,
    selection,
    sign,
    missingIsWrong,
    truth: labels.truth,
    predicted,
    reference,
  } as const;
  // A confidence is meaningless without its predicted label, so rows without that label are skipped.
  if (plan.reference && reference && predicted.length === 0 && !missingIsWrong) {
    const classes = classesOf(labels.truth);
    const trial = { ...partial, weights: undefined, sets: new Map(), classes, allClasses: classes };
    if (classes.length > 0 && plan.scores.some((columnSet) => isConfidence(trial, columnSet)))
      skipUnlabelled(plan.reference, reference, selection);
  }
  const weights = await context.finishSelection();

  const problems = predicted.length > 0 ? labels.warnings : [];
  if (missingIsWrong) {
    problems.push(
      ...plan.scores.flatMap((columnSet) => missingScoresNote(columnSet, columns, selection.status)),
      ...predicted.flatMap(({ name, classes, codes }) =>
        missingNote(name, selection.status, (row) => classes[codes[row]] === undefined),
      ),
    );
  }
  const inTruth = classesOf(labels.truth);
  const labelled = union(inTruth, ...predicted.map(classesOf));
  const sets = new Map<ScoreColumns, ClassScores>();
  for (const columnSet of columnSets) {
    const own =
      predicted.find((_, index) => plan.predicted[index].model?.index === columnSet.fields[0].model?.index) ??
      reference;
    const known = labelled.length <= columnSet.fields.length ? labelled : inTruth;
    const { classes, warning } = classesOfColumns(columnSet, known, { ...partial, reference: own });
    checkClassCount(classes.length, columnSet.name);
    const set = classScoresOf(columnSet, classes, columns, selection.status, sign);
    sets.set(columnSet, set);
    problems.push(...[warning, set.note].filter((found) => found !== undefined));
  }
  const allClasses = union(labelled, ...[...sets.values()].map(({ classes }) => classes));
  checkClassCount(allClasses.length, plan.truth.name);
  // With a single score and two true classes the file is binary. Any other predicted label counts as not flagged.
  const hasLoneScore = columnSets.length < plan.scores.length;
  const classes = hasLoneScore && inTruth.length === 2 ? inTruth : allClasses;
  return { data: { ...partial, weights, sets, classes, allClasses }, problems };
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
