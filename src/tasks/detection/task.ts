import type { JoinedTables } from '../../dataset/joined-tables';
import type { Field } from '../../infer/field';
import { polarityOf } from '../../infer/vocabulary';
import type { ReadOptions } from '../../shared/options';
import { InputError, problem } from '../../shared/problem';
import { fileName, quote } from '../../shared/text';
import type { Task } from '../task';
import { findBoxFields, type BoxFields } from './columns';
import { readDetection, type BoxFiles } from './read';

/** Boxes on images, in a file of predictions and a file of the truth. Each image becomes one row. */
export const detectionTask: Task = {
  async regroup(files, readOptions, job) {
    const fields = findBothFields(files, readOptions);
    return fields && readDetection(fields, readOptions, job);
  },
  detect: () => undefined,

  warnIfMissed({ hasItems, truth, predicted }, { all, hasLabelsFile }) {
    const boxes = hasItems || hasLabelsFile || predicted.length > 0 ? undefined : findBoxFields(all.predictionFields);
    if (!boxes?.label || boxes.label.name !== truth.at(0)?.name) return [];
    const message = `The rows are boxes, and ${quote(truth[0].name)} is taken for their truth; a detector is judged against a file of true boxes instead.`;
    return [
      problem('guessed-columns', message, {
        fix: { kind: 'apply', title: 'Evaluate as a detector', readOptions: { task: 'detection' } },
      }),
    ];
  },
};

/** `undefined` leaves the files to another task. It throws if they hold boxes but lack a part. */
function findBothFields({ predictions, labels }: JoinedTables, readOptions: ReadOptions): BoxFiles | undefined {
  const isCertain = readOptions.task !== undefined || predictions.table.boxCatalog !== undefined;
  const { id: image, boxFormat } = readOptions;
  const [own, ofTruth] = [predictions, labels].map((store) => store && findBoxFields(store.fields, { image }));
  if (!own) {
    if (!isCertain && !labels?.table.boxCatalog) return undefined;
    throw new InputError(
      'no-predictions',
      'This file has no boxes; write a row for each, with its image, class, xmin, ymin, xmax, ymax and score.',
      { fix: { kind: 'choose', what: 'task' } },
    );
  }
  if (!labels || !ofTruth) {
    if (!isCertain && (labels || classifiesBoxes(predictions.fields, own, readOptions))) return undefined;
    const cause = labels
      ? `${quote(fileName(labels.path))} has no boxes`
      : own.score
        ? 'These are detections, with no truth beside them'
        : 'These boxes have no scores; if they are the truth, evaluate the detections instead, or else';
    throw new InputError(
      'no-truth',
      `${cause}${own.score || labels ? ';' : ''} choose the file or the folder with the true boxes.`,
      { fix: { kind: 'labels-file' } },
    );
  }
  const predicted =
    findBoxFields(predictions.fields, { image, label: readOptions.predicted?.[0], score: readOptions.score?.[0] }) ??
    own;
  const truth = findBoxFields(labels.fields, { image, label: readOptions.truth }) ?? ofTruth;
  if (!predicted.score && truth.score?.isContinuous)
    throw new InputError(
      'no-predictions',
      `Only ${quote(fileName(labels.path))} has scores, so the files seem to be swapped; evaluate that one, with this one as its labels.`,
    );
  if (readOptions.lowerIsPositive || readOptions.positive !== undefined || (readOptions.score?.length ?? 0) > 1)
    throw new InputError('bad-option', 'Boxes have one score, in which higher is surer, and no positive class.', {
      fix: {
        kind: 'apply',
        title: 'Drop those choices',
        readOptions: { lowerIsPositive: false, positive: undefined, score: undefined },
      },
    });
  return {
    predicted: {
      store: predictions,
      fields: { ...predicted, format: boxFormat ?? predicted.format, area: undefined, crowd: undefined },
    },
    truth: { store: labels, fields: { ...truth, score: undefined } },
  };
}

/** Whether a table with a box in each row has a truth of its own, as the output of a classifier of crops does. */
function classifiesBoxes(fields: readonly Field[], { label, place }: BoxFields, readOptions: ReadOptions): boolean {
  const others = fields.filter((field) => !place.includes(field));
  const isFlag = label?.levels.length === 2 && label.levels.every((level) => polarityOf(level) !== 0);
  const hasPrediction = others.some(
    (field) => field !== label && field.hasRole('predicted') && !field.isContinuous && !field.place.parent,
  );
  return (
    readOptions.truth !== undefined ||
    readOptions.positive !== undefined ||
    isFlag ||
    hasPrediction ||
    others.some((field) => field.hasRole('truth'))
  );
}
