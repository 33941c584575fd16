import { hasNaN } from '../../core/floats';
import type { Examples } from '../../dataset/examples';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import type { Sample } from '../../infer/reading';
import { mentions } from '../../infer/vocabulary';
import type { Job } from '../../read/job';
import type { ReadOptions } from '../../shared/options';
import { isConfidence, predictedLabelsFor } from '../binary/build';
import type { ClassData } from '../classification/class-data';
import type { LabelColumn } from '../classification/labels';
import { classNamedBy } from '../classification/positive';
import { singleScoreColumn, type ScoreColumns } from '../classification/score-columns';

// With several classes, the confidence of a predicted label only orders the errors. It changes no number.

/** The lone scores that are the confidence of predicted labels. One that is named so may have any scale, such as 1 to 10. */
export function confidencesAmong(data: ClassData, { positive }: ReadOptions): ScoreColumns[] {
  const trustsName = positive === undefined && data.predicted.length > 0;
  return data.layout.scores.filter(
    (columnSet) =>
      isConfidence(data, columnSet) ||
      (trustsName && columnSet.fields.length === 1 && isNamedConfidence(columnSet.fields[0], data.classes)),
  );
}

/**
 * The scores without which a row cannot be evaluated. With several classes, that leaves out a confidence, and a lone
 * score that no class is evaluated by. Only the rows that lack nothing count towards those classes.
 */
export function neededScores(
  data: Omit<ClassData, 'classes' | 'allClasses'>,
  readOptions: ReadOptions,
): readonly ScoreColumns[] {
  const { layout, columns, selection, truth, predicted } = data;
  const lone = layout.scores.filter(({ fields }) => fields.length === 1);
  const values = lone.map(({ fields }) => columns.numbers(fields[0]));
  const mayHaveSeveral = new Set(truth.classes.filter((label) => label !== undefined)).size > 2;
  if (!mayHaveSeveral || !values.some(hasNaN)) return layout.scores;
  const isComplete = (row: number) =>
    values.every((scores) => !Number.isNaN(scores[row])) &&
    predicted.every((labels) => labels.classes[labels.codes[row]] !== undefined);
  const found = new Set<string | undefined>();
  selection.status.forEach(
    (status, row) => status === KEPT && isComplete(row) && found.add(truth.classes[truth.codes[row]]),
  );
  const classes = [...found].filter((label) => label !== undefined);
  if (classes.length <= 2) return layout.scores;
  const hasOtherModel = predicted.length > 0 || lone.length < layout.scores.length;
  const unused =
    hasOtherModel && readOptions.positive === undefined
      ? lone
      : confidencesAmong({ ...data, classes, allClasses: classes }, readOptions);
  return layout.scores.filter((columnSet) => !unused.includes(columnSet));
}

/**
 * The confidence of each column of predicted labels that has one. If the user chose the predicted labels alone, a column
 * that is named as a confidence is read now.
 */
export async function confidenceByLabels(
  data: ClassData,
  confidences: readonly ScoreColumns[],
  { tables, readOptions, stack }: Examples,
  { sample, job }: { readonly sample: Sample; readonly job: Job },
): Promise<Map<LabelColumn | undefined, Float64Array>> {
  const unchosen = (readOptions.predicted && confidences.length === 0 ? sample.predictionFields : [])
    .filter((field) => field.kind === 'number' && isNamedConfidence(field, data.classes))
    .filter(({ stem }) => stem === '' || data.layout.predicted.some((labels) => labels.stem === stem));
  if (unchosen.length > 0) await tables.load({ numbers: unchosen }, job);
  const fields = [
    ...confidences.map((columnSet) => columnSet.fields[0]),
    ...unchosen.flatMap((field) => stack?.names.map((name, index) => field.ofModel({ index, name })) ?? field),
  ];
  // Where several fit the same labels, the first one is kept.
  return new Map(fields.toReversed().map((field) => [predictedLabelsFor(data, field), tables.numbers(field)]));
}

function isNamedConfidence(field: Field, classes: readonly string[]): boolean {
  return (
    field.hasRole('score') &&
    mentions(field.name, 'confidence') &&
    classNamedBy([singleScoreColumn(field)], classes) === undefined
  );
}
