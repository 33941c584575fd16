import { groupBy } from '../../core/group-by';
import { labelFinder } from '../../infer/affixes';
import { evidenceWhere, type Evidence } from '../../infer/evidence';
import type { Field } from '../../infer/field';
import {
  holdsLabels,
  isBookkeeping,
  isByRank,
  isNamedPrediction,
  isNamedTruth,
  isPlainLabel,
  isUnique,
  truthNameEvidence,
} from '../../infer/kinds';
import { namedLike } from '../../infer/names';
import type { Sample } from '../../infer/reading';
import { isHighestOf, mapOneToOne, reproduces, separates, shareLevels } from '../../infer/relations';
import { agreementSkill } from '../../infer/skill';
import { hasRole, polarityOf, splitKindOf } from '../../infer/vocabulary';
import { isNumeric } from '../../read/cells/label';
import { findClassScores } from '../classification/score-columns';

/** Comparing every pair of columns of a very wide file would take too long, and would not be conclusive. */
const MAX_COMPARED = 40;

/** Tests of whether a field is the truth. Each takes the file's other columns into account. */
export class TruthTests {
  readonly labelFields: readonly Field[];
  private readonly hasLabelsFile: boolean;
  private readonly predictedLabels: readonly Field[];
  private readonly scores: readonly Field[];
  /** The columns that could be predicted labels and have more than two classes. */
  private readonly severalClasses: readonly Field[];
  private readonly predictedStems: ReadonlySet<string>;
  private readonly hasSameNamedColumn: (field: Field) => boolean;

  constructor({ truthFields, predictionFields, hasLabelsFile }: Sample) {
    this.hasLabelsFile = hasLabelsFile;
    this.labelFields = truthFields.filter(
      (field) =>
        holdsLabels(field) &&
        !isByRank(field) &&
        (!isNamedPrediction(field) || isOutcomeOfScore(field, predictionFields)),
    );
    const isPredictedLabel = (field: Field) => holdsLabels(field) && field.hasRole('predicted');
    const labels = new Set(this.labelFields);
    const predictions = predictionFields.filter((field) => isNamedPrediction(field) && !labels.has(field));
    this.predictedLabels = predictions.filter(isPredictedLabel);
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

  evidenceFor(field: Field): Evidence[] {
    const ofName = truthNameEvidence(field);
    const hasCounterpart = isNamedPrediction(field) || this.hasCounterpart(field);
    if (field.isContinuous) {
      const isEstimated = this.scores.some(
        (score) => score.isContinuous && (field.isProbability || !score.isProbability),
      );
      return [
        ...ofName,
        ...evidenceWhere({ continuous: true, 'has-counterpart': hasCounterpart, 'unpredicted-amounts': !isEstimated }),
      ];
    }
    const isPlain = isPlainLabel(field) && !isNamedTruth(field);
    const isMisfit = !this.fitsPredictions(field);
    const isAllDifferent = isMisfit && isUnique(field) && field.keys.length > 10 && !this.sharesClasses(field);
    const hasAlike = () => this.plainLabelsLike(field).length > 0;
    return [
      ...ofName,
      ...evidenceWhere({
        'holds-classes': true,
        'has-counterpart': hasCounterpart,
        'agrees-with-label': isNamedTruth(field) && this.plainLabelsLike(field).some((label) => agree(field, label)),
        'one-class':
          field.levels.length === 1 &&
          this.labelFields.some(
            (other) => other !== field && ofName.length > 0 && truthNameEvidence(other)[0] === ofName[0],
          ),
        'follows-scores': isPlain && this.isOutput(field),
        'may-be-predicted': !isNamedTruth(field) && ofName.length > 0 && this.mayBePredicted(field),
        'all-different': isAllDifferent,
        'unpredicted-classes':
          isMisfit && !isAllDifferent && !hasCounterpart && !hasTwoMainClasses(field) && !hasAlike(),
      }),
    ];
  }

  /**
   * Whether the scores reproduce a column exactly. It is then the model's own output, and using it as the truth would
   * give a perfect result.
   */
  private isOutput(field: Field): boolean {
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
  private fitsPredictions(field: Field): boolean {
    const classes = field.levels.length;
    if (classes <= 2) return true;
    if (classes > 20 && classes === field.keys.length && !(this.hasLabelsFile && this.labelFields.length === 1))
      return false;
    if (this.sharesClasses(field)) return true;
    // Without any names, two columns of the same classes are the truth and the prediction in some order.
    if (this.scores.length === 0 && this.labelFields.length <= 3)
      return this.labelFields.some((other) => other !== field && shareLevels(other, field));
    return (
      this.labelFields.length <= MAX_COMPARED && this.classScores(field).some(({ fields }) => fields.length >= classes)
    );
  }

  /**
   * Whether a prediction is named after the field, as `churn_pred` is after `churn`, or has its classes. A field of a
   * labels file also counts if the prediction file has a column with the same name.
   */
  hasCounterpart(field: Field): boolean {
    if ((field.stem !== '' && this.predictedStems.has(field.stem)) || this.hasSameNamedColumn(field)) return true;
    if (field.isContinuous) return false;
    // Two numbers, or yes and no, are too common to count.
    const names = field.levels.filter((level) => !isNumeric(level) && polarityOf(level) === 0);
    const levels = new Set(field.levels);
    const hasSameNumbers = ({ levels: others }: Field) =>
      others.length > 2 &&
      others.filter((level) => levels.has(level)).length > 0.8 * Math.max(others.length, levels.size);
    const findLabel = labelFinder(names);
    return (
      this.predictedLabels.some(
        (other) => hasSameNumbers(other) || other.levels.some((level) => levels.has(level) && names.includes(level)),
      ) ||
      (names.length > 0 && this.scores.some(({ name }) => findLabel(name) !== undefined))
    );
  }

  isPredicted(field: Field): boolean {
    const predictions = [this.scores, this.predictedLabels].flatMap((fields) => fields.slice(0, MAX_COMPARED));
    const sameWords = (other: Field) => other.kind === 'text' && shareLevels(other, field);
    return (
      field.levels.length > 2 ||
      predictions.some((other) => sameWords(other) || (other.kind === 'number' && separates(other, field)))
    );
  }

  /**
   * Where the field has another numbering, the one of the two that the predicted labels agree with far better. Spark, for
   * example, trains on `indexedLabel` and keeps `label` beside it.
   */
  renumbered(field: Field): { field: Field; original: Field } | undefined {
    const predicted = this.predictedLabels.at(0);
    if (!predicted || this.hasLabelsFile || !shareLevels(field, predicted)) return undefined;
    const rowsRight = ({ keys }: Field) => keys.filter((key, row) => key !== '' && key === predicted.keys[row]).length;
    const [best, ...others] = this.labelFields
      .filter((other) => other === field || (other.hasRole('label', 'truth') && shareLevels(other, predicted)))
      .slice(0, MAX_COMPARED)
      .filter((other) => other === field || mapOneToOne(other, field))
      .sort((a, b) => rowsRight(b) - rowsRight(a));
    const isClear = rowsRight(best) - rowsRight(field) > 3 * Math.sqrt(predicted.keys.length - rowsRight(field));
    return others.includes(field) && isClear ? { field: best, original: field } : undefined;
  }

  inTermsOfPredictions(spellings: readonly Field[]): Field {
    const isShared = (field: Field) => this.predictedLabels.some((predicted) => shareLevels(predicted, field));
    return spellings.find(isShared) ?? spellings.find(({ kind }) => kind === 'number') ?? spellings[0];
  }

  /** A column that the scores reproduce exactly, if there is one. */
  findOutput(): Field | undefined {
    return this.labelFields.slice(0, MAX_COMPARED).find((field) => this.isOutput(field));
  }

  private sharesClasses(field: Field): boolean {
    return this.severalClasses.some((other) => shareLevels(other, field));
  }

  private plainLabelsLike(field: Field): Field[] {
    const isAlike = (other: Field) => other.levels.length > 2 === field.levels.length > 2 && shareLevels(other, field);
    return this.hasLabelsFile
      ? []
      : this.labelFields.filter((other) => other !== field && isPlainLabel(other) && isAlike(other));
  }

  /**
   * A single confidence column implies a column of predicted labels. If no name identifies that, it may be this field,
   * given that another column has the same classes.
   */
  private mayBePredicted(field: Field): boolean {
    const [score] = this.scores;
    const isConfidence = this.scores.length === 1 && score.isProbability && score.min >= 1 / field.levels.length;
    if (!isConfidence || this.hasLabelsFile || this.predictedLabels.length > 0) return false;
    const hasSameClasses = (other: Field) => field.levels.every((level) => other.levels.includes(level));
    return this.labelFields
      .filter((other) => other !== field && !other.hasRole('unrelated') && !isBookkeeping(other) && !isUnique(other))
      .some((other) => hasSameClasses(other) && !mapOneToOne(other, field) && !this.isOutput(other));
  }

  private classScores(field: Field) {
    return findClassScores(this.scores, field.levels);
  }
}

/** A name such as `elo_prob_outcome`, beside the score `elo_prob`. */
function isOutcomeOfScore({ words, levels }: Field, fields: readonly Field[]): boolean {
  const scoreName = words.slice(0, -1).join(' ');
  return (
    levels.length === 2 &&
    hasRole(words[words.length - 1], 'label', 'truth') &&
    !hasRole(scoreName, 'predicted') &&
    fields.some((field) => field.isContinuous && field.words.join(' ') === scoreName)
  );
}

function agree(a: Field, b: Field): boolean {
  return (agreementSkill(a.keys, b.keys)?.value ?? 0) > 0.3;
}

/** Whether two classes cover at least 80% of the rows. The other values are then probably typos. */
function hasTwoMainClasses({ keys }: Field): boolean {
  const known = keys.filter((key) => key !== '');
  const sizes = [...groupBy(known, (key) => key).values()].map(({ length }) => length).sort((a, b) => b - a);
  return sizes[0] + sizes[1] >= 0.8 * known.length;
}
