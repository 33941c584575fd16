import { memoize } from '../../core/memoize';
import { labelFinder } from '../../infer/affixes';
import { DECISIVE_LEAD } from '../../infer/choose';
import { weightOf } from '../../infer/evidence';
import type { Field } from '../../infer/field';
import { holdsLabels, isNamedPrediction, predictionNameEvidence } from '../../infer/kinds';
import { findField, partsNamed, requireField } from '../../infer/names';
import { orRefusal, refusal, type Proposal, type Reading, type Sample } from '../../infer/reading';
import type { ReadOptions } from '../../shared/options';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';
import { rolesOf, type ClassColumns } from '../classification/class-data';
import { CHOOSE_SCORE, CHOOSE_TRUTH } from '../classification/guess';
import { findClassScores, scoreColumnsOf, singleScoreColumn, type ScoreColumns } from '../classification/score-columns';
import { findPredicted, modelCandidates } from './models';
import { recordEvidence, skillOf } from './sample-results';
import { notClassification, noTruth, truthCandidates, type TruthCandidate } from './truth';
import type { ModelCandidate } from './unnamed-models';

/** Files with one class in each row. Whether one is binary or multiclass is known only once all its rows are read. */
export function proposeSingleLabel(sample: Sample, given: ReadOptions): Proposal<ClassColumns>[] {
  const { predictionFields } = sample;
  const predicted = given.predicted?.map((name) => requireField(predictionFields, name, CHOOSE_SCORE.fix)) ?? [];
  const scores = given.score?.map((name) => scoresNamed(predictionFields, name)) ?? [];
  const taken = new Set([...predicted, ...scores.flatMap(({ fields }) => fields)]);
  const truths =
    given.truth === undefined
      ? truthCandidates({ ...sample, truthFields: sample.truthFields.filter((field) => !taken.has(field)) })
      : [givenTruth(sample, given.truth, taken)];

  const proposals = truths.flatMap((truth) =>
    orRefusal(truth.evidence, () => {
      // Codes such as 401.9 look like amounts, unless the user says that they are classes.
      if (
        truth.field.isContinuous &&
        !(given.truth && (truth.field.levels.length <= 2 || (given.task && given.predicted)))
      )
        throw notClassification(truth.field);
      const free = withoutOtherLabels(sample, truth.field);
      const candidates =
        taken.size > 0
          ? [{ scores: joinClassScores(scores, truth.field), predicted, evidence: [], warnings: [] }]
          : modelCandidates(free, truth.field, sample.hasLabelsFile);
      const isNamedWhole = taken.size > 0 && given.truth !== undefined;
      return candidates.map((models) => readingOf(truth, models, free, sample, isNamedWhole));
    }),
  );
  if (truths.length === 0) return [refusal([], noTruth(sample))];
  // A truth with no telling name may be a feature of a file that has no truth. The evidence for the models stands.
  const [{ field, evidence }] = truths;
  const isWeak = weightOf(evidence) > 0 && weightOf(evidence) < DECISIVE_LEAD;
  const mayBeAbsent = isWeak && !sample.hasLabelsFile && field.place.header !== '';
  return mayBeAbsent
    ? [...proposals, refusal(proposals[0].evidence.slice(evidence.length), noTruth(sample))]
    : proposals;
}

function readingOf(
  { field: truth, ...ofTruth }: TruthCandidate,
  models: ModelCandidate,
  free: readonly Field[],
  { predictionFields, hasLabelsFile }: Sample,
  isNamedWhole: boolean,
): Reading<ClassColumns> {
  const { scores, predicted } = models;
  const scored = new Set(scores.flatMap(({ fields }) => fields));
  const others = predicted.length > 0 ? [] : free.filter((field) => !scored.has(field));
  const unchosen = findPredicted(others, truth, scores, hasLabelsFile);
  // If there are several columns of predicted labels, prefer the one that is named like the chosen score.
  const isOfScore = ({ stem }: Field) => stem === scores.at(0)?.fields[0].stem;
  const columns = {
    truth,
    scores,
    predicted,
    reference: predicted.at(0) ?? unchosen.find(isOfScore) ?? unchosen.at(0),
  };
  // The samples of two files need not be of the same rows.
  const ofRecord = hasLabelsFile || isNamedWhole ? [] : recordEvidence(columns, predictionFields);
  // Labels that follow the scores give a perfect result, which shows nothing.
  const skill = () => (ofTruth.evidence.includes('follows-scores') ? { value: 0, error: 0 } : skillOf(columns));
  return {
    is: 'reading',
    options: { truth: truth.name, score: scores.map(({ name }) => name), predicted: predicted.map(({ name }) => name) },
    evidence: [...ofTruth.evidence, ...models.evidence, ...ofRecord],
    layout: columns,
    roles: rolesOf(columns),
    warnings: [...ofTruth.warnings, ...models.warnings],
    skill: hasLabelsFile ? undefined : memoize(skill),
  };
}

/** The fields that could predict the truth. If `true_docs` has `prob_docs`, then `prob_bug` belongs to `true_bug`. */
function withoutOtherLabels({ predictionFields, truthFields }: Sample, truth: Field): Field[] {
  const free = predictionFields.filter((field) => field !== truth);
  const findTruth = labelFinder([truth.subject]);
  if (!free.some((field) => isNamedPrediction(field) && findTruth(field.subject))) return free;
  const labelFields = truthFields.filter((field) => holdsLabels(field) && !isNamedPrediction(field));
  const findLabel = labelFinder(labelFields.map(({ subject }) => subject));
  const labelOfField = (field: Field) => (isNamedPrediction(field) ? findLabel(field.subject)?.label : undefined);
  const labels = new Set(free.flatMap((field) => labelOfField(field) ?? []));
  if (!labels.has(truth.subject) || labels.size === 1) return free;
  const isOfNoLabel = (field: Field) =>
    field.isContinuous &&
    !field.hasRole('predicted') &&
    predictionNameEvidence(field).includes('whole-prediction-name');
  return free.filter(
    (field) =>
      !isNamedPrediction(field) || (labelOfField(field) ?? (isOfNoLabel(field) && truth.subject)) === truth.subject,
  );
}

function givenTruth({ truthFields }: Sample, name: string, taken: ReadonlySet<Field>): TruthCandidate {
  const field = requireField(truthFields, name, CHOOSE_TRUTH.fix);
  if (!taken.has(field)) return { field, evidence: ['whole-truth-name'], warnings: [] };
  const message = `${quote(field.name)} cannot be both the truth and a prediction; choose another column.`;
  throw new InputError('bad-option', message, CHOOSE_SCORE);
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
