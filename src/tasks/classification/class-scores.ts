import { logOddsOf } from '../../core/softmax';
import { SUM_TOLERANCE } from '../../read/columns/evidence';
import type { Columns } from '../../read/plan';
import { KEPT } from '../../read/selection';
import { problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { BinaryModel } from '../binary/data';
import type { ScoreColumns } from './score-columns';

/** A model with a score for each class. */
export interface ClassScores {
  readonly name: string;
  readonly columns: readonly Float64Array[];
  /** The class of each column. */
  readonly classes: readonly string[];
  /** The score of one column's class against the rest. */
  modelOf(column: number): BinaryModel;
  readonly note: Problem | undefined;
}

export function classScoresOf(
  columnSet: ScoreColumns,
  classes: readonly string[],
  source: Columns,
  status: Uint8Array,
  sign: 1 | -1,
): ClassScores {
  const { name, fields } = columnSet;
  const columns = fields.map((field) => source.numbers(field));
  if (areProbabilities(columns, status)) {
    const modelOf = (column: number): BinaryModel => {
      const { place } = fields[column];
      return {
        name: fields.length === 2 ? place.name : name,
        kind: 'score',
        scores: { values: columns[column], sign, type: place.type },
      };
    };
    return { name, columns, classes, modelOf, note: undefined };
  }
  const logOdds = logOddsOf(columns, sign);
  const message =
    columns.length === 2
      ? `The two scores of ${quote(name)} do not add up to 1, so their difference is the score.`
      : `The scores of ${quote(name)} do not add up to 1, so they go through a softmax; each class's threshold is in log-odds.`;
  const modelOf = (column: number): BinaryModel => ({
    name,
    kind: 'margin',
    scores: { values: logOdds(column), sign: 1, type: 'float64' },
  });
  return { name, columns, classes, modelOf, note: problem('softmax', message) };
}

export function areProbabilities(columns: readonly Float64Array[], status: Uint8Array): boolean {
  const sums = new Float64Array(status.length);
  for (const scores of columns) {
    for (let row = 0; row < sums.length; row++) sums[row] += scores[row] < -SUM_TOLERANCE ? Infinity : scores[row];
  }
  const allNear = (total: number) =>
    sums.every((sum, row) => status[row] !== KEPT || Math.abs(sum / total - 1) <= SUM_TOLERANCE);
  return allNear(1) || allNear(100);
}
