import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import type { Columns } from '../../dataset/column-store';
import { KEPT } from '../../dataset/selection';
import { problem, type Problem } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
import type { BinaryData, BinaryModel } from '../binary/data';
import type { ScoreColumns } from './score-columns';

// With `--missing wrong`, a row without a usable prediction stays in, and counts as an error.

/** Gives each evaluated row without a score the score that is wrong at every threshold. */
export function withMissingWrong(data: BinaryData): BinaryData {
  const { truth } = data;
  const models = data.models.map((model): BinaryModel => {
    const { values, sign } = model.scores;
    const isLabels = model.kind === 'labels';
    const wrongFor = (side: number) => (isLabels ? 1 - side : (side === POSITIVE ? -sign : sign) * Infinity);
    const isMissing = (value: number) => (isLabels ? value === LEFT_OUT : Number.isNaN(value));
    const filled = values.map((value, row) =>
      truth[row] !== LEFT_OUT && isMissing(value) ? wrongFor(truth[row]) : value,
    );
    return { ...model, scores: { ...model.scores, values: filled } };
  });
  return { ...data, models };
}

/** Says how many of a model's predictions count as errors because they are missing. */
export function missingNote(model: string, status: Uint8Array, isMissing: (row: number) => boolean): Problem[] {
  const count = status.reduce((sum, state, row) => sum + Number(state === KEPT && isMissing(row)), 0);
  const message = `${plural(count, 'prediction')} of ${quote(model)} ${count === 1 ? 'is missing or invalid, and counts as an error' : 'are missing or invalid, and count as errors'}.`;
  return count > 0 ? [problem('missing-as-wrong', message)] : [];
}

export function missingScoresNote({ name, fields }: ScoreColumns, columns: Columns, status: Uint8Array): Problem[] {
  const scores = fields.map((field) => columns.numbers(field));
  return missingNote(name, status, (row) => scores.some((values) => Number.isNaN(values[row])));
}
