import { LEFT_OUT } from '../../core/sorted-scores';
import type { Field } from '../../infer/field';
import { holdsLabels, isBookkeeping, isByRank, isNamedPrediction, isNamedTruth } from '../../infer/kinds';
import { sameName } from '../../infer/names';
import { reproduces, separates, separation, shareLevels } from '../../infer/relations';
import { InputError, problem } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import { candidatesOf, CHOOSE_SCORE, type Guess } from '../classification/guess';
import { conventionalPositive } from '../classification/positive';

// Guesses the predictions when no column is named like one. `hasLabelsFile` says that the truth is in a second file.

export function guessScores(
  fields: readonly Field[],
  truth: Field,
  predicted: readonly Field[],
  hasLabelsFile: boolean,
): Guess<readonly Field[]> {
  const continuous = fields.filter(
    (field) => field.isContinuous && !field.hasRole('unrelated', 'setting') && !isByRank(field),
  );
  const namedLikeTruth = continuous.filter((field) => hasLabelsFile && sameName(field, truth));
  if (namedLikeTruth.length === 1) return { found: namedLikeTruth };
  if (continuous.length === 0 || (truth.levels.length > 2 && predicted.length > 0)) return { found: [] };

  const only = continuous.length === 1 ? continuous[0] : undefined;
  if (only?.isProbability) return { found: [only] };
  if (predicted.length > 0) return { found: scoreThatReproduces(predicted[0], continuous) };
  if (only?.place.header === '') return { found: [only] };
  // A probability named like a score is likelier than a plain number, even if its name also has an unrelated word.
  if (only && fields.some((field) => hasDisqualifiedName(field) && field.isProbability)) return { found: [] };
  if (only) return likely([only], 'it is the only continuous column');

  const areModels =
    continuous.length <= MAX_MODELS && continuous.every((own) => own.isProbability && separates(own, truth));
  if (!hasLabelsFile && areModels) return likely(continuous, 'they lie between 0 and 1 and follow the truth');
  const message = `No column is named as a score, and ${quoteList(namesOf(continuous), 'or')} could be one; choose the score.`;
  throw new InputError('ambiguous-columns', message, { ...CHOOSE_SCORE, ...candidatesOf(continuous) });
}

/**
 * The last resort. It picks the only column that is named like a prediction but was ruled out by an unrelated word, or
 * else the only column that has the truth's classes.
 */
export function guessPrediction(fields: readonly Field[], truth: Field, hasLabelsFile: boolean): Guess<Field> {
  const others = fields.filter((field) => !isBookkeeping(field));
  const disqualified = others.filter(hasDisqualifiedName);
  const alike = others.filter((field) => hasClassesOf(truth, field));
  const found = disqualified.length === 1 ? disqualified[0] : alike.length === 1 ? alike[0] : undefined;
  if (
    !found &&
    !hasLabelsFile &&
    !isNamedTruth(truth) &&
    others.length === 0 &&
    fields.some((field) => field.hasRole('id'))
  ) {
    const message = `The file has only ids and ${quote(truth.name)}, as a submission does; choose the file with the true labels.`;
    throw new InputError('no-truth', message, { fix: { kind: 'labels-file' } });
  }
  if (!found) {
    const code = alike.length + disqualified.length > 1 ? 'ambiguous-columns' : 'no-predictions';
    throw new InputError(code, 'No column holds scores or predicted labels; choose one, or add one to the file.', {
      ...CHOOSE_SCORE,
      ...candidatesOf([...disqualified, ...alike]),
    });
  }
  if (hasLabelsFile && others.length === 1) return { found };
  const message = `${quote(found.name)} was taken for the prediction because no other column could be one.`;
  return { found, warning: problem('guessed-columns', message, CHOOSE_SCORE) };
}

/** If there are more unnamed columns between 0 and 1 than this, they are taken for scaled features. */
const MAX_MODELS = 12;
const MAX_COMPARED = 200;

function scoreThatReproduces(predicted: Field, continuous: readonly Field[]): Field[] {
  const found = continuous.slice(0, MAX_COMPARED).filter((field) => reproduces(field, predicted));
  // A score for a class and one for its absence both reproduce the labels, in opposite directions.
  const positive = conventionalPositive(predicted.levels);
  const sides = Uint8Array.from(predicted.keys, (key) => (key === '' ? LEFT_OUT : Number(key === positive)));
  const rising = found.filter(
    ({ numbers }) =>
      separation(
        numbers,
        sides.map((side, row) => (Number.isNaN(numbers[row]) ? LEFT_OUT : side)),
      ) > 0,
  );
  return (rising.length > 0 ? rising : found).slice(0, 1);
}

function hasDisqualifiedName(field: Field): boolean {
  return field.isContinuous && isNamedPrediction(field) && !isByRank(field);
}

function hasClassesOf(truth: Field, field: Field): boolean {
  if (!holdsLabels(field) || field.hasRole('unrelated')) return false;
  return shareLevels(field, truth) && field.levels.length <= truth.levels.length * 2;
}

function likely(found: readonly Field[], reason: string): Guess<readonly Field[]> {
  const taken = found.length === 1 ? 'was taken for the score' : 'were taken for scores';
  const message = `${quoteList(namesOf(found))} ${taken} because ${reason}.`;
  return { found, warning: problem('guessed-columns', message, CHOOSE_SCORE) };
}

function namesOf(fields: readonly Field[]): string[] {
  return fields.map(({ name }) => name);
}
