import type { Field } from '../field';
import { sideOf } from '../words';
import { labelFinder } from './affixes';
import { isHighestOf, mapOneToOne, reproduces, shareLevels, tracks } from './evidence';
import { findClassScores, loneGroup, type Group } from './groups';
import type { Guess } from './guess';
import { holdsLabels, isByRank, isPlainLabel, isSideOutput, saysTruth } from './kinds';
import { sameName } from './names';
import { guessPrediction, guessScores } from './unnamed';

export interface Models {
  readonly scores: readonly Group[];
  readonly predicted: readonly Field[];
}

/** The models among the fields that have no other job. `apart` says that the truth is in a second file. */
export function findModels(free: readonly Field[], truth: Field, apart: boolean): Guess<Models> {
  const sets = findClassScores(free, truth.levels);
  const inSet = new Set(sets.flatMap(({ fields }) => fields));
  const rest = free.filter((field) => !inSet.has(field));
  const named = withoutFeatures(rest, truth);
  const unnamed = rest.filter((field) => !isNamedScore(field, truth));
  const predictedBeside = (scores: readonly Group[]) => findPredicted(unnamed, truth, scores, apart);

  const scores = inListedOrder([...sets, ...named.map(loneGroup)], free);
  if (scores.length > 0) return { found: { scores, predicted: predictedBeside(scores) } };

  const { found, doubt } = guessScores(unnamed, truth, predictedBeside([]), apart);
  const guessed = found.map(loneGroup);
  const predicted = predictedBeside(guessed);
  if (guessed.length + predicted.length > 0) return { found: { scores: guessed, predicted }, doubt };

  const last = guessPrediction(unnamed, truth, apart);
  const only = last.found;
  return {
    found: only.isContinuous ? { scores: [loneGroup(only)], predicted: [] } : { scores: [], predicted: [only] },
    doubt: last.doubt,
  };
}

/** The columns of predicted labels. */
export function findPredicted(
  fields: readonly Field[],
  truth: Field,
  scores: readonly Group[],
  apart: boolean,
): Field[] {
  const found = fields
    .filter((field) => holdsLabels(field) && !field.says('decoy') && (!isByRank(field) || isFirstChoice(field)))
    .filter((field) =>
      isNamedPredicted(field, truth, apart) ? inTermsOf(truth, field) : followsScores(field, truth, scores),
    );
  // A class's number and its name are one model.
  const hasTwinInTruthsTerms = (field: Field) =>
    found.some((other) => shareLevels(other, truth) && mapOneToOne(other, field));
  return found.filter((field) => shareLevels(field, truth) || !hasTwinInTruthsTerms(field));
}

/** `pred_top1`, unlike `pred_top2`, is the predicted label. */
function isFirstChoice(field: Field): boolean {
  return field.says('predicted') && /\D1(\D|$)/.test(field.name);
}

function isNamedPredicted(field: Field, truth: Field, apart: boolean): boolean {
  if (field.says('predicted')) return true;
  if (apart) return sameName(field, truth) || isPlainLabel(field);
  // `label` beside `true_label`, or beside a chosen truth with its classes; unless it is the truth under another name.
  if (!isPlainLabel(field)) return false;
  const [isShared, isTwin] = [shareLevels(field, truth), mapOneToOne(field, truth)];
  return saysTruth(truth) ? isShared || !isTwin : isShared && !isTwin;
}

const MOST_SCORES_TRIED = 40;

/** Labels of any name are a model's if its scores give them exactly. */
function followsScores(field: Field, truth: Field, scores: readonly Group[]): boolean {
  if (saysTruth(field) || !field.levels.every((level) => truth.levels.includes(level))) return false;
  return scores
    .slice(0, MOST_SCORES_TRIED)
    .some(({ fields }) => (fields.length > 2 ? isHighestOf(fields, field) : reproduces(fields[0], field)));
}

function isNamedScore(field: Field, truth: Field): boolean {
  if (field.kind !== 'number' || isByRank(field) || field.says('decoy', 'id')) return false;
  if (field.says('setting') && (field.isContinuous || field.says('score'))) return false;
  // The probability of the true class knows the answer.
  if (field.says('truth') && !labelFinder(truth.levels)(field.name)) return false;
  if (field.says('score', 'margin')) return true;
  if (!field.says('predicted') || (isSideOutput(field) && !field.isProbability)) return false;
  return field.isContinuous || (truth.levels.length <= 2 && field.levels.length > 3);
}

/** The named scores, less the features among them: `credit_score` is one where something else is plainly the output. */
function withoutFeatures(fields: readonly Field[], truth: Field): readonly Field[] {
  const scores = fields.filter((field) => isNamedScore(field, truth));
  const outputs = scores.filter((field) => !couldBeFeature(field));
  if (outputs.length === scores.length || outputs.some(isPlainlyOutput)) return outputs;
  // With no telling name, the values tell: the output follows the truth, and a feature that does not is no rival.
  const named = new Set(scores);
  const others = fields.filter(
    (field) =>
      !named.has(field) &&
      !field.says('decoy') &&
      field.isProbability &&
      (field.isContinuous || field.says('predicted')),
  );
  const followsTruth = (field: Field) => tracks(field, truth);
  return !scores.some(followsTruth) && others.slice(0, MOST_SCORES_TRIED).some(followsTruth) ? outputs : scores;
}

/** `credit_score` has a name of its own, `score_rank` is made from a score, and neither is a probability. */
function couldBeFeature(field: Field): boolean {
  const { isProbability, stem, words } = field;
  if (isProbability) return false;
  return words.at(-1) === 'rank' || (stem !== '' && words.includes('score') && !field.says('predicted', 'margin'));
}

function isPlainlyOutput(field: Field): boolean {
  return field.stem === '' || (field.isProbability && !field.words.includes('score'));
}

/** The file's order, but with raw outputs last. */
function inListedOrder(scores: readonly Group[], fields: readonly Field[]): Group[] {
  const places = new Map(fields.map((field, index) => [field, index]));
  const placeOf = (group: Group) => (places.get(group.fields[0]) ?? 0) + (isRawOutput(group) ? fields.length : 0);
  return scores.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Spark writes its margins before its probabilities, which are the ones that people mean. */
function isRawOutput({ fields }: Group): boolean {
  return fields.length > 1 && fields[0].says('margin');
}

/** Whether predicted labels could be in the truth's classes, rather than being a reason or an answer in words. */
function inTermsOf(truth: Field, field: Field): boolean {
  const hasFewLevels = field.levels.length <= Math.max(2, truth.levels.length);
  if (isSideOutput(field) && field.kind === 'number' && !hasFewLevels) return false;
  if (shareLevels(field, truth) || field.levels.every((level) => sideOf(level) !== 0)) return true;
  // `judge_model` has one value, and a name of its own.
  return hasFewLevels && !isSideOutput(field) && (field.levels.length > 1 || field.stem === '');
}
