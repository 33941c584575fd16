import { problem, Refusal } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import type { Field } from '../field';
import { reproduces, shareLevels, tracks } from './evidence';
import { CHOOSE_SCORE, type Guess } from './guess';
import { holdsLabels, isBookkeeping, isByRank, saysPrediction } from './kinds';
import { sameName } from './names';

// Predictions with no name to go by. `apart` says that the truth is in a second file.

export function guessScores(
  fields: readonly Field[],
  truth: Field,
  predicted: readonly Field[],
  apart: boolean,
): Guess<readonly Field[]> {
  const continuous = fields.filter(
    (field) => field.isContinuous && !field.says('decoy', 'setting') && !isByRank(field),
  );
  const namesake = continuous.filter((field) => apart && sameName(field, truth));
  if (namesake.length === 1) return { found: namesake };
  if (continuous.length === 0 || (truth.levels.length > 2 && predicted.length > 0)) return { found: [] };

  const only = continuous.length === 1 ? continuous[0] : undefined;
  if (only?.isProbability) return { found: [only] };
  if (predicted.length > 0) return { found: scoreBehind(predicted[0], continuous) };
  if (only?.place.header === '') return { found: [only] };
  // A probability with a score's name is likelier than a plain number, even with a decoy's word in that name.
  if (only && fields.some((field) => hasSpoiledName(field) && field.isProbability)) return { found: [] };
  if (only) return likely([only], 'it is the only continuous column');

  const areModels =
    continuous.length <= MOST_MODELS && continuous.every((own) => own.isProbability && tracks(own, truth));
  if (!apart && areModels) return likely(continuous, 'they lie between 0 and 1 and follow the truth');
  const message = `No column is named as a score, and ${quoteList(namesOf(continuous), 'or')} could be one; choose the score.`;
  throw new Refusal('ambiguous-columns', message, CHOOSE_SCORE);
}

/** The last resort: the only other column, if it has the truth's classes or a name that a decoy word spoils. */
export function guessPrediction(fields: readonly Field[], truth: Field, apart: boolean): Guess<Field> {
  const others = fields.filter((field) => !isBookkeeping(field));
  const spoiled = others.filter(hasSpoiledName);
  const alike = others.filter((field) => hasClassesOf(truth, field));
  const found = spoiled.length === 1 ? spoiled[0] : alike.length === 1 ? alike[0] : undefined;
  if (!found) {
    const code = alike.length + spoiled.length > 1 ? 'ambiguous-columns' : 'no-predictions';
    throw new Refusal(
      code,
      'No column holds scores or predicted labels; choose one, or add one to the file.',
      CHOOSE_SCORE,
    );
  }
  if (apart && others.length === 1) return { found };
  const message = `${quote(found.name)} was taken for the prediction because no other column could be one.`;
  return { found, doubt: problem('guessed-columns', message, CHOOSE_SCORE) };
}

/** More nameless columns than this are scaled features. */
const MOST_MODELS = 12;
const MOST_COMPARED = 200;

function scoreBehind(predicted: Field, continuous: readonly Field[]): Field[] {
  const found = continuous.slice(0, MOST_COMPARED).find((field) => reproduces(field, predicted));
  return found ? [found] : [];
}

function hasSpoiledName(field: Field): boolean {
  return field.isContinuous && saysPrediction(field) && !isByRank(field);
}

function hasClassesOf(truth: Field, field: Field): boolean {
  if (!holdsLabels(field) || field.says('decoy')) return false;
  return shareLevels(field, truth) && field.levels.length <= truth.levels.length * 2;
}

function likely(found: readonly Field[], reason: string): Guess<readonly Field[]> {
  const taken = found.length === 1 ? 'was taken for the score' : 'were taken for scores';
  const message = `${quoteList(namesOf(found))} ${taken} because ${reason}.`;
  return { found, doubt: problem('guessed-columns', message, CHOOSE_SCORE) };
}

function namesOf(fields: readonly Field[]): string[] {
  return fields.map(({ name }) => name);
}
