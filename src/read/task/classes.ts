import { problem, Refusal, type Problem } from '../../shared/problem';
import { plural, quote, quoteList } from '../../shared/text';
import { compareLabels, labelOf } from '../cells/label';
import type { Field } from '../field';
import type { Group } from '../infer/groups';
import { CHOOSE_SCORE } from '../infer/guess';
import type { ClassColumns } from '../infer/plan';
import { notClassification } from '../infer/truth';
import { binaryTask, isConfidence } from './binary';
import { listedClasses } from './class-list';
import type { ClassData } from './class-data';
import { classScoresOf, type ClassScores } from './class-scores';
import { checkClassCount, present, readLabels, skipUnlabelled, type LabelColumn } from './labels';
import { matchColumns } from './match';
import { multiclassTask } from './multiclass';
import { looksLikeRegression, tooManyClasses } from './not-classes';
import { classNamedBy, givenClass } from './positive';
import type { Context, Task } from './task';

/** The task of a file with one class a row: binary or multiclass, by how many classes turn up. */
export async function classTask(plan: ClassColumns, context: Context): Promise<{ task: Task; problems: Problem[] }> {
  const { data, problems } = await readClasses(plan, context);
  const made = data.classes.length <= 2 ? twoClassesTask(data, context) : await severalClassesTask(data, context);
  return { task: made.task, problems: [...problems, ...made.problems] };
}

function twoClassesTask(data: ClassData, { choices }: Context): { task: Task; problems: Problem[] } {
  const { task, problems } = binaryTask(data, choices.positive);
  const isSigned = ({ levels, classes }: LabelColumn) => {
    const labels = levels.map(labelOf);
    return labels.includes('-1') && !labels.includes('0') && classes[labels.indexOf('1')] === task.positive;
  };
  const signed = new Set(data.predicted.filter(isSigned).map(({ name }) => name));
  const models = task.models.map((model) => (signed.has(model.name) ? { ...model, isSigned: true } : model));
  return { task: { ...task, models }, problems };
}

/** With several classes, a lone score is of use only for the class that it is the score of. */
async function severalClassesTask(data: ClassData, context: Context): Promise<{ task: Task; problems: Problem[] }> {
  const { plan, classes, sets, reference } = data;
  const confidences = plan.scores.filter((group) => isConfidence(data, group));
  const problems = confidences.map(confidenceNote);
  const usable = plan.scores.filter((group) => !confidences.includes(group));
  const predicted = data.predicted.length === 0 && confidences.length > 0 && reference ? [reference] : data.predicted;
  const hasOnlyLoneScores = sets.size + predicted.length === 0;

  const given = context.choices.positive;
  const named = hasOnlyLoneScores ? classNamedBy(usable, classes) : undefined;
  const positive = given === undefined ? named : givenClass(given, data.allClasses);
  if (positive !== undefined) {
    const isOfOtherClass = (group: Group) => (classNamedBy([group], classes) ?? positive) !== positive;
    const scores = usable.length === 1 ? usable : usable.filter((group) => !isOfOtherClass(group));
    if (scores.length + predicted.length === 0) throw noScoreFor(positive);
    const made = binaryTask({ ...data, plan: { ...plan, scores }, predicted, reference: undefined }, positive);
    return { task: made.task, problems: [...problems, ...made.problems] };
  }

  if (hasOnlyLoneScores) throw await tooManyClasses(data, context);
  if (sets.size === 0 && looksLikeRegression(data, predicted[0])) throw notClassification(plan.truth);
  const unused = usable.filter((group) => !sets.has(group));
  if (unused.length > 0) problems.push(unusedScores(unused, classes));
  return { task: multiclassTask({ ...data, predicted, sets: [...sets.values()] }), problems };
}

function confidenceNote({ name }: Group): Problem {
  const message = `${quote(name)} is the confidence of the predicted class alone, so the predicted labels are evaluated.`;
  return problem('confidence-score', message);
}

function unusedScores(scores: readonly Group[], classes: readonly string[]): Problem {
  const names = quoteList(scores.map(({ name }) => name));
  const message = `${names} cannot score ${plural(classes.length, 'class', 'classes')} and is not evaluated; choose the class that it is the score of.`;
  return problem('guessed-columns', message, { fix: { kind: 'choose', what: 'positive' } });
}

function noScoreFor(label: string): Refusal {
  const message = `Every score is named for another class than ${quote(label)}; choose its score, or another class.`;
  return new Refusal('no-predictions', message, CHOOSE_SCORE);
}

async function readClasses(plan: ClassColumns, context: Context): Promise<{ data: ClassData; problems: Problem[] }> {
  const { columns, selection, choices } = context;
  const named = (field: Field) => ({ name: field.name, ...columns.texts(field) });
  const groups = plan.scores.filter(({ fields }) => fields.length > 1);
  const labelFields = plan.predicted.length > 0 || !plan.reference ? plan.predicted : [plan.reference];
  const labels = readLabels(
    named(plan.truth),
    labelFields.map(named),
    groups.flatMap(({ keys }) => keys),
    selection,
  );
  const predicted = labels.predicted.slice(0, plan.predicted.length);
  const reference = labels.predicted.at(0);

  skipUnlabelled(plan.truth, labels.truth, selection);
  for (const field of plan.scores.flatMap(({ fields }) => fields)) selection.skipNaN(field, columns.numbers(field));
  predicted.forEach((column, index) => skipUnlabelled(plan.predicted[index], column, selection));
  const sign = choices.lowerIsPositive ? -1 : 1;
  const classesOf = (column: LabelColumn) => present(column.classes, selection.tally(column));
  const partial = { plan, columns, selection, sign, truth: labels.truth, predicted, reference } as const;
  // A confidence means nothing without the label that it is of.
  if (plan.reference && reference && predicted.length === 0) {
    const classes = classesOf(labels.truth);
    const trial = { ...partial, weights: undefined, sets: new Map(), classes, allClasses: classes };
    if (classes.length > 0 && plan.scores.some((group) => isConfidence(trial, group)))
      skipUnlabelled(plan.reference, reference, selection);
  }
  const weights = await context.settle();

  const problems = predicted.length > 0 ? labels.doubts : [];
  const inTruth = classesOf(labels.truth);
  const labelled = union(inTruth, ...predicted.map(classesOf));
  const sets = new Map<Group, ClassScores>();
  for (const group of groups) {
    const known = labelled.length <= group.fields.length ? labelled : inTruth;
    const { classes, doubt } = listedClasses(group, known, partial) ?? matchColumns(group, known);
    checkClassCount(classes.length, group.name);
    const set = classScoresOf(group, classes, columns, selection.status, sign);
    sets.set(group, set);
    problems.push(...[doubt, set.note].filter((found) => found !== undefined));
  }
  const allClasses = union(labelled, ...[...sets.values()].map(({ classes }) => classes));
  checkClassCount(allClasses.length, plan.truth.name);
  // One score makes a file binary, even if its predicted labels stray: those then count as not flagged.
  const hasLoneScore = groups.length < plan.scores.length;
  const classes = hasLoneScore && inTruth.length === 2 ? inTruth : allClasses;
  return { data: { ...partial, weights, sets, classes, allClasses }, problems };
}

function union(...lists: (readonly string[])[]): string[] {
  return [...new Set(lists.flat())].sort(compareLabels);
}
