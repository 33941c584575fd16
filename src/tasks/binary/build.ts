import { sumOf } from '../../core/counts';
import { areasOf } from '../../core/curve';
import { isRare } from '../../core/rare';
import { LEFT_OUT, NEGATIVE, POSITIVE, sortScores } from '../../core/sorted-scores';
import type { Selection } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { negates } from '../../infer/vocabulary';
import { keyOf } from '../../read/cells/label';
import { problem, question, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ClassData } from '../classification/class-data';
import type { LabelColumn } from '../classification/labels';
import { withMissingWrong } from '../classification/missing';
import { classNamedBy, conventionalPositive, givenClass } from '../classification/positive';
import type { ScoreColumns } from '../classification/score-columns';
import { confidenceWarnings, otherModelWarning, scoresOneClass } from './confidence';
import { labelsModel, type BinaryData, type BinaryModel } from './data';
import { isWorseThanChance } from './problems';

/** Builds the binary problem of a file with two classes, or of the given class against the rest. */
export function binaryData(data: ClassData, given: string | undefined): { data: BinaryData; problems: Problem[] } {
  const { classes, layout } = data;
  const known =
    given === undefined
      ? (classNamedBy(layout.scores, classes) ?? conventionalPositive(classes))
      : givenClass(given, data.allClasses);
  if (known !== undefined) {
    const made = dataFor(data, known);
    const isConvention = given === undefined && classNamedBy(layout.scores, classes) === undefined;
    const guessed = isConvention ? negationWarning(data, made.data) : [];
    if (guessed.length > 0) askIfInverted(data, made.data);
    return { ...made, problems: [...guessed, ...made.problems] };
  }

  const [first, second] = classes;
  const trial = dataFor(data, first).data;
  const lone = trial.models.find(
    (_, index) => layout.scores.at(index)?.fields.length === 1 && !isConfidence(data, layout.scores[index]),
  );
  const { positives, negatives, ...sorted } = sortScores(trial.truth, (lone ?? trial.models[0]).scores, data.weights);
  const firstWins = lone
    ? (areasOf({ positives, negatives, ...sorted }).rocAuc ?? 1) >= 0.5
    : positives.total <= negatives.total;
  const [positive, other] = firstWins ? [first, second] : [second, first];
  const made = dataFor(data, positive);
  const message = `${quote(positive)} was taken for the positive class because ${lone ? 'its rows score higher' : 'it is the rarer one'}.`;
  const readOptions = lone ? { positive: other, lowerIsPositive: data.sign === 1 } : { positive: other };
  const warning = problem('guessed-positive', message, {
    fix: { kind: 'apply', title: `Use ${quote(other)}`, readOptions },
  });
  return { ...made, problems: [warning, ...made.problems] };
}

/** `fraud` is the one of interest beside `not_fraud`, but `safe` is not beside `unsafe`, nor is the commoner class. */
function negationWarning({ truth, selection }: ClassData, { positive, negative }: BinaryData): Problem[] {
  if (negative === undefined || !negates(keyOf(negative), keyOf(positive))) return [];
  const counts = selection.tally(truth);
  const isCommoner = sumOf(counts.filter((_, level) => truth.classes[level] === positive)) * 2 > sumOf(counts);
  if (!isCommoner && !keyOf(negative).startsWith('un')) return [];
  const message = `${quote(positive)} was taken for the positive class only because ${quote(negative)} is its negation.`;
  return [
    problem('guessed-positive', message, {
      fix: { kind: 'apply', title: `Use ${quote(negative)}`, readOptions: { positive: negative } },
    }),
  ];
}

/** Asks for the positive class if it was guessed, and every score clearly rises with the other class. */
function askIfInverted({ layout, sign, weights }: ClassData, { truth, models, positive, negative }: BinaryData): void {
  const isInverted = ({ scores }: BinaryModel) => {
    const sorted = sortScores(truth, scores, weights);
    return isWorseThanChance(areasOf(sorted).rocAuc, sorted);
  };
  const scored = models.slice(0, layout.scores.length);
  const areLone = scored.length > 0 && layout.scores.every(({ fields }) => fields.length === 1);
  if (negative === undefined || sign === -1 || !areLone || !scored.every(isInverted)) return;
  throw question(
    'guessed-positive',
    `The scores rise with ${quote(negative)}, not with ${quote(positive)}; choose the positive class.`,
    [
      { title: `${quote(negative)} is positive`, readOptions: { positive: negative } },
      {
        title: `${quote(positive)} is positive, and has lower scores`,
        readOptions: { positive, lowerIsPositive: true },
      },
      { title: `${quote(positive)} is positive`, readOptions: { positive } },
    ],
  );
}

/** Codes each row as `POSITIVE` if it has the class, `NEGATIVE` if it has another, or `LEFT_OUT`. */
function againstRest(column: LabelColumn, positive: string, selection: Selection): Uint8Array {
  const sides = column.classes.map((label) =>
    label === undefined ? LEFT_OUT : label === positive ? POSITIVE : NEGATIVE,
  );
  return selection.recodeToSides(column, sides);
}

/** Whether a lone score is the confidence of whichever class was predicted, rather than the score of one class. */
export function isConfidence(data: ClassData, columnSet: ScoreColumns): boolean {
  return confidenceKind(data, columnSet) === 'confidence';
}

/** Returns `ruled-out` if the score has the range of a confidence but the rows contradict it. Scans the rows. */
function confidenceKind(data: ClassData, columnSet: ScoreColumns): 'confidence' | 'ruled-out' | 'none' {
  const [field] = columnSet.fields;
  const labels = predictedLabelsFor(data, field);
  if (!labels || !mayBeConfidence(data, columnSet)) return 'none';
  return data.classes.length <= 2 && scoresOneClass(data, field, labels) ? 'ruled-out' : 'confidence';
}

/**
 * Whether the score has the range of a confidence. It must hardly ever be below 1/k for k classes. With two classes, some row
 * predicted negative must also score above some row predicted positive.
 */
function mayBeConfidence(data: ClassData, { fields: [field, ...others] }: ScoreColumns): boolean {
  const { selection, classes } = data;
  const reference = predictedLabelsFor(data, field);
  if (!reference || others.length > 0 || classNamedBy([{ name: '', fields: [field], keys: [] }], classes) !== undefined)
    return false;
  const values = data.columns.numbers(field);
  const positive = conventionalPositive(classes.slice(0, 2)) ?? classes[0];
  const sides = againstRest(reference, positive, selection);
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  const certain = certaintyOf(field);
  const least = certain * (1 / Math.max(2, classes.length) - 0.001);
  let outside = 0;
  for (let row = 0; row < sides.length; row++) {
    const side = sides[row];
    if (side === LEFT_OUT || Number.isNaN(values[row])) continue;
    if (values[row] < least || values[row] > certain * 1.001) {
      if (!isRare(++outside, sides.length)) return false;
      continue;
    }
    low[side] = Math.min(low[side], values[row]);
    high[side] = Math.max(high[side], values[row]);
  }
  if (classes.length > 2) return true;
  return low[POSITIVE] === Infinity ? high[NEGATIVE] > certain / 2 : high[NEGATIVE] > low[POSITIVE];
}

/** The predicted labels that belong to a confidence: `pred_b` for `conf_b`, or else the file's first ones. */
export function predictedLabelsFor({ layout, predicted, reference }: ClassData, score: Field): LabelColumn | undefined {
  const sameStemIndex = layout.predicted.findIndex(({ stem, model }) =>
    model ? model.index === score.model?.index : stem === score.stem,
  );
  return reference && sameStemIndex >= 0 ? predicted[sameStemIndex] : reference;
}

/**
 * The confidence that means certain: 1, or 100 if it is in percent. Only the column's name can tell a percentage from a
 * score that happens to lie between 50 and 100.
 */
function certaintyOf(field: Field): number {
  return !field.isProbability && field.stem === '' && field.hasRole('score') ? 100 : 1;
}

function dataFor(data: ClassData, positive: string): { data: BinaryData; problems: Problem[] } {
  const { classes, layout, selection, sign } = data;
  const problems: Problem[] = [];
  const reference = data.reference && againstRest(data.reference, positive, selection);

  const scored = layout.scores.map((columnSet): BinaryModel => {
    const set = data.sets.get(columnSet);
    if (set) {
      const column = set.classes.indexOf(positive);
      return column < 0 ? labelsModel(set.name, new Uint8Array(selection.status.length)) : set.modelOf(column);
    }
    const [field] = columnSet.fields;
    const values = data.columns.numbers(field);
    const labels = predictedLabelsFor(data, field);
    const kind = confidenceKind(data, columnSet);
    if (!labels || kind !== 'confidence') {
      if (labels && kind === 'ruled-out') problems.push(otherModelWarning(field, labels));
      return {
        name: field.modelName,
        kind: field.hasRole('margin') ? 'margin' : 'score',
        scores: { values, sign, type: field.place.type },
      };
    }
    const message = `${quote(field.name)} is the confidence of the predicted class, so 1 minus it is the score where ${quote(positive)} was not predicted.`;
    problems.push(problem('confidence-score', message), ...confidenceWarnings(data, field, labels, positive));
    const certain = certaintyOf(field);
    const sides = againstRest(labels, positive, selection);
    const positiveScores = values.map((value, row) =>
      sides[row] === LEFT_OUT ? NaN : (sides[row] === POSITIVE ? value : certain - value) / certain,
    );
    return { name: field.modelName, kind: 'score', scores: { values: positiveScores, sign: 1, type: 'float64' } };
  });
  const labelled = data.predicted.map((column) => labelsModel(column.name, againstRest(column, positive, selection)));
  const others = classes.filter((label) => label !== positive);
  const truth = againstRest(data.truth, positive, selection);
  const negative = others.length === 1 ? others[0] : undefined;
  const binary = { truth, positive, negative, models: [...scored, ...labelled], reference };
  return { data: data.missingIsWrong ? withMissingWrong(binary) : binary, problems };
}
