import { probabilitiesOf } from '../../core/score-units';
import { highestColumn } from '../../core/softmax';
import type { Grouping } from '../../dataset/grouping';
import { hashKey } from '../../read/cells/key';
import { cellText } from '../../read/cells/text';
import { InputError } from '../../shared/problem';
import { countText, quote, quoteList } from '../../shared/text';
import { aggregateBinary } from '../binary/aggregate';
import { labelsModel, type BinaryData, type BinaryModel } from '../binary/data';
import type { Aggregation } from '../task';
import { isClass } from './build';
import type { MulticlassData, MulticlassModel } from './data';

/** Each group as one row, in the place of its first. The class with the highest aggregated score, or the most votes, is predicted. */
export function aggregateMulticlass(data: MulticlassData, aggregation: Aggregation): MulticlassData {
  const truth = agreedTruth(data, aggregation.grouping);
  const byClass = data.classes.map((_, index) => {
    const binary = data.binary(index);
    // As scores, predicted labels keep their share of the votes.
    const asScores = { ...binary, models: binary.models.map((model): BinaryModel => ({ ...model, kind: 'score' })) };
    const scores = aggregateBinary(asScores, aggregation).models;
    const votes = data.models.every(({ hasScores }) => hasScores)
      ? []
      : aggregateBinary(asScores, { ...aggregation, by: 'mean' }).models;
    return binary.models.map(({ kind, unit }, model) => ({
      kind,
      unit,
      scores: (data.models[model].hasScores ? scores : votes)[model].scores,
    }));
  });
  const models = data.models.map(({ name, hasScores, scores: before }, model): MulticlassModel => {
    const classScores = byClass.map((ofClass) => ofClass[model].scores);
    const columnOf = Int32Array.from(classScores, (_, index) => (before && before.columnOf[index] < 0 ? -1 : index));
    const firstScored = columnOf.findIndex((column) => column >= 0);
    const { sign } = classScores[Math.max(0, firstScored)];
    const columns = classScores.map(({ values }, index) =>
      columnOf[index] < 0 ? values.map(() => -sign * Infinity) : values,
    );
    const predicted = highestColumn(columns, sign).map((index, row) => {
      if (truth[row] < 0) return -1;
      return hasScores || columns[index][row] > 0 ? index : data.classes.length;
    });
    const probabilitiesIn = (from: number, to: number) =>
      columns.map((scores, index) => probabilitiesOf(scores.subarray(from, to), sign, byClass[index][model].unit));
    return {
      name,
      hasScores,
      predicted,
      scores: before && { columns, columnOf, sign, shownScore: (column, row) => columns[column][row], probabilitiesIn },
    };
  });
  const binary = (index: number): BinaryData => ({
    truth: isClass(truth, index),
    positive: data.classes[index],
    negative: undefined,
    reference: undefined,
    models: models.map(({ name, predicted }, model) =>
      byClass[index][model].kind === 'labels'
        ? labelsModel(name, isClass(predicted, index))
        : { name, ...byClass[index][model] },
    ),
  });
  return { classes: data.classes, truth, models, binary };
}

function agreedTruth({ truth, classes }: MulticlassData, { of, count, hashes, field }: Grouping): Int32Array {
  const classOf = new Int32Array(count).fill(-1);
  return truth.map((index, row) => {
    const known = classOf[of[row]];
    if (index < 0 || known === index) return -1;
    if (known < 0) return (classOf[of[row]] = index);
    const hash = hashes()[row];
    const value = field.cells.find((cell) => hashKey(cell) === hash);
    const group = value === undefined ? `that of row ${countText(row + 1)}` : quote(cellText(value));
    const message = `The rows whose ${quote(field.name)} is ${group} are both ${quoteList([classes[known], classes[index]])}, so they cannot become one row; choose one class, or do not aggregate.`;
    throw new InputError('row-mismatch', message, { fix: { kind: 'choose', what: 'positive' } });
  });
}
