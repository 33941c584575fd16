import type { Examples } from '../../dataset/examples';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { hasRole, roleOf } from '../../infer/vocabulary';
import type { TextColumn } from '../../read/builders';
import { keyOf, labelOf } from '../../read/cells/label';
import { InputError, problem, type Problem } from '../../shared/problem';
import { quoteList } from '../../shared/text';
import type { ClassColumns } from '../classification/class-data';
import { CHOOSE_SCORE } from '../classification/guess';
import type { ScoreColumns } from '../classification/score-columns';

/** With fewer rows than this, a model may well get every row right. */
const MIN_ROWS = 30;

/**
 * Drops the columns that repeat the truth in every row, unless they are plainly named as predictions. If nothing else
 * is left it asks, because a model can be perfect.
 */
export function withoutCopiesOfTruth(
  layout: ClassColumns,
  { tables: columns, selection: { status } }: Examples,
): { layout: ClassColumns; problems: Problem[] } {
  const truth = columns.texts(layout.truth);
  const agreesInAllRows = (agrees: (row: number) => boolean) => {
    let rows = 0;
    for (let row = 0; row < status.length; row++) {
      if (status[row] !== KEPT || truth.codes[row] === 0) continue;
      if (!agrees(row)) return false;
      rows++;
    }
    return rows >= MIN_ROWS;
  };
  const keyAt = ({ codes, levels }: TextColumn, row: number) => keyOf(labelOf(levels[codes[row]]));
  const copiesLabels = (field: Field) => {
    const texts = columns.texts(field);
    return (
      !isPlainlyPredicted(field) &&
      agreesInAllRows(
        (row) =>
          texts.levels[texts.codes[row]] === truth.levels[truth.codes[row]] || keyAt(texts, row) === keyAt(truth, row),
      )
    );
  };
  const copiesNumbers = ({ fields: [field, ...others] }: ScoreColumns) => {
    if (others.length > 0 || field.isContinuous || field.stem !== '' || isPlainlyPredicted(field)) return false;
    const values = columns.numbers(field);
    return agreesInAllRows((row) => String(values[row]) === keyAt(truth, row));
  };
  const [scores, predicted] = [
    layout.scores.filter((columnSet) => !copiesNumbers(columnSet)),
    layout.predicted.filter((field) => !copiesLabels(field)),
  ];
  const reference = layout.reference && copiesLabels(layout.reference) ? predicted.at(0) : layout.reference;
  const copies = [
    ...layout.scores.filter((columnSet) => !scores.includes(columnSet)),
    ...layout.predicted.filter((field) => !predicted.includes(field)),
  ];
  if (copies.length === 0) return { layout: { ...layout, reference }, problems: [] };

  const start = `${quoteList(copies.map(({ name }) => name))} ${copies.length === 1 ? 'equals' : 'equal'} the truth in every row`;
  if (scores.length + predicted.length === 0) {
    const names = { score: layout.scores.map(({ name }) => name), predicted: layout.predicted.map(({ name }) => name) };
    const readings = [{ title: 'It is the prediction', readOptions: names }];
    const message = `${start}, and so may be a copy of it; confirm it, or choose the predictions.`;
    throw new InputError('copied-truth', message, { ...CHOOSE_SCORE, readings });
  }
  const message = `${start}, and so ${copies.length === 1 ? 'is' : 'are'} not evaluated.`;
  return {
    layout: { ...layout, scores, predicted, reference },
    problems: [problem('unused-columns', message, CHOOSE_SCORE)],
  };
}

/** In `output.target`, only the object is named like a prediction. */
function isPlainlyPredicted({ place, words }: Field): boolean {
  return hasRole(place.parent?.key ?? place.header, 'predicted') && !words.some((word) => roleOf(word) === 'truth');
}
