import { labelFinder } from '../../infer/affixes';
import type { Field } from '../../infer/field';
import { holdsLabels, isByRank, isNamedTruth, isPlainLabel, isSideOutput } from '../../infer/kinds';
import { sameName } from '../../infer/names';
import { isHighestOf, mapOneToOne, reproduces, separates, shareLevels } from '../../infer/relations';
import { polarityOf, roleOf, wordsOf, type Role } from '../../infer/vocabulary';
import type { Guess } from '../classification/guess';
import { findClassScores, singleScoreColumn, type ScoreColumns } from '../classification/score-columns';
import { guessPrediction, guessScores } from './unnamed-models';

export interface Models {
  readonly scores: readonly ScoreColumns[];
  readonly predicted: readonly Field[];
}

/** Finds the models among the fields that have no other role. `hasLabelsFile` means the truth is in a second file. */
export function findModels(free: readonly Field[], truth: Field, hasLabelsFile: boolean): Guess<Models> {
  const sets = findClassScores(free, truth.levels);
  const inSet = new Set(sets.flatMap(({ fields }) => fields));
  const rest = free.filter((field) => !inSet.has(field));
  const named = withoutFeatures(rest, truth);
  const unnamed = rest.filter((field) => !isNamedScore(field, truth));
  const predictedLabelsWith = (scores: readonly ScoreColumns[]) => findPredicted(unnamed, truth, scores, hasLabelsFile);

  const scores = inListedOrder([...sets, ...named.map(singleScoreColumn)], free);
  if (scores.length > 0) return { found: { scores, predicted: predictedLabelsWith(scores) } };

  const { found, warning } = guessScores(unnamed, truth, predictedLabelsWith([]), hasLabelsFile);
  const guessed = found.map(singleScoreColumn);
  const predicted = predictedLabelsWith(guessed);
  if (guessed.length + predicted.length > 0) return { found: { scores: guessed, predicted }, warning };

  const last = guessPrediction(unnamed, truth, hasLabelsFile);
  const only = last.found;
  return {
    found: only.isContinuous ? { scores: [singleScoreColumn(only)], predicted: [] } : { scores: [], predicted: [only] },
    warning: last.warning,
  };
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
  return found.filter((field) => shareLevels(field, truth) || !hasEquivalentInTruthLabels(field));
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
  if (field.hasRole('score', 'margin')) return true;
  if (!field.hasRole('predicted') || (isSideOutput(field) && !field.isProbability)) return false;
  return field.isContinuous || (truth.levels.length <= 2 && field.levels.length > 3);
}

/** A word such as `error` disqualifies a column, unless it is the name of the truth or of one of its classes. */
function isDisqualified(field: Field, truth: Field, roles: readonly Role[] = ['unrelated', 'id']): boolean {
  if (!field.hasRole(...roles)) return false;
  const ofTruth = [truth.subject, ...(truth.levels.length <= 2 ? truth.levels : [])].flatMap(wordsOf);
  return field.words.some((word) => roles.some((role) => role === roleOf(word)) && !ofTruth.includes(word));
}

/** The columns named as scores, except features. `credit_score` is one if another column is clearly the output. */
function withoutFeatures(fields: readonly Field[], truth: Field): readonly Field[] {
  const scores = fields.filter((field) => isNamedScore(field, truth));
  const outputs = scores.filter((field) => !couldBeFeature(field));
  if (outputs.length === scores.length || outputs.some(isPlainlyOutput)) return outputs;
  // The names do not decide, so the values do. Possible features are dropped if no named score correlates with the
  // truth and some other probability does.
  const named = new Set(scores);
  const others = fields.filter(
    (field) =>
      !named.has(field) &&
      !field.hasRole('unrelated') &&
      field.isProbability &&
      (field.isContinuous || field.hasRole('predicted')),
  );
  const followsTruth = (field: Field) => separates(field, truth);
  return !scores.some(followsTruth) && others.slice(0, MAX_SCORES_TRIED).some(followsTruth) ? outputs : scores;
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
