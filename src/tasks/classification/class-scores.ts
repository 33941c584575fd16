import { isRare } from '../../core/rare';
import { logOddsOf } from '../../core/softmax';
import type { Columns } from '../../dataset/column-store';
import { KEPT } from '../../dataset/selection';
import { SUM_TOLERANCE } from '../../infer/relations';
import { problem, type Problem } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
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
  /** One row's value of `modelOf(column)`, without computing the whole column. */
  readonly shownScore: (column: number, row: number) => number;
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
  const oddRows = improbableRows(columns, status);
  if (oddRows !== undefined) {
    const modelOf = (column: number): BinaryModel => {
      const { place, model } = fields[column];
      return {
        name: fields.length === 2 && !model ? place.name : name,
        kind: 'score',
        scores: { values: columns[column], sign, type: place.type },
      };
    };
    const message = `The scores of ${quote(name)} are probabilities, except in ${plural(oddRows, 'row')} where they do not add up to 1; if that marks a failure, leave those cells empty.`;
    const note = oddRows > 0 ? problem('odd-scores', message) : undefined;
    return { name, columns, classes, modelOf, shownScore: (column, row) => columns[column][row], note };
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
  const scoresAt = (row: number) => columns.map((scores) => scores.subarray(row, row + 1));
  const shownScore = (column: number, row: number) => sign * logOddsOf(scoresAt(row), sign)(column)[0];
  return { name, columns, classes, modelOf, shownScore, note: problem('softmax', message) };
}

/** The number of rows whose scores do not add up to 1, or to 100 percent; `undefined` unless such rows are rare. */
export function improbableRows(columns: readonly Float64Array[], status: Uint8Array): number | undefined {
  const sums = new Float64Array(status.length);
  for (const scores of columns) addProbabilities(sums, scores, -SUM_TOLERANCE);
  const kept = sums.filter((sum, row) => status[row] === KEPT && !Number.isNaN(sum));
  const countFar = (total: number) =>
    kept.reduce((far, sum) => far + Number(Math.abs(sum / total - 1) > SUM_TOLERANCE), 0);
  const odd = Math.min(countFar(1), countFar(100));
  return isRare(odd, kept.length) ? odd : undefined;
}

/** A score below `least` is no probability, and makes its row's sum infinite. */
function addProbabilities(sums: Float64Array, scores: Float64Array, least: number): void {
  for (let row = 0; row < sums.length; row++) sums[row] += scores[row] < least ? Infinity : scores[row];
}
