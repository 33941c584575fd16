import { memoize } from '../../core/memoize';
import { weightOf, type Evidence } from '../../infer/evidence';
import { Field } from '../../infer/field';
import { isNamedPrediction, isNamedTruth, isPlainLabel } from '../../infer/kinds';
import { producerRules } from '../../infer/producers';
import type { Sample } from '../../infer/reading';
import { mapOneToOne, shareLevels } from '../../infer/relations';
import { InputError, problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import { CHOOSE_TRUTH } from '../classification/guess';
import { TruthTests } from './truth-tests';

export interface TruthCandidate {
  readonly field: Field;
  readonly evidence: readonly Evidence[];
  readonly warnings: readonly Problem[];
}

/** The most columns whose values are compared with the predictions. */
const MAX_EXAMINED = 200;

/** The columns that could be the truth, with the most evidence first. */
export function truthCandidates(sample: Sample): TruthCandidate[] {
  const { truthAmong } = sample.hasLabelsFile ? {} : producerRules(sample.files.predictions);
  const truthFields = sample.truthFields.filter(({ name }) => truthAmong?.includes(name) ?? true);
  const tests = new TruthTests({ ...sample, truthFields });
  const isNamed = (field: Field) => isNamedTruth(field) || isPlainLabel(field);
  const named = tests.labelFields.filter(isNamed);
  // Nothing outweighs a whole name that fits, so a wide file's other columns need no look.
  const isSettled = named.some((field) => weightOf(tests.evidenceFor(field)) >= weightOf(['whole-truth-name']));
  const others = tests.labelFields.filter((field) => !isSettled && !isNamed(field) && tests.couldBeTruth(field));
  const related = others.filter((field) => !field.hasRole('unrelated') || tests.hasCounterpart(field));
  const predictsNumbers = sample.predictionFields.some(
    (field) => field.kind === 'number' && (isNamedPrediction(field) || sample.hasLabelsFile),
  );
  const fields = [
    ...named,
    ...(named.length + related.length > 0 ? related : others),
    ...truthFields.filter((field) => field.isContinuous && isNamed(field) && predictsNumbers),
  ];
  const ranked = fields
    .map((field) => ({ field, evidence: tests.evidenceFor(field) }))
    .sort((a, b) => weightOf(b.evidence) - weightOf(a.evidence))
    .slice(0, MAX_EXAMINED);

  // Among equals, those that the predictions follow come first, so that a question offers them.
  const candidates = mergeEquivalent(ranked, tests).map((candidate) => {
    const isPredicted = memoize(() => tests.isPredicted(candidate.field));
    return { candidate, weight: weightOf(candidate.evidence), isPredicted };
  });
  return candidates
    .sort((a, b) => b.weight - a.weight || Number(b.isPredicted()) - Number(a.isPredicted()))
    .map(({ candidate, isPredicted }) => {
      const { field, evidence } = candidate;
      const isUnproven = evidence.length === 1 && field.place.header !== '' && !sample.hasLabelsFile;
      if (field.hasRole('unrelated') && evidence.length === 1)
        return guessed(candidate, 'it is the only column of labels, although its name suggests a result');
      if (isUnproven && !isPredicted()) return guessed(candidate, 'it is the only column of labels left');
      return evidence.includes('follows-scores') && candidates.length > 1
        ? guessed(candidate, 'its name says label, although the scores reproduce it exactly')
        : candidate;
    });
}

/**
 * Columns that hold the same classes as numbers and as names are one candidate, with the evidence of the best. The one
 * that is written as the predictions are stands for them.
 */
function mergeEquivalent(ranked: readonly Omit<TruthCandidate, 'warnings'>[], tests: TruthTests): TruthCandidate[] {
  const merged = new Set<Field>();
  return ranked.flatMap(({ field, evidence }, place): TruthCandidate[] => {
    if (merged.has(field)) return [];
    const later = place < MAX_MERGED && !field.isContinuous ? ranked.slice(place + 1) : [];
    const twins = later.filter(
      (other) => other.field.levels.length === field.levels.length && mapOneToOne(field, other.field),
    );
    const renumbered = tests.renumbered(field);
    // Two equal names with the same classes may be a truth and its perfect prediction.
    const equals = twins.filter((twin) => weightOf(twin.evidence) === weightOf(evidence)).map((twin) => twin.field);
    const isPair = (twin: Field) => equals.includes(twin) && shareLevels(field, twin) && !field.hasRole('truth');
    for (const twin of twins) if (renumbered || !isPair(twin.field)) merged.add(twin.field);
    if (renumbered) {
      const reason = `it is ${quote(renumbered.original.name)} renumbered as the predictions are`;
      return [guessed({ field: renumbered.field, evidence, warnings: [] }, reason)];
    }
    const spellings = [field, ...equals.filter((twin) => merged.has(twin))];
    return [{ field: tests.inTermsOfPredictions(spellings), evidence, warnings: [] }];
  });
}

const MAX_MERGED = 10;

function guessed(candidate: TruthCandidate, reason: string): TruthCandidate {
  const message = `${quote(candidate.field.name)} was taken for the truth because ${reason}.`;
  return { ...candidate, warnings: [problem('guessed-columns', message, CHOOSE_TRUTH)] };
}

export function notClassification(truth: Field): InputError {
  const message = `${quote(truth.name)} holds continuous values, not classes, so this looks like regression; choose a column of classes as the truth.`;
  return new InputError('not-classification', message, CHOOSE_TRUTH);
}

export function noTruth(sample: Sample): InputError {
  if (sample.hasLabelsFile) {
    const message = 'No column of the labels file holds classes that fit the predictions; choose one.';
    return new InputError('no-truth', message, CHOOSE_TRUTH);
  }
  const output = new TruthTests(sample).findOutput();
  const cause = output ? ` (${quote(output.name)} follows the scores exactly, so it is a prediction)` : '';
  const message = `No column holds the true labels${cause}; choose the file or the column that has them.`;
  return new InputError('no-truth', message, { fix: { kind: 'labels-file' } });
}
