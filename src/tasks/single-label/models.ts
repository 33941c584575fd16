import { labelFinder } from '../../infer/affixes';
import { weightOf, type Evidence } from '../../infer/evidence';
import type { Field } from '../../infer/field';
import {
  holdsLabels,
  isByRank,
  isNamedAlgorithm,
  isNamedTruth,
  isPlainLabel,
  isSideOutput,
  predictionNameEvidence,
} from '../../infer/kinds';
import { sameName } from '../../infer/names';
import { isHighestOf, mapOneToOne, reproduces, shareLevels, sidesOf } from '../../infer/relations';
import { isChance, rankingSkill } from '../../infer/skill';
import { polarityOf, roleOf, wordsOf, type Role } from '../../infer/vocabulary';
import { findClassScores, singleScoreColumn, type ScoreColumns } from '../classification/score-columns';
import { answersBeside, loneProbabilities, unnamedModels, type ModelCandidate } from './unnamed-models';

/** The ways to find models among the fields that have no other role. `hasLabelsFile` means the truth is in a second file. */
export function modelCandidates(free: readonly Field[], truth: Field, hasLabelsFile: boolean): ModelCandidate[] {
  const sets = findClassScores(free, truth.levels);
  const inSet = new Set(sets.flatMap(({ fields }) => fields));
  const rest = free.filter((field) => !inSet.has(field));
  const unnamed = rest.filter((field) => !isNamedScore(field, truth));
  const predictedWith = (scores: readonly ScoreColumns[]) => findPredicted(unnamed, truth, scores, hasLabelsFile);
  const named = withoutFeatures(
    rest.filter((field) => isNamedScore(field, truth)),
    predictedWith([]).at(0),
  );
  const evidenceFor = ({ fields: [field, ...others] }: ScoreColumns): Evidence[] =>
    others.length > 0 || (field.stem !== '' && [truth.stem, ...truth.levels].includes(field.stem))
      ? ['whole-prediction-name']
      : predictionNameEvidence(field);
  const listed = inListedOrder([...sets, ...named.map(singleScoreColumn)], free);
  const scores = surestFirst(listed, ({ fields }) => fields[0], evidenceFor);
  if (scores.length === 0) return unnamedModels(unnamed, truth, predictedWith, hasLabelsFile);

  const [predicted, evidence] = [predictedWith(scores), evidenceFor(scores[0])];
  const all = { scores, predicted, evidence, warnings: [] };
  const answers = predicted.length === 0 && scores.length === 1 ? answersBeside(scores[0], unnamed, truth) : [];
  if (answers.length > 0) return answers.map((answer) => ({ ...all, ...answer }));
  if (hasLabelsFile || evidence.includes('whole-prediction-name')) return [all];
  // Every score may be a feature, as `risk_score` may. The model is then the predicted labels, or has no telling name.
  if (predicted.some((labels) => scores.some(({ fields }) => reproduces(fields[0], labels)))) return [all];
  const onlyLabels = predicted.length > 0 ? [{ ...all, scores: [], evidence: [] }] : [];
  return [all, ...onlyLabels, ...loneProbabilities(unnamed, truth)];
}

/** Of the columns that are named as scores, those that are models, the surest first. It needs no truth. */
export function likeliestScores(named: readonly Field[]): Field[] {
  return surestFirst(withoutFeatures(named, undefined), (field) => field, predictionNameEvidence);
}

/** The columns of predicted labels. */
export function findPredicted(
  fields: readonly Field[],
  truth: Field,
  scores: readonly ScoreColumns[],
  hasLabelsFile: boolean,
): Field[] {
  const found = fields
    .filter(
      (field) =>
        holdsLabels(field) &&
        !isDisqualified(field, truth, ['unrelated']) &&
        (!isByRank(field) || isFirstChoice(field)),
    )
    .filter((field) =>
      isNamedPredicted(field, truth, hasLabelsFile) ? usesLabelsOf(truth, field) : followsScores(field, truth, scores),
    );
  // Two columns that hold the predicted class as a number and as a name are one model.
  const hasEquivalentInTruthLabels = (field: Field) =>
    found.some((other) => shareLevels(other, truth) && mapOneToOne(other, field));
  const distinct = found.filter((field) => shareLevels(field, truth) || !hasEquivalentInTruthLabels(field));
  return surestFirst(distinct, (field) => field, predictionNameEvidence);
}

/** `pred_top1`, unlike `pred_top2`, is the predicted label. */
function isFirstChoice(field: Field): boolean {
  return field.hasRole('predicted') && /\D1(\D|$)/.test(field.name);
}

function isNamedPredicted(field: Field, truth: Field, hasLabelsFile: boolean): boolean {
  if (field.hasRole('predicted')) return true;
  if (hasLabelsFile) return sameName(field, truth) || isPlainLabel(field);
  // A plain `label` is a prediction if the truth is named like `true_label`, or is a chosen column with the same
  // classes. The exception is a `label` that is only the truth in another spelling.
  if (!isPlainLabel(field)) return false;
  const [isShared, isEquivalent] = [shareLevels(field, truth), mapOneToOne(field, truth)];
  return isNamedTruth(truth) ? isShared || !isEquivalent : isShared && !isEquivalent;
}

const MAX_SCORES_TRIED = 40;

/** Whether some model's scores reproduce these labels exactly. If so they are predictions, whatever their name. */
function followsScores(field: Field, truth: Field, scores: readonly ScoreColumns[]): boolean {
  if (isNamedTruth(field) || !field.levels.every((level) => truth.levels.includes(level))) return false;
  return scores
    .slice(0, MAX_SCORES_TRIED)
    .some(({ fields }) => (fields.length > 2 ? isHighestOf(fields, field) : reproduces(fields[0], field)));
}

function isNamedScore(field: Field, truth: Field): boolean {
  if (field.kind !== 'number' || isByRank(field) || isDisqualified(field, truth)) return false;
  if (field.hasRole('setting') && (field.isContinuous || field.hasRole('score'))) return false;
  // The probability of the true class depends on the truth, so it is not a prediction.
  if (field.hasRole('truth') && !labelFinder(truth.levels)(field.name)) return false;
  if (field.hasRole('score', 'margin') || isNamedAlgorithm(field)) return true;
  if (!field.hasRole('predicted') || (isSideOutput(field) && !field.isProbability)) return false;
  return field.isContinuous || (truth.levels.length <= 2 && field.levels.length > 3);
}

/** A word such as `error` disqualifies a column, unless it is the name of the truth or of one of its classes. */
function isDisqualified(field: Field, truth: Field, roles: readonly Role[] = ['unrelated', 'id']): boolean {
  if (!field.hasRole(...roles)) return false;
  const ofTruth = [truth.subject, ...(truth.levels.length <= 2 ? truth.levels : [])].flatMap(wordsOf);
  return field.words.some((word) => roles.some((role) => role === roleOf(word)) && !ofTruth.includes(word));
}

/** `credit_score` is a feature if another column is clearly the output, or if the predicted labels have nothing to do with it. */
function withoutFeatures(scores: readonly Field[], predicted: Field | undefined): readonly Field[] {
  const outputs = scores.filter((field) => !couldBeFeature(field));
  if (outputs.some(isPlainlyOutput)) return outputs;
  const isUnrelated = (field: Field) =>
    predicted?.levels.length === 2 && isChance(rankingSkill(field.numbers, sidesOf(predicted)));
  return scores.filter((field) => outputs.includes(field) || !isUnrelated(field));
}

/** Whether it is not a probability and is named like a feature (`credit_score`) or a derived value (`score_rank`). */
function couldBeFeature(field: Field): boolean {
  const { isProbability, stem, words } = field;
  if (isProbability) return false;
  return words.at(-1) === 'rank' || (stem !== '' && words.includes('score') && !field.hasRole('predicted', 'margin'));
}

function isPlainlyOutput(field: Field): boolean {
  return field.stem === '' || (field.isProbability && !field.words.includes('score'));
}

/**
 * Keeps the order, but puts last the models whose names leave doubt. `gru_score` is named in the same way as `bert_score`,
 * so it is a model too. Beside `y_score` it may be a feature.
 */
function surestFirst<T>(
  models: readonly T[],
  fieldOf: (model: T) => Field,
  evidenceFor: (model: T) => Evidence[],
): T[] {
  const weights = models.map((model) => weightOf(evidenceFor(model)));
  const surest = weights.indexOf(Math.max(...weights));
  const patternOf = (model: T) =>
    (fieldOf(model).stem === '' ? 'plain ' : '') + fieldOf(model).words.filter(roleOf).join();
  const doubtful = models.filter(
    (model, index) => weights[index] < weights[surest] && patternOf(model) !== patternOf(models[surest]),
  );
  return [...models.filter((model) => !doubtful.includes(model)), ...doubtful];
}

/** The file's order, but with raw outputs last. */
function inListedOrder(scores: readonly ScoreColumns[], fields: readonly Field[]): ScoreColumns[] {
  const places = new Map(fields.map((field, index) => [field, index]));
  const placeOf = (columnSet: ScoreColumns) =>
    (places.get(columnSet.fields[0]) ?? 0) + (isRawOutput(columnSet) ? fields.length : 0);
  return scores.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Spark writes its margins before its probabilities, but users want the probabilities first. */
function isRawOutput({ fields }: ScoreColumns): boolean {
  return fields.length > 1 && fields[0].hasRole('margin');
}

/** Whether a column could hold the truth's classes, rather than free text such as a reason or an answer. */
function usesLabelsOf(truth: Field, field: Field): boolean {
  const hasFewLevels = field.levels.length <= Math.max(2, truth.levels.length);
  if (isSideOutput(field) && field.kind === 'number' && !hasFewLevels) return false;
  if (shareLevels(field, truth) || field.levels.every((level) => polarityOf(level) !== 0)) return true;
  // This excludes a column such as `judge_model`, which has a single value and a name with a stem of its own.
  return hasFewLevels && !isSideOutput(field) && (field.levels.length > 1 || field.stem === '');
}
