import { problem, Refusal } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import type { Field } from '../field';
import { Clues } from './clues';
import { mapOneToOne, shareLevels } from './evidence';
import { CHOOSE_TRUTH, type Guess, type Search } from './guess';
import { holdsLabels, isPlainLabel, saysPrediction, saysTruth } from './kinds';

interface Rule {
  /** Completes "… was taken for the truth because". */
  readonly reason: string;
  readonly picks: (field: Field, clues: Clues) => boolean;
  /** Whether a field that this rule alone picks needs no warning. */
  readonly isSure: (field: Field, clues: Clues) => boolean;
}

/** In order of strength. The first rule that picks anything decides; if it picks several, the user is asked. */
const RULES: readonly Rule[] = [
  {
    reason: 'its name says so',
    picks: (field, clues) => saysTruth(field) && !clues.isMisnamed(field),
    isSure: () => true,
  },
  {
    reason: 'its name says label, although the scores reproduce it exactly',
    picks: (field, clues) => isPlainLabel(field) && !clues.isMisnamed(field),
    isSure: (field, clues) => !clues.isOutput(field) || !clues.hasRival(field),
  },
  {
    reason: 'a prediction is named after it',
    picks: (field, clues) => clues.couldBeTruth(field) && clues.namesPrediction(field),
    isSure: () => true,
  },
  {
    reason: 'the predictions use its classes',
    picks: (field, clues) => clues.couldBeTruth(field) && clues.sharesClassNames(field),
    isSure: () => true,
  },
  {
    reason: 'its name has a word for a label',
    picks: (field, clues) => clues.couldBeTruth(field) && field.says('label'),
    isSure: (field, clues) => !clues.hasRival(field),
  },
  {
    reason: 'it is the only column of labels left',
    picks: (field, clues) => clues.couldBeTruth(field) && !field.says('decoy'),
    isSure: (field, clues) => field.place.header === '' || clues.inOwnFile || clues.isTracked(field),
  },
  {
    reason: 'it is the only column of labels, although its name suggests a result',
    picks: (field, clues) => clues.couldBeTruth(field),
    isSure: () => false,
  },
];

export function findTruth(search: Search): Guess<Field> {
  const clues = new Clues(search);
  refuseRegression(search);
  for (const { reason, picks, isSure } of RULES) {
    const matching = clues.labelFields.filter((field) => picks(field, clues));
    const picked = mergeTwins(narrow(matching, clues), clues);
    if (picked.length === 0) continue;
    const [found] = picked;
    const contenders =
      picked.length > 1 ? picked : [...new Set([found, ...clues.challengersOf(found), ...clues.lookalikesOf(found)])];
    if (contenders.length > 1) throw ambiguous(contenders);
    if (isSure(found, clues)) return { found };
    const message = `${quote(found.name)} was taken for the truth because ${reason}.`;
    return { found, doubt: problem('guessed-columns', message, CHOOSE_TRUTH) };
  }
  throw noTruth(clues);
}

/** Among several equally named columns, those whose classes fit the predictions. */
function narrow(picked: readonly Field[], clues: Clues): readonly Field[] {
  const fitting =
    picked.length > 1 ? picked.filter((field) => field.levels.length > 1 && clues.fitsPredictions(field)) : [];
  return fitting.length > 0 ? fitting : picked;
}

/** A class's number and its name are one candidate. The one in the predictions' own terms stands for both. */
function mergeTwins(picked: readonly Field[], clues: Clues): readonly Field[] {
  const [first, ...others] = picked;
  const areTwins = (other: Field) => mapOneToOne(first, other) && (!shareLevels(first, other) || first.says('truth'));
  if (others.length === 0 || !others.every(areTwins)) return picked;
  const inSameTerms = picked.find((field) => clues.predictedLabels.some((predicted) => shareLevels(predicted, field)));
  return [
    inSameTerms ??
      picked.find((field) => clues.sharesClassNames(field)) ??
      picked.find((field) => field.kind === 'number') ??
      first,
  ];
}

function refuseRegression({ candidates, beside, apart }: Search): void {
  const strong = candidates.filter(saysTruth);
  const named = strong.length > 0 ? strong : candidates.filter(isPlainLabel);
  const predicts = beside.some((field) => field.kind === 'number' && (saysPrediction(field) || apart));
  if (named.length === 0 || !predicts || named.some((field) => !field.isContinuous)) return;
  // `label` is still the truth beside `real_time`, or beside an `expected_value` that no probability could predict.
  const hasProbability = beside.some((field) => saysPrediction(field) && field.isContinuous && field.isProbability);
  const isFeature = (field: Field) => field.stem !== '' || (hasProbability && !field.isProbability);
  if (named.every(isFeature) && candidates.some((field) => isPlainLabel(field) && holdsLabels(field))) return;
  throw notClassification(named[0]);
}

function ambiguous(fields: readonly Field[]): Refusal {
  const names = fields.map(({ name }) => name);
  const message = `${names.length === 2 ? 'Either' : 'Any'} of ${quoteList(names, 'or')} could be the truth; choose one.`;
  return new Refusal('ambiguous-columns', message, CHOOSE_TRUTH);
}

export function notClassification(truth: Field): Refusal {
  const message = `${quote(truth.name)} holds continuous values, not classes, so this looks like regression; choose a column of classes as the truth.`;
  return new Refusal('not-classification', message, CHOOSE_TRUTH);
}

function noTruth(clues: Clues): Refusal {
  if (clues.inOwnFile) {
    const message = 'No column of the labels file holds classes that fit the predictions; choose one.';
    return new Refusal('no-truth', message, CHOOSE_TRUTH);
  }
  const output = clues.findOutput();
  const cause = output ? ` (${quote(output.name)} follows the scores exactly, so it is a prediction)` : '';
  return new Refusal(
    'no-truth',
    `No column holds the true labels${cause}; choose the file or the column that has them.`,
    { fix: { kind: 'labels-file' } },
  );
}
