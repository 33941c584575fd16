import type { Field } from '../../infer/field';
import { isByRank, isNamedAlgorithm, isSideOutput } from '../../infer/kinds';
import { findField, partsNamed, requireField } from '../../infer/names';
import type { ColumnRoles, Proposal, Sample } from '../../infer/reading';
import { reproduces } from '../../infer/relations';
import { isSameClass } from '../../infer/vocabulary';
import type { ReadOptions } from '../../shared/options';
import { InputError, problem } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import { CHOOSE_SCORE } from '../classification/guess';
import { conventionalPositive } from '../classification/positive';
import { findClassScores, singleScoreColumn, type ScoreColumns } from '../classification/score-columns';
import { likeliestScores } from '../single-label/models';

/** Each model's one column of scores. */
export type UnlabelledLayout = readonly { readonly name: string; readonly field: Field }[];

/** This reading never competes with the others, because the user asks for it. */
export function proposeUnlabelled(
  { predictionFields: fields }: Sample,
  given: ReadOptions,
): Proposal<UnlabelledLayout>[] {
  const named = given.score?.flatMap((name) => fieldsNamed(fields, name));
  const sets = findClassScores(named ?? fields, []);
  const rest = (named ?? fields).filter((field) => !sets.some((set) => set.fields.includes(field)));
  const found = [...sets, ...(named ? rest : likeliestScores(rest.filter(isNamedScore))).map(singleScoreColumn)];
  const guesses = found.length > 0 ? [] : fields.filter((field) => field.isContinuous && field.isProbability);
  if (found.length === 0 && guesses.length !== 1)
    throw new InputError('no-predictions', 'No column is clearly a score; choose one.', CHOOSE_SCORE);

  const layout = [...found, ...guesses.map(singleScoreColumn)].map((set) => ({
    name: set.name,
    field: positiveField(set, given.positive),
  }));
  if (!named && sets.length === 0) for (const { field } of layout) refuseConfidence(field, fields);
  const warnings = guesses.map(({ name }) =>
    problem('guessed-columns', `${quote(name)} was taken for the score because it lies between 0 and 1.`, CHOOSE_SCORE),
  );
  return [{ is: 'reading', options: { noTruth: true }, evidence: [], layout, roles: rolesOf(layout), warnings }];
}

export function rolesOf(layout: UnlabelledLayout): ColumnRoles {
  const scores = layout.map(({ field }) => field);
  const none = { truthName: '', truth: [], predicted: [], otherLabels: [] };
  return { ...none, scores, scoresByClass: false, hiddenInLists: scores };
}

function fieldsNamed(fields: readonly Field[], name: string): readonly Field[] {
  const parts = findField(fields, name) ? [] : partsNamed(fields, name);
  return parts.length > 0 ? parts : [requireField(fields, name, CHOOSE_SCORE.fix)];
}

function isNamedScore(field: Field): boolean {
  if (field.kind !== 'number' || isByRank(field) || field.hasRole('unrelated', 'id', 'setting', 'truth')) return false;
  if (field.hasRole('score', 'margin') || isNamedAlgorithm(field)) return true;
  return field.hasRole('predicted') && field.isContinuous && (field.isProbability || !isSideOutput(field));
}

/** Of a score for each class, that of the positive class. */
function positiveField({ name, fields, keys }: ScoreColumns, given: string | undefined): Field {
  if (fields.length === 1) return fields[0];
  const positive = given ?? (keys.length === 2 ? conventionalPositive(keys) : undefined);
  const index = keys.findIndex((key) => positive !== undefined && isSameClass(key, positive));
  if (index >= 0) return fields[index];
  const message = `${quote(name)} has a score for each of ${quoteList(keys, 'and', 5)}; choose the column of the class to flag.`;
  throw new InputError('no-predictions', message, CHOOSE_SCORE);
}

/** A confidence is high for both classes, so a threshold on it would flag the wrong rows. */
function refuseConfidence(score: Field, fields: readonly Field[]): void {
  if (!score.isProbability) return;
  const labels = fields.filter(
    (field) => field.hasRole('predicted', 'label') && !field.isContinuous && field.levels.length >= 2,
  );
  const isOfPredicted = (field: Field) => score.min >= 1 / field.levels.length - 0.001 && !reproduces(score, field);
  const predicted = labels.find((field) => field.levels.length <= 10 && isOfPredicted(field));
  if (!predicted) return;
  const message = `${quote(score.name)} looks like the confidence of the class in ${quote(predicted.name)}; choose a column with the score of one class.`;
  throw new InputError('no-predictions', message, CHOOSE_SCORE);
}
