import { BLOCK_ROWS, inBlocks } from '../../core/blocks';
import type { ProbabilitiesIn } from '../../core/confident-learning';
import { isRare } from '../../core/rare';
import { probabilitiesOf } from '../../core/score-units';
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
  /** By column. Logits have gone through a softmax. */
  readonly probabilitiesIn: ProbabilitiesIn;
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
  const scoresIn = (from: number, to: number) => columns.map((scores) => scores.subarray(from, to));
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
    const probabilitiesIn: ProbabilitiesIn = (from, to) =>
      scoresIn(from, to).map((scores) => probabilitiesOf(scores, sign, unit));
    return {
      name,
      columns,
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
  return { name, columns, classes, modelOf, shownScore, probabilitiesIn, note: problem('softmax', message) };
}

/** Whether the scores add up to 1 or to 100 percent, and in how many rows they do not; `undefined` unless those are rare. */
export function probabilitySums(
  columns: readonly Float64Array[],
  status: Uint8Array,
): { oddRows: number; unit: 'percent' | undefined } | undefined {
  const counts = { kept: 0, farFromOne: 0, farFromHundred: 0 };
  const reused = new Float64Array(BLOCK_ROWS);
  inBlocks(status.length, (from, to) => {
    const sums = reused.subarray(0, to - from).fill(0);
    for (const scores of columns) addProbabilities(sums, scores.subarray(from, to), -SUM_TOLERANCE);
    countSums(counts, sums, status.subarray(from, to));
  });
  const { kept, farFromOne, farFromHundred } = counts;
  const oddRows = Math.min(farFromOne, farFromHundred);
  if (!isRare(oddRows, kept)) return undefined;
  return { oddRows, unit: farFromHundred < farFromOne ? 'percent' : undefined };
}

/** A score below `least` is no probability, and makes its row's sum infinite. */
function addProbabilities(sums: Float64Array, scores: Float64Array, least: number): void {
  for (let row = 0; row < sums.length; row++) {
    // A conditional expression with `Infinity` would allocate a number for each row.
    if (scores[row] < least) sums[row] += Infinity;
    else sums[row] += scores[row];
  }
}

function countSums(
  counts: Record<'kept' | 'farFromOne' | 'farFromHundred', number>,
  sums: Float64Array,
  status: Uint8Array,
): void {
  for (let row = 0; row < sums.length; row++) {
    if (status[row] !== KEPT || Number.isNaN(sums[row])) continue;
    counts.kept++;
    if (Math.abs(sums[row] - 1) > SUM_TOLERANCE) counts.farFromOne++;
    if (Math.abs(sums[row] / 100 - 1) > SUM_TOLERANCE) counts.farFromHundred++;
  }
}
