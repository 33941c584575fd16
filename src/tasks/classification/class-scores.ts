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
  const sums = probabilitySums(columns, status);
  if (sums) {
    const { oddRows, unit } = sums;
    const modelOf = (column: number): BinaryModel => {
      const { place, model } = fields[column];
      return {
        name: fields.length === 2 && !model ? place.name : name,
        kind: 'score',
        unit,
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
    unit: 'log-odds',
    scores: { values: logOdds(column), sign: 1, type: 'float64' },
  });
  const scoresAt = (row: number) => columns.map((scores) => scores.subarray(row, row + 1));
  const shownScore = (column: number, row: number) => sign * logOddsOf(scoresAt(row), sign)(column)[0];
  return { name, columns, classes, modelOf, shownScore, note: problem('softmax', message) };
}

/** Whether the scores add up to 1 or to 100 percent, and in how many rows they do not; `undefined` unless those are rare. */
export function probabilitySums(
  columns: readonly Float64Array[],
  status: Uint8Array,
): { oddRows: number; unit: 'percent' | undefined } | undefined {
  const sums = new Float64Array(status.length);
  for (const scores of columns) addProbabilities(sums, scores, -SUM_TOLERANCE);
  const kept = sums.filter((sum, row) => status[row] === KEPT && !Number.isNaN(sum));
  const countFar = (total: number) =>
    kept.reduce((far, sum) => far + Number(Math.abs(sum / total - 1) > SUM_TOLERANCE), 0);
  const [farFromOne, farFromHundred] = [1, 100].map(countFar);
  const oddRows = Math.min(farFromOne, farFromHundred);
  if (!isRare(oddRows, kept.length)) return undefined;
  return { oddRows, unit: farFromHundred < farFromOne ? 'percent' : undefined };
}

/** A score below `least` is no probability, and makes its row's sum infinite. */
function addProbabilities(sums: Float64Array, scores: Float64Array, least: number): void {
  for (let row = 0; row < sums.length; row++) sums[row] += scores[row] < least ? Infinity : scores[row];
}
