import { problem, Refusal, type Problem } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import { isNumeric } from '../cells/label';
import type { Field } from '../field';
import { isHighestOf, mapOneToOne, reproduces, shareLevels, tracks } from './evidence';
import { findClassScores } from './groups';
import { holdsLabels, isBookkeeping, isByRank, isPlainLabel, saysPrediction, saysTruth } from './kinds';
import { labelFinder, sameName } from './names';
import { sideOf, splitKindOf } from './words';

export interface Search {
  /** Where to look for the truth. */
  readonly candidates: readonly Field[];
  /** The fields of the prediction file. */
  readonly beside: readonly Field[];
  /** Whether the candidates are those of a labels file. */
  readonly apart: boolean;
}

export interface Guess<T> {
  readonly found: T;
  /** Present where the guess is likely rather than sure. */
  readonly doubt?: Problem;
}

interface Rule {
  /** Completes "… was taken for the truth because". */
  readonly reason: string;
  readonly picks: (field: Field, clues: Clues) => boolean;
  /** Whether a field that this rule alone picks needs no warning. */
  readonly isSure: (field: Field, clues: Clues) => boolean;
}

/** In order of strength. The first rule that picks anything decides; if it picks several, the user is asked. */
const RULES: readonly Rule[] = [
  { reason: 'its name says so', picks: saysTruth, isSure: () => true },
  {
    reason: 'its name says label, although the scores reproduce it exactly',
    picks: isPlainLabel,
    isSure: (field, clues) => !clues.isOutput(field) || clues.rivalsOf(field).length === 0,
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
    isSure: (field, clues) => clues.rivalsOf(field).length === 0,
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
    const picked = mergeTwins(
      narrow(
        clues.labelFields.filter((field) => picks(field, clues)),
        clues,
      ),
      clues,
    );
    if (picked.length > 1) {
      const message = `Any of ${quoteList(
        picked.map(({ name }) => name),
        'or',
      )} could be the truth; choose one.`;
      throw new Refusal(
        'ambiguous-columns',
        picked.length === 2 ? message.replace('Any', 'Either') : message,
        CHOOSE_TRUTH,
      );
    }
    if (picked.length === 0) continue;
    const [found] = picked;
    if (isSure(found, clues)) return { found };
    return {
      found,
      doubt: problem(
        'guessed-columns',
        `${quote(found.name)} was taken for the truth because ${reason}.`,
        CHOOSE_TRUTH,
      ),
    };
  }
  throw noTruth(clues);
}

const CHOOSE_TRUTH = { fix: { kind: 'choose', what: 'truth' } } as const;
/** Comparing every pair of columns of a very wide file would take too long, and would settle nothing. */
const MOST_COMPARED = 40;

/** The questions that the rules ask about a field, in the light of the others. */
class Clues {
  readonly inOwnFile: boolean;
  readonly labelFields: readonly Field[];
  readonly predictedLabels: readonly Field[];
  private readonly scores: readonly Field[];

  constructor(private readonly search: Search) {
    const { candidates, beside } = search;
    this.inOwnFile = search.apart;
    this.labelFields = candidates.filter((field) => holdsLabels(field) && !saysPrediction(field) && !isByRank(field));
    this.predictedLabels = beside.filter((field) => holdsLabels(field) && field.says('predicted'));
    const named = beside.filter(
      (field) => field.kind === 'number' && saysPrediction(field) && !this.predictedLabels.includes(field),
    );
    this.scores = named.length > 0 ? named : beside.filter((field) => field.isContinuous);
  }

  /** A label column that the scores give exactly is the model's own output. As the truth it would score perfectly. */
  isOutput(field: Field): boolean {
    if (this.inOwnFile) return false;
    if (this.scores.slice(0, MOST_COMPARED).some((score) => reproduces(score, field))) return true;
    return field.levels.length > 2 && this.classScores(field).some(({ fields }) => isHighestOf(fields, field));
  }

  couldBeTruth(field: Field): boolean {
    const isSplit = field.levels.some((level) => splitKindOf(level) === 'training');
    const enoughClasses = field.levels.length > 1 || (this.inOwnFile && this.labelFields.length === 1);
    return !isBookkeeping(field) && !isSplit && enoughClasses && this.fitsPredictions(field) && !this.isOutput(field);
  }

  /** Two classes fit any score. More need predictions that have them too. */
  fitsPredictions(field: Field): boolean {
    const classes = field.levels.length;
    if (classes <= 2) return true;
    if (classes > 20 && classes === field.keys.length && !(this.inOwnFile && this.labelFields.length === 1))
      return false;
    const others = this.inOwnFile
      ? this.search.beside.filter((other) => holdsLabels(other) && !isBookkeeping(other))
      : this.predictedLabels;
    if (others.some((other) => other.levels.length > 2 && shareLevels(other, field))) return true;
    // Without any names, two columns of the same classes are the truth and the prediction in some order.
    if (this.scores.length === 0 && this.labelFields.length <= 3)
      return this.labelFields.some((other) => other !== field && shareLevels(other, field));
    return (
      this.labelFields.length <= MOST_COMPARED && this.classScores(field).some(({ fields }) => fields.length >= classes)
    );
  }

  /** `churn` beside `churn_pred`; in a labels file, also a column with the very name of a prediction. */
  namesPrediction(field: Field): boolean {
    return this.search.beside.some((other) =>
      saysPrediction(other)
        ? field.stem !== '' && other.stem === field.stem
        : this.inOwnFile && sameName(other, field) && !isBookkeeping(other),
    );
  }

  /** Numbers and yes or no are in any feature; other words shared with the predictions are no accident. */
  sharesClassNames(field: Field): boolean {
    const names = field.levels.filter((level) => !isNumeric(level) && sideOf(level) === 0);
    const findLabel = labelFinder(names);
    return (
      this.predictedLabels.some(({ levels }) => levels.some((level) => names.includes(level))) ||
      this.scores.some(({ name }) => findLabel(name) !== undefined)
    );
  }

  isTracked(field: Field): boolean {
    const predictions = [...this.scores, ...this.predictedLabels].slice(0, MOST_COMPARED);
    const sameWords = (other: Field) => other.kind === 'text' && shareLevels(other, field);
    return (
      field.levels.length > 2 ||
      predictions.some((other) => sameWords(other) || (other.kind === 'number' && tracks(other, field)))
    );
  }

  rivalsOf(field: Field): Field[] {
    return this.labelFields.filter(
      (other) => other !== field && !other.says('decoy') && this.couldBeTruth(other) && !mapOneToOne(other, field),
    );
  }

  private classScores(field: Field) {
    return findClassScores(this.scores, field.levels);
  }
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
  // `label` beside `real_time` is still the truth.
  if (
    candidates.some((field) => isPlainLabel(field) && holdsLabels(field)) &&
    named.every((field) => field.stem !== '')
  )
    return;
  throw notClassification(named[0]);
}

export function notClassification(truth: Field): Refusal {
  const message = `${quote(truth.name)} holds continuous values, not classes, so this looks like regression; choose a column of classes as the truth.`;
  return new Refusal('not-classification', message, CHOOSE_TRUTH);
}

function noTruth(clues: Clues): Refusal {
  if (clues.inOwnFile)
    return new Refusal(
      'no-truth',
      'No column of the labels file holds classes that fit the predictions; choose one.',
      CHOOSE_TRUTH,
    );
  const output = clues.labelFields.slice(0, MOST_COMPARED).find((field) => clues.isOutput(field));
  const cause = output ? ` (${quote(output.name)} follows the scores exactly, so it is a prediction)` : '';
  return new Refusal(
    'no-truth',
    `No column holds the true labels${cause}; choose the file or the column that has them.`,
    { fix: { kind: 'labels-file' } },
  );
}
