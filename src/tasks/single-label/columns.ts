import type { SampledColumns } from '../../dataset/plan';
import { labelFinder } from '../../infer/affixes';
import type { Field } from '../../infer/field';
import { holdsLabels, isNamedPrediction } from '../../infer/kinds';
import { findField, partsNamed, requireField } from '../../infer/names';
import { producerRules } from '../../infer/producers';
import type { ReadOptions } from '../../shared/options';
import { InputError, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ClassColumns } from '../classification/class-data';
import { CHOOSE_SCORE, CHOOSE_TRUTH } from '../classification/guess';
import { findClassScores, scoreColumnsOf, singleScoreColumn, type ScoreColumns } from '../classification/score-columns';
import { findModels, findPredicted } from './models';
import { findTruth, notClassification } from './truth';

export function findClassColumns(
  search: SampledColumns,
  readOptions: ReadOptions,
): { columns: ClassColumns; warnings: Problem[] } {
  const { truthAmong } = search.hasLabelsFile ? {} : producerRules(search.truthFields);
  const truthFields = search.truthFields.filter(({ name }) => truthAmong?.includes(name) ?? true);
  const { predictionFields: predictions } = search.all;
  const givenPredicted = readOptions.predicted?.map((name) => requireField(predictions, name, CHOOSE_SCORE.fix)) ?? [];
  const givenScores = readOptions.score?.map((name) => scoresNamed(predictions, name)) ?? [];
  const taken = new Set([...givenPredicted, ...givenScores.flatMap(({ fields }) => fields)]);
  const truth =
    readOptions.truth === undefined
      ? findTruth({
          ...search,
          truthFields: truthFields.filter((field) => !taken.has(field)),
        })
      : { found: givenTruth(search.all.truthFields, readOptions.truth) };
  if (taken.has(truth.found)) {
    throw new InputError(
      'bad-option',
      `${quote(truth.found.name)} cannot be both the truth and a prediction; choose another column.`,
      CHOOSE_SCORE,
    );
  }

  const free = withoutOtherLabels(search, truth.found);
  const models =
    taken.size > 0
      ? { found: { scores: joinClassScores(givenScores, truth.found), predicted: givenPredicted } }
      : findModels(free, truth.found, search.hasLabelsFile);
  const { scores, predicted } = models.found;
  const scored = new Set(scores.flatMap(({ fields }) => fields));
  const others = free.filter((field) => !taken.has(field) && !scored.has(field));
  const unchosen = predicted.length > 0 ? [] : findPredicted(others, truth.found, scores, search.hasLabelsFile);
  // If there are several columns of predicted labels, prefer the one that is named like the chosen score.
  const isOwn = ({ stem }: Field) => stem === scores.at(0)?.fields[0].stem;
  const reference = predicted.at(0) ?? unchosen.find(isOwn) ?? unchosen.at(0);
  const warnings = [truth.warning, models.warning].filter((warning) => warning !== undefined);
  return { columns: { truth: truth.found, scores, predicted, reference }, warnings };
}

/** The fields that could predict the truth. If `true_docs` has `prob_docs`, then `prob_bug` belongs to `true_bug`. */
function withoutOtherLabels({ predictionFields, truthFields }: SampledColumns, truth: Field): Field[] {
  const free = predictionFields.filter((field) => field !== truth);
  if (truth.subject === '') return free;
  const labelFields = truthFields.filter((field) => holdsLabels(field) && !isNamedPrediction(field));
  const findLabel = labelFinder(labelFields.map(({ subject }) => subject));
  const labelOfField = (field: Field) => (isNamedPrediction(field) ? findLabel(field.subject)?.label : undefined);
  const labels = new Set(free.flatMap((field) => labelOfField(field) ?? []));
  if (!labels.has(truth.subject) || labels.size === 1) return free;
  return free.filter((field) => !isNamedPrediction(field) || labelOfField(field) === truth.subject);
}

function givenTruth(fields: readonly Field[], name: string): Field {
  const truth = requireField(fields, name, CHOOSE_TRUTH.fix);
  if (truth.isContinuous && truth.levels.length > 2) throw notClassification(truth);
  return truth;
}

/** Resolves a `--score` name: a column, a list or object of scores, or the displayed name of a set of columns. */
function scoresNamed(fields: readonly Field[], name: string): ScoreColumns {
  const field = findField(fields, name);
  if (field) return singleScoreColumn(field);
  const parts = partsNamed(fields, name);
  if (parts.length > 1) return scoreColumnsOf(parts);
  const prefixed = fields.filter((other) => other.kind === 'number' && other.name.includes(name));
  const set = [...findClassScores(fields, []), ...(prefixed.length > 1 ? [scoreColumnsOf(prefixed)] : [])].find(
    (columnSet) => columnSet.name === name,
  );
  return set ?? singleScoreColumn(requireField(fields, name, CHOOSE_SCORE.fix));
}

/** Joins per-class columns, so that `--score p_cat --score p_dog --score p_fox` is one model. */
function joinClassScores(columnSets: readonly ScoreColumns[], truth: Field): readonly ScoreColumns[] {
  const sets = findClassScores(
    columnSets.flatMap(({ fields }) => (fields.length === 1 ? fields : [])),
    truth.levels,
  );
  const inSet = new Set(sets.flatMap(({ fields }) => fields));
  return [...sets, ...columnSets.filter(({ fields }) => !inSet.has(fields[0]))];
}
