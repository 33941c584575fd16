import { highestColumn } from '../../core/softmax';
import { LEFT_OUT } from '../../core/sorted-scores';
import { lacksScore } from '../../dataset/score-rows';
import { type Selection } from '../../dataset/selection';
import type { TextColumn } from '../../read/builders';
import { compareLabels } from '../../read/cells/label';
import { labelsModel, type BinaryData } from '../binary/data';
import type { ClassScores } from '../classification/class-scores';
import type { LabelColumn } from '../classification/labels';
import { withMissingWrong } from '../classification/missing';
import type { MulticlassData, MulticlassModel } from './data';

export interface MulticlassColumns {
  readonly truth: LabelColumn;
  readonly sets: readonly ClassScores[];
  readonly predicted: readonly LabelColumn[];
  readonly confidenceOf?: ReadonlyMap<LabelColumn | undefined, Float64Array>;
  /** Those of the truth and the predicted labels. */
  readonly classes: readonly string[];
  readonly selection: Selection;
  readonly sign: 1 | -1;
  readonly missingIsWrong: boolean;
}

export function multiclassData({ sets, selection, sign, missingIsWrong, ...data }: MulticlassColumns): MulticlassData {
  // Each row's column with the highest score. A row that lacks a score has the level after the last column.
  const highest = sets.map(({ rows, classes }): TextColumn => {
    const top = rows.highest ?? highestColumn(rows.columns, sign);
    const codes = missingIsWrong ? top.map((column, row) => (lacksScore(rows, row) ? classes.length : column)) : top;
    return { codes, levels: [...classes, ''] };
  });
  // A class with a score column counts only if it is ever true or ever predicted.
  const seen = new Set(data.classes);
  for (const [set, top] of highest.entries()) {
    if (sets[set].classes.every((label) => seen.has(label))) continue;
    const rowsByColumn = selection.tally(top);
    for (const [column, label] of sets[set].classes.entries()) if (rowsByColumn[column] > 0) seen.add(label);
  }
  const classes = [...seen].sort(compareLabels);
  const indexOf = new Map<string | undefined, number>(classes.map((label, index) => [label, index]));
  const indices = (column: LabelColumn, ofMissing = classes.length) =>
    selection.recodeToIndices(
      column,
      column.classes.map((label) => indexOf.get(label) ?? ofMissing),
    );

  const truth = indices(data.truth, -1);
  const models: MulticlassModel[] = sets.map(
    ({ name, rows: { columns }, classes: columnClasses, shownScore, probabilitiesIn }, set) => {
      const classOf = columnClasses.map((label) => indexOf.get(label) ?? -1);
      const columnOf = new Int32Array(classes.length).fill(-1);
      classOf.forEach((index, column) => index >= 0 && (columnOf[index] = column));
      const byColumn = [...classOf.map((index) => (index < 0 ? classes.length : index)), classes.length];
      const predicted = selection.recodeToIndices(highest[set], byColumn);
      return { name, hasScores: true, predicted, scores: { columns, columnOf, sign, shownScore, probabilitiesIn } };
    },
  );
  models.push(
    ...data.predicted.map((column) => ({
      name: column.name,
      hasScores: false,
      predicted: indices(column),
      confidence: data.confidenceOf?.get(column),
    })),
  );

  const binary = (index: number): BinaryData => ({
    truth: isClass(truth, index),
    positive: classes[index],
    negative: undefined,
    reference: undefined,
    models: models.map(({ name, predicted, scores, confidence }, model) =>
      scores && scores.columnOf[index] >= 0
        ? sets[model].modelOf(scores.columnOf[index])
        : { ...labelsModel(name, isClass(predicted, index)), confidence },
    ),
  });
  return { classes, truth, models, binary: missingIsWrong ? (index) => withMissingWrong(binary(index)) : binary };
}

export function isClass(indices: Int32Array, wanted: number): Uint8Array {
  const sides = new Uint8Array(indices.length);
  for (let row = 0; row < sides.length; row++)
    sides[row] = indices[row] < 0 ? LEFT_OUT : indices[row] === wanted ? 1 : 0;
  return sides;
}
