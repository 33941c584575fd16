import type { ProbabilitiesIn } from '../../core/confident-learning';
import { probabilitiesOf } from '../../core/score-units';
import { logOddsOf } from '../../core/softmax';
import type { Columns } from '../../dataset/column-store';
import { probabilitySums, scoreRowsOf, type ScoreRows } from '../../dataset/score-rows';
import { problem, type Problem } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
import type { BinaryModel } from '../binary/data';
import type { ScoreColumns } from './score-columns';

/** A model with a score for each class. */
export interface ClassScores {
  readonly name: string;
  readonly rows: ScoreRows;
  /** The class of each column. */
  readonly classes: readonly string[];
  /** The score of one column's class against the rest. */
  modelOf(column: number): BinaryModel;
  /** One row's value of `modelOf(column)`, without computing the whole column. */
  readonly shownScore: (column: number, row: number) => number;
  /** By column. Logits have gone through a softmax. */
  readonly probabilitiesIn: ProbabilitiesIn;
  readonly note: Problem | undefined;
}

export function scoreRowsIn({ fields }: ScoreColumns, source: Columns, sign: 1 | -1): ScoreRows {
  const columns = fields.map((field) => source.numbers(field));
  return scoreRowsOf(columns, sign);
}

export function classScoresOf(
  columnSet: ScoreColumns,
  classes: readonly string[],
  rows: ScoreRows,
  status: Uint8Array,
): ClassScores {
  const { name, fields } = columnSet;
  const { columns, sign } = rows;
  const scoresIn = (from: number, to: number) => columns.map((scores) => scores.subarray(from, to));
  const sums = probabilitySums(rows, status);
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
    const probabilitiesIn: ProbabilitiesIn = (from, to) =>
      scoresIn(from, to).map((scores) => probabilitiesOf(scores, sign, unit));
    return {
      name,
      rows,
      classes,
      modelOf,
      shownScore: (column, row) => columns[column][row],
      probabilitiesIn,
      note,
    };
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
  const shownScore = (column: number, row: number) => sign * logOddsOf(scoresIn(row, row + 1), sign)(column)[0];
  const probabilitiesIn: ProbabilitiesIn = (from, to) => {
    const logOddsIn = logOddsOf(scoresIn(from, to), sign);
    return columns.map((_, column) => probabilitiesOf(logOddsIn(column), 1, 'log-odds'));
  };
  return { name, rows, classes, modelOf, shownScore, probabilitiesIn, note: problem('softmax', message) };
}
