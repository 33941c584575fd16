import { problem, Refusal } from '../../shared/problem';
import { quoteList } from '../../shared/text';
import type { Field } from '../field';
import { isHighestOf, mapOneToOne, reproduces, shareLevels, tracks } from './evidence';
import { findClassScores, loneGroup, type Group } from './groups';
import { holdsLabels, isBookkeeping, isByRank, isPlainLabel, saysPrediction, saysTruth } from './kinds';
import { labelFinder, sameName } from './names';
import type { Guess } from './truth';
import { sideOf } from './words';

export interface Models {
  readonly scores: readonly Group[];
  readonly predicted: readonly Field[];
}

/** The models among the fields that have no other job. `apart` says that the truth is in a second file. */
export function findModels(free: readonly Field[], truth: Field, apart: boolean): Guess<Models> {
  const sets = findClassScores(free, truth.levels);
  const inSet = new Set(sets.flatMap(({ fields }) => fields));
  const rest = free.filter((field) => !inSet.has(field));
  const named = withoutFeatures(rest.filter((field) => isNamedScore(field, truth)));
  const unnamed = rest.filter((field) => !named.includes(field));
  const order = new Map(free.map((field, index) => [field, index]));
  const scores = [...sets, ...named.map(loneGroup)].sort(
    (a, b) =>
      Number(isRawOutput(a)) - Number(isRawOutput(b)) || (order.get(a.fields[0]) ?? 0) - (order.get(b.fields[0]) ?? 0),
  );
  if (scores.length > 0) return { found: { scores, predicted: findPredicted(unnamed, truth, scores, apart) } };

  const { found, doubt } = guessScores(unnamed, truth, findPredicted(unnamed, truth, [], apart), apart);
  const guessed = found.map(loneGroup);
  const predicted = findPredicted(
    unnamed.filter((field) => !found.includes(field)),
    truth,
    guessed,
    apart,
  );
  if (guessed.length + predicted.length > 0) return { found: { scores: guessed, predicted }, doubt };
  return guessPredicted(unnamed, truth, apart);
}

/** The columns of predicted labels. */
export function findPredicted(
  fields: readonly Field[],
  truth: Field,
  scores: readonly Group[],
  apart: boolean,
): Field[] {
  const isNamed = (field: Field) =>
    field.says('predicted') ||
    (apart && sameName(field, truth)) ||
    // `label` beside `true_label`, unless it is the same class under another name.
    (isPlainLabel(field) && (apart || (saysTruth(truth) && (shareLevels(field, truth) || !mapOneToOne(field, truth)))));
  const followsScores = (field: Field) =>
    !saysTruth(field) &&
    field.levels.every((level) => truth.levels.includes(level)) &&
    scores
      .slice(0, 40)
      .some((set) => (set.fields.length > 2 ? isHighestOf(set.fields, field) : reproduces(set.fields[0], field)));
  const found = fields.filter(
    (field) =>
      holdsLabels(field) &&
      !field.says('decoy') &&
      (!isByRank(field) || (/\D1(\D|$)/.test(field.name) && field.says('predicted'))) &&
      (isNamed(field) ? inTermsOf(truth, field) : followsScores(field)),
  );
  // A class's number and its name are one model.
  return found.filter(
    (field) =>
      shareLevels(field, truth) || !found.some((other) => shareLevels(other, truth) && mapOneToOne(other, field)),
  );
}

function isNamedScore(field: Field, truth: Field): boolean {
  if (field.kind !== 'number' || isByRank(field) || field.says('decoy', 'id')) return false;
  // The probability of the true class knows the answer.
  if (field.says('truth') && !labelFinder(truth.levels)(field.name)) return false;
  if (field.says('score', 'margin')) return true;
  return field.says('predicted') && (field.isContinuous || (truth.levels.length <= 2 && field.levels.length > 3));
}

/** `credit_score` beside `y_prob` is a feature: it has a name of its own, and is no probability. */
function withoutFeatures(scores: readonly Field[]): readonly Field[] {
  const isFeature = (field: Field) =>
    field.stem !== '' && !field.isProbability && field.words.includes('score') && !field.says('predicted', 'margin');
  const isPlainlyOutput = (field: Field) =>
    field.stem === '' || (field.isProbability && !field.words.includes('score'));
  return scores.some(isPlainlyOutput) ? scores.filter((field) => !isFeature(field)) : scores;
}

/** Spark writes its margins before its probabilities, which are the ones that people mean. */
function isRawOutput({ fields }: Group): boolean {
  return fields.length > 1 && fields[0].says('margin');
}

/** Whether predicted labels could be in the truth's classes, rather than being a reason or an answer in words. */
function inTermsOf(truth: Field, field: Field): boolean {
  if (shareLevels(field, truth) || field.levels.every((level) => sideOf(level) !== 0)) return true;
  return field.levels.length <= Math.max(2, truth.levels.length);
}

const CHOOSE_SCORE = { fix: { kind: 'choose', what: 'score' } } as const;

/** Scores with no name to go by. */
function guessScores(
  fields: readonly Field[],
  truth: Field,
  predicted: readonly Field[],
  apart: boolean,
): Guess<readonly Field[]> {
  const continuous = fields.filter((field) => field.isContinuous && !field.says('decoy') && !isByRank(field));
  const likely = (found: readonly Field[], reason: string) => {
    const taken = found.length === 1 ? 'was taken for the score' : 'were taken for scores';
    return {
      found,
      doubt: problem(
        'guessed-columns',
        `${quoteList(found.map(({ name }) => name))} ${taken} because ${reason}.`,
        CHOOSE_SCORE,
      ),
    };
  };
  const namesake = continuous.filter((field) => apart && sameName(field, truth));
  if (namesake.length === 1) return { found: namesake };
  if (continuous.length === 0 || (truth.levels.length > 2 && predicted.length > 0)) return { found: [] };
  if (continuous.length === 1 && continuous[0].isProbability) return { found: continuous };
  if (predicted.length > 0)
    return {
      found: continuous
        .slice(0, 200)
        .filter((field) => reproduces(field, predicted[0]))
        .slice(0, 1),
    };
  if (continuous.length === 1) {
    return continuous[0].place.header === ''
      ? { found: continuous }
      : likely(continuous, 'it is the only continuous column');
  }
  if (!apart && continuous.length <= 12 && continuous.every((field) => field.isProbability && tracks(field, truth))) {
    return likely(continuous, 'they lie between 0 and 1 and follow the truth');
  }
  const message = `No column is named as a score, and ${quoteList(
    continuous.map(({ name }) => name),
    'or',
  )} could be one; choose the score.`;
  throw new Refusal('ambiguous-columns', message, CHOOSE_SCORE);
}

/** The last resort: the only other column, if it has the truth's classes or a name that a decoy word spoils. */
function guessPredicted(fields: readonly Field[], truth: Field, apart: boolean): Guess<Models> {
  const others = fields.filter((field) => !isBookkeeping(field));
  const spoiled = others.filter((field) => field.isContinuous && saysPrediction(field) && !isByRank(field));
  const alike = others.filter(
    (field) =>
      holdsLabels(field) &&
      !field.says('decoy') &&
      shareLevels(field, truth) &&
      field.levels.length <= truth.levels.length * 2,
  );
  const only = spoiled.length === 1 ? spoiled[0] : alike.length === 1 ? alike[0] : undefined;
  if (!only) {
    const message = 'No column holds scores or predicted labels; choose one, or add one to the file.';
    throw new Refusal(
      alike.length + spoiled.length > 1 ? 'ambiguous-columns' : 'no-predictions',
      message,
      CHOOSE_SCORE,
    );
  }
  const found = only.isContinuous ? { scores: [loneGroup(only)], predicted: [] } : { scores: [], predicted: [only] };
  const message = `${quoteList([only.name])} was taken for the prediction because no other column could be one.`;
  return { found, doubt: apart && others.length === 1 ? undefined : problem('guessed-columns', message, CHOOSE_SCORE) };
}
