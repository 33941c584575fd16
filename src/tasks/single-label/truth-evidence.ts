import { groupBy } from '../../core/group-by';
import type { SampledColumns } from '../../dataset/plan';
import { labelFinder } from '../../infer/affixes';
import type { Field } from '../../infer/field';
import {
  holdsLabels,
  isBookkeeping,
  isByRank,
  isNamedPrediction,
  isNamedTruth,
  isPlainLabel,
  isUnique,
} from '../../infer/kinds';
import { namedLike } from '../../infer/names';
import { isHighestOf, mapOneToOne, reproduces, separates, shareLevels } from '../../infer/relations';
import { polarityOf, splitKindOf } from '../../infer/vocabulary';
import { isNumeric } from '../../read/cells/label';
import { findClassScores } from '../classification/score-columns';

/** Comparing every pair of columns of a very wide file would take too long, and would not be conclusive. */
const MAX_COMPARED = 40;

/** The tests that the rules in `truth.ts` apply to a field. Each takes the file's other columns into account. */
export class TruthEvidence {
  readonly hasLabelsFile: boolean;
  readonly labelFields: readonly Field[];
  readonly predictedLabels: readonly Field[];
  private readonly scores: readonly Field[];
  /** The columns that could be predicted labels and have more than two classes. */
  private readonly severalClasses: readonly Field[];
  private readonly predictedStems: ReadonlySet<string>;
  private readonly hasSameNamedColumn: (field: Field) => boolean;
  private plausibleFields: readonly Field[] | undefined;

  constructor({ truthFields, predictionFields, hasLabelsFile }: SampledColumns) {
    this.hasLabelsFile = hasLabelsFile;
    this.labelFields = truthFields.filter(
      (field) => holdsLabels(field) && !isNamedPrediction(field) && !isByRank(field),
    );
    const isPredictedLabel = (field: Field) => holdsLabels(field) && field.hasRole('predicted');
    this.predictedLabels = predictionFields.filter(isPredictedLabel);
    const predictions = predictionFields.filter(isNamedPrediction);
    const named = predictions.filter((field) => field.kind === 'number' && !isPredictedLabel(field));
    this.scores = named.length > 0 ? named : predictionFields.filter((field) => field.isContinuous);
    const labelled = hasLabelsFile
      ? predictionFields.filter((field) => holdsLabels(field) && !isBookkeeping(field))
      : this.predictedLabels;
    this.severalClasses = labelled.filter(({ levels }) => levels.length > 2);
    this.predictedStems = new Set(predictions.map(({ stem }) => stem));
    this.hasSameNamedColumn = namedLike(
      hasLabelsFile ? predictionFields.filter((field) => !isNamedPrediction(field) && !isBookkeeping(field)) : [],
    );
  }

  /**
   * Whether the scores reproduce a column exactly. It is then the model's own output, and using it as the truth would
   * give a perfect result.
   */
  isOutput(field: Field): boolean {
    if (this.hasLabelsFile) return false;
    if (this.scores.slice(0, MAX_COMPARED).some((score) => reproduces(score, field))) return true;
    return field.levels.length > 2 && this.classScores(field).some(({ fields }) => isHighestOf(fields, field));
  }

  couldBeTruth(field: Field): boolean {
    const isSplit = field.levels.some((level) => splitKindOf(level) === 'training');
    const enoughClasses = field.levels.length > 1 || (this.hasLabelsFile && this.labelFields.length === 1);
    return !isBookkeeping(field) && !isSplit && enoughClasses && this.fitsPredictions(field) && !this.isOutput(field);
  }

  /** Two classes fit any score. A column with more classes needs predictions that have those classes too. */
  fitsPredictions(field: Field): boolean {
    const classes = field.levels.length;
    if (classes <= 2) return true;
    if (classes > 20 && classes === field.keys.length && !(this.hasLabelsFile && this.labelFields.length === 1))
      return false;
    if (this.severalClasses.some((other) => shareLevels(other, field))) return true;
    // Without any names, two columns of the same classes are the truth and the prediction in some order.
    if (this.scores.length === 0 && this.labelFields.length <= 3)
      return this.labelFields.some((other) => other !== field && shareLevels(other, field));
    return (
      this.labelFields.length <= MAX_COMPARED && this.classScores(field).some(({ fields }) => fields.length >= classes)
    );
  }

  /**
   * Whether a prediction is named after the field, as `churn_pred` is after `churn`. A field of a labels file also
   * counts if the prediction file has a column with the same name.
   */
  namesPrediction(field: Field): boolean {
    return (field.stem !== '' && this.predictedStems.has(field.stem)) || this.hasSameNamedColumn(field);
  }

  /** Whether the predictions use the field's class names. Numbers, yes and no are too common to count. */
  sharesClassNames(field: Field): boolean {
    const names = field.levels.filter((level) => !isNumeric(level) && polarityOf(level) === 0);
    if (names.length === 0) return false;
    const findLabel = labelFinder(names);
    return (
      this.predictedLabels.some(({ levels }) => levels.some((level) => names.includes(level))) ||
      this.scores.some(({ name }) => findLabel(name) !== undefined)
    );
  }

  isPredictedByScores(field: Field): boolean {
    const predictions = [this.scores, this.predictedLabels].flatMap((own) => own.slice(0, MAX_COMPARED));
    const sameWords = (other: Field) => other.kind === 'text' && shareLevels(other, field);
    return (
      field.levels.length > 2 ||
      predictions.some((other) => sameWords(other) || (other.kind === 'number' && separates(other, field)))
    );
  }

  /** Whether another column could be the truth, and passes the test. */
  hasAlternative(field: Field, test: (alternative: Field) => boolean = () => true): boolean {
    return this.plausible.some((other) => areAlternatives(other, field) && test(other));
  }

  /**
   * Whether a column is named like a truth but cannot be one. One example is `reference` with a unique code in each
   * row. Another is `category` with many classes, when the only score predicts a different column that has two classes.
   */
  isMisnamed(field: Field): boolean {
    if (field.levels.length <= 2 || this.fitsPredictions(field)) return false;
    if (isUnique(field) && field.keys.length > 10) {
      const isPredicted = this.predictedLabels.some((other) => other.levels.length > 2 && shareLevels(other, field));
      return !isPredicted && this.hasAlternative(field);
    }
    if (isNamedTruth(field) || hasTwoMainClasses(field) || this.sharesClassNames(field)) return false;
    const hasCounterpart = this.labelFields.some(
      (other) => other !== field && isPlainLabel(other) && other.levels.length > 2 && shareLevels(other, field),
    );
    return !hasCounterpart && this.hasAlternative(field, (alternative) => this.isPredictedByScores(alternative));
  }

  /**
   * If the field may be a feature, such as `class` or `is_human`, and the predictions do not correlate with it, returns
   * the columns that they do correlate with and that are also named like a truth.
   */
  betterFitsThan(field: Field): Field[] {
    const mayBeFeature =
      !isNamedTruth(field) || (!field.hasRole('label') && (field.stem !== '' || field.words[0] === 'is'));
    if (!mayBeFeature || this.isPredictedByScores(field)) return [];
    return this.plausible.filter(
      (other) =>
        (isPlainLabel(other) || this.namesPrediction(other)) &&
        areAlternatives(other, field) &&
        this.isPredictedByScores(other),
    );
  }

  /**
   * A single confidence column implies a column of predicted labels. If no name identifies it, as with PyCaret's
   * `Label` and `Score`, it may be this field. Returns the other columns with the same classes, any of which could be
   * the truth.
   */
  columnsWithSameClasses(field: Field): Field[] {
    const [score] = this.scores;
    const isConfidence = this.scores.length === 1 && score.isProbability && score.min >= 1 / field.levels.length;
    if (!isConfidence || this.hasLabelsFile || isNamedTruth(field) || this.predictedLabels.length > 0) return [];
    const hasSameClasses = (other: Field) =>
      other.levels.length >= field.levels.length && field.levels.every((level) => other.levels.includes(level));
    return this.labelFields
      .filter((other) => other !== field && !other.hasRole('unrelated') && !isBookkeeping(other) && !isUnique(other))
      .filter((other) => hasSameClasses(other) && !mapOneToOne(other, field) && !this.isOutput(other));
  }

  /**
   * Where the picked columns are one truth, another numbering of it that the predicted labels agree with far better.
   * Spark, for example, trains on `indexedLabel` and keeps `label` beside it.
   */
  renumberedTruth([first, ...others]: readonly Field[]): Field | undefined {
    const predicted = this.predictedLabels.at(0);
    if (!predicted || this.hasLabelsFile || !others.every((other) => mapOneToOne(first, other))) return undefined;
    const twins = this.labelFields
      .filter((field) => field.hasRole('label', 'truth') && shareLevels(field, predicted))
      .slice(0, MAX_COMPARED)
      .filter((field) => mapOneToOne(field, first));
    const rowsRight = ({ keys }: Field) => keys.filter((key, row) => key !== '' && key === predicted.keys[row]).length;
    const best = twins.toSorted((a, b) => rowsRight(b) - rowsRight(a)).at(0);
    const rivals = [first, ...others].filter((field) => field !== best && twins.includes(field));
    const isClear = (field: Field) =>
      best && rowsRight(best) - rowsRight(field) > 3 * Math.sqrt(predicted.keys.length - rowsRight(field));
    return rivals.length > 0 && rivals.every(isClear) ? best : undefined;
  }

  /** A column that the scores reproduce exactly, if there is one. */
  findOutput(): Field | undefined {
    return this.labelFields.slice(0, MAX_COMPARED).find((field) => this.isOutput(field));
  }

  private get plausible(): readonly Field[] {
    return (this.plausibleFields ??= this.labelFields.filter(
      (field) => !field.hasRole('unrelated') && this.couldBeTruth(field),
    ));
  }

  private classScores(field: Field) {
    return findClassScores(this.scores, field.levels);
  }
}

function areAlternatives(a: Field, b: Field): boolean {
  return a !== b && !mapOneToOne(a, b);
}

/** Whether two classes cover at least 80% of the rows. The other values are then probably typos. */
function hasTwoMainClasses({ keys }: Field): boolean {
  const known = keys.filter((key) => key !== '');
  const sizes = [...groupBy(known, (key) => key).values()].map(({ length }) => length).sort((a, b) => b - a);
  return sizes[0] + sizes[1] >= 0.8 * known.length;
}
