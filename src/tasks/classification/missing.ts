import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import type { Columns } from '../../dataset/column-store';
import { missingNote } from '../../dataset/missing';
import { type Problem } from '../../shared/problem';
import type { BinaryData, BinaryModel } from '../binary/data';
import type { ScoreColumns } from './score-columns';

// A row without a usable prediction may stay in, and then counts as an error.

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

export function missingScoresNote({ name, fields }: ScoreColumns, columns: Columns, status: Uint8Array): Problem[] {
  const scores = fields.map((field) => columns.numbers(field));
  return missingNote(name, status, (row) => scores.some((values) => Number.isNaN(values[row])));
}
