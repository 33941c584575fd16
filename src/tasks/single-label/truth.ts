import type { SampledColumns } from '../../dataset/plan';
import type { Field } from '../../infer/field';
import { holdsLabels, isNamedPrediction, isNamedTruth, isPlainLabel } from '../../infer/kinds';
import { mapOneToOne, shareLevels } from '../../infer/relations';
import { InputError, problem } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import { candidatesOf, CHOOSE_TRUTH, type Guess } from '../classification/guess';
import { TruthEvidence } from './truth-evidence';

interface Rule {
  /** Completes "… was taken for the truth because". */
  readonly reason: string;
  readonly picks: (field: Field, evidence: TruthEvidence) => boolean;
  /** Whether no warning is needed when this rule picks exactly one field. */
  readonly isSure: (field: Field, evidence: TruthEvidence) => boolean;
}

/** In order of strength. The first rule that picks anything decides; if it picks several, the user is asked. */
const RULES: readonly Rule[] = [
  {
    reason: 'its name says so',
    picks: (field, evidence) => isNamedTruth(field) && !evidence.isMisnamed(field),
    isSure: () => true,
  },
  {
    reason: 'its name says label, although the scores reproduce it exactly',
    picks: (field, evidence) => isPlainLabel(field) && !evidence.isMisnamed(field),
    isSure: (field, evidence) => !evidence.isOutput(field) || !evidence.hasAlternative(field),
  },
  {
    reason: 'a prediction is named after it',
    picks: (field, evidence) => evidence.couldBeTruth(field) && evidence.namesPrediction(field),
    isSure: () => true,
  },
  {
    reason: 'the predictions use its classes',
    picks: (field, evidence) => evidence.couldBeTruth(field) && evidence.sharesClassNames(field),
    isSure: () => true,
  },
  {
    reason: 'its name has a word for a label',
    picks: (field, evidence) => evidence.couldBeTruth(field) && field.hasRole('label'),
    isSure: (field, evidence) => !evidence.hasAlternative(field),
  },
  {
    reason: 'it is the only column of labels left',
    picks: (field, evidence) => evidence.couldBeTruth(field) && !field.hasRole('unrelated'),
    isSure: (field, evidence) =>
      field.place.header === '' || evidence.hasLabelsFile || evidence.isPredictedByScores(field),
  },
  {
    reason: 'it is the only column of labels, although its name suggests a result',
    picks: (field, evidence) => evidence.couldBeTruth(field),
    isSure: () => false,
  },
];

export function findTruth(search: SampledColumns): Guess<Field> {
  const evidence = new TruthEvidence(search);
  refuseRegression(search);
  for (const { reason, picks, isSure } of RULES) {
    const matching = evidence.labelFields.filter((field) => picks(field, evidence));
    const renumbered = matching.length > 0 ? evidence.renumberedTruth(matching) : undefined;
    if (renumbered) {
      const original = matching.find((field) => field !== renumbered) ?? matching[0];
      const message = `${quote(renumbered.name)} was taken for the truth, because it is ${quote(original.name)} renumbered as the predictions are.`;
      return { found: renumbered, warning: problem('guessed-columns', message, CHOOSE_TRUTH) };
    }
    const picked = mergeEquivalent(narrow(matching, evidence), evidence);
    if (picked.length === 0) continue;
    const [found] = picked;
    const alternatives =
      picked.length > 1
        ? picked
        : [...new Set([found, ...evidence.betterFitsThan(found), ...evidence.columnsWithSameClasses(found)])];
    if (alternatives.length > 1) throw ambiguous(alternatives);
    if (isSure(found, evidence)) return { found };
    const message = `${quote(found.name)} was taken for the truth because ${reason}.`;
    return { found, warning: problem('guessed-columns', message, CHOOSE_TRUTH) };
  }
  throw noTruth(evidence);
}

/** If a rule picks several columns, prefers those whose classes fit the predictions. */
function narrow(picked: readonly Field[], evidence: TruthEvidence): readonly Field[] {
  const fitting =
    picked.length > 1 ? picked.filter((field) => field.levels.length > 1 && evidence.fitsPredictions(field)) : [];
  return fitting.length > 0 ? fitting : picked;
}

/** Merges columns that hold the same classes as numbers and as names. It keeps the one that the predictions match. */
function mergeEquivalent(picked: readonly Field[], evidence: TruthEvidence): readonly Field[] {
  const [first, ...others] = picked;
  const areEquivalent = (other: Field) =>
    mapOneToOne(first, other) && (!shareLevels(first, other) || first.hasRole('truth'));
  if (others.length === 0 || !others.every(areEquivalent)) return picked;
  const inSameTerms = picked.find((field) =>
    evidence.predictedLabels.some((predicted) => shareLevels(predicted, field)),
  );
  return [
    inSameTerms ??
      picked.find((field) => evidence.sharesClassNames(field)) ??
      picked.find((field) => field.kind === 'number') ??
      first,
  ];
}

function refuseRegression({ truthFields, predictionFields, hasLabelsFile }: SampledColumns): void {
  const strong = truthFields.filter(isNamedTruth);
  const named = strong.length > 0 ? strong : truthFields.filter(isPlainLabel);
  const predicts = predictionFields.some(
    (field) => field.kind === 'number' && (isNamedPrediction(field) || hasLabelsFile),
  );
  if (named.length === 0 || !predicts || named.some((field) => !field.isContinuous)) return;
  // `label` is still the truth next to `real_time`, or an `expected_value` that no probability could predict.
  const hasProbability = predictionFields.some(
    (field) => isNamedPrediction(field) && field.isContinuous && field.isProbability,
  );
  const isFeature = (field: Field) => field.stem !== '' || (hasProbability && !field.isProbability);
  if (named.every(isFeature) && truthFields.some((field) => isPlainLabel(field) && holdsLabels(field))) return;
  throw notClassification(named[0]);
}

function ambiguous(fields: readonly Field[]): InputError {
  const names = fields.map(({ name }) => name);
  const message = `${names.length === 2 ? 'Either' : 'Any'} of ${quoteList(names, 'or')} could be the truth; choose one.`;
  return new InputError('ambiguous-columns', message, { ...CHOOSE_TRUTH, ...candidatesOf(fields) });
}

export function notClassification(truth: Field): InputError {
  const message = `${quote(truth.name)} holds continuous values, not classes, so this looks like regression; choose a column of classes as the truth.`;
  return new InputError('not-classification', message, CHOOSE_TRUTH);
}

function noTruth(evidence: TruthEvidence): InputError {
  if (evidence.hasLabelsFile) {
    const message = 'No column of the labels file holds classes that fit the predictions; choose one.';
    return new InputError('no-truth', message, CHOOSE_TRUTH);
  }
  const output = evidence.findOutput();
  const cause = output ? ` (${quote(output.name)} follows the scores exactly, so it is a prediction)` : '';
  return new InputError(
    'no-truth',
    `No column holds the true labels${cause}; choose the file or the column that has them.`,
    { fix: { kind: 'labels-file' } },
  );
}
