import { sumOf } from '../../../core/counts';
import { groupBy } from '../../../core/group-by';
import { keyOf } from '../../../read/cells/label';
import type { RowOutcome } from '../../../shared/rows';
import { wordsIn } from '../../../shared/words';
import type { SampledColumn } from './features';

// Tells by its values whether a column was computed from the truth or the predictions, whatever its name.

/** What a model did on one row. */
export interface Outcome extends Pick<RowOutcome, 'truth' | 'predicted' | 'score'> {
  readonly loss: number;
}

/** Returns the test for columns that have one value for each of these outcomes. */
export function derivedTest(outcomes: readonly Outcome[]): (column: SampledColumn) => boolean {
  const rows = [...outcomes.keys()];
  const by = (keyOfRow: (outcome: Outcome) => unknown) => [...groupBy(rows, (row) => keyOfRow(outcomes[row])).values()];
  const cells = by(({ truth, predicted }) => `${truth}\0${predicted}`);
  const partitions = [cells, by(({ truth }) => truth), by(({ predicted }) => predicted), by(({ loss }) => loss)];
  const scores = outcomes.map(({ score }) => score ?? NaN);
  const losses = outcomes.map(({ loss }) => loss);
  const labels = (['truth', 'predicted'] as const).map((side) => outcomes.map((outcome) => keyOf(outcome[side])));

  const isDerivedNumber = (numbers: ArrayLike<number>, isProbability: boolean) => {
    const withScore = rankCorrelation(cells, numbers, scores);
    if (withScore > 0.95 || separatesErrors(rows, numbers, losses)) return true;
    if (rankCorrelation([rows], numbers, losses) > 0.95) return true;
    // Another model's score follows this model's, or at least the classes.
    const withClasses = Math.max(...partitions.slice(1, 3).map((parts) => explainedShare(parts, numbers)));
    return isProbability ? withScore > 0.5 || withClasses > 0.25 : rankCorrelation([rows], numbers, scores) > 0.85;
  };
  return ({ field, holds, numbers, texts }) => {
    if (holds === 'numbers') return isDerivedNumber(numbers, field.isProbability);
    if (partitions.some((parts) => isConstantIn(parts, texts))) return true;
    if (holds === 'texts') return quotesPrediction(texts, outcomes);
    const keys = texts.map((text) => keyOf(field.labelOf(text)));
    return (
      labels.some((ofSide) => kappa(keys, ofSide) > 0.5) || (holds === 'values' && cutsScores(cells, texts, scores))
    );
  };
}

type Parts = readonly (readonly number[])[];

/** Whether a part's rows nearly always agree, although rows taken at random often would not. */
function isConstantIn(parts: Parts, texts: readonly string[]): boolean {
  const differing = (rows: readonly number[]) =>
    rows.filter((row, at) => at > 0 && texts[row] !== texts[rows[at - 1]]).length;
  const shares = [...groupBy(texts, (text) => text).values()].map(({ length }) => length / texts.length);
  const byChance = (texts.length - parts.length) * (1 - sumOf(shares.map((share) => share * share)));
  // Where the file is sorted by the column, neighbours agree anyway, so each row is compared with a distant one.
  const interleaved = parts.map((rows) =>
    rows.map((_, at) => rows[at % 2 ? Math.ceil(rows.length / 2) + (at >> 1) : at >> 1]),
  );
  return byChance >= 10 && sumOf(interleaved.map(differing)) <= 0.03 * byChance;
}

/** Whether the values are bands of the score, such as "low" and "high". */
function cutsScores(cells: Parts, texts: readonly string[], scores: readonly number[]): boolean {
  if (scores.some(Number.isNaN) || new Set(scores).size < 20) return false;
  let [changes, byChance] = [0, 0];
  for (const rows of cells) {
    const ordered = rows.toSorted((a, b) => scores[a] - scores[b]);
    changes += ordered.filter((row, at) => at > 0 && texts[row] !== texts[ordered[at - 1]]).length;
    byChance +=
      rows.length -
      sumOf([...groupBy(rows, (row) => texts[row]).values()].map(({ length }) => length ** 2)) / rows.length;
  }
  return byChance >= 20 && changes <= 0.1 * byChance;
}

/** Agreement beyond chance, from 0 to 1. */
function kappa(keys: readonly string[], labels: readonly string[]): number {
  const [byKey, byLabel] = [keys, labels].map((values) => groupBy(values, (value) => value));
  const chance =
    sumOf([...byKey].map(([key, { length }]) => length * (byLabel.get(key)?.length ?? 0))) / keys.length ** 2;
  return (keys.filter((key, row) => key === labels[row]).length / keys.length - chance) / (1 - chance);
}

/** Whether the texts of wrong rows name the predicted class and not the true one, as a model's own answer does. */
function quotesPrediction(texts: readonly string[], outcomes: readonly Outcome[]): boolean {
  const wrong = [...outcomes.keys()].filter((row) => outcomes[row].loss > 0).slice(0, 200);
  const shareWith = (side: 'truth' | 'predicted') =>
    wrong.filter((row) => ` ${wordsIn(texts[row]).join(' ')} `.includes(` ${wordsIn(outcomes[row][side]).join(' ')} `))
      .length / wrong.length;
  return Math.abs(shareWith('predicted') - shareWith('truth')) > 0.8;
}

/** Whether nearly every wrong row has a higher number than nearly every right one, or a lower one, as with a loss. */
function separatesErrors(rows: readonly number[], numbers: ArrayLike<number>, losses: readonly number[]): boolean {
  const known = rows.filter((row) => !Number.isNaN(numbers[row]));
  const ranks = ranksOf(known.map((row) => numbers[row])).filter((_, at) => losses[known[at]] > 0);
  const area = (sumOf(ranks) / ranks.length - (ranks.length - 1) / 2) / (known.length - ranks.length);
  return Math.abs(area - 0.5) > 0.495;
}

/** The size of Spearman's correlation within each part, averaged by rows. */
function rankCorrelation(parts: Parts, a: ArrayLike<number>, b: ArrayLike<number>): number {
  let [sum, total] = [0, 0];
  for (const part of parts) {
    const rows = part.filter((row) => !Number.isNaN(a[row] + b[row]));
    if (rows.length < 10) continue;
    const [x, y] = [a, b].map((values) =>
      ranksOf(rows.map((row) => values[row])).map((rank) => rank - (rows.length - 1) / 2),
    );
    const product = (p: number[], q: number[]) => sumOf(p.map((value, at) => value * q[at]));
    sum += rows.length * (Math.abs(product(x, y)) / Math.sqrt(product(x, x) * product(y, y)) || 0);
    total += rows.length;
  }
  return sum / total;
}

/** The share of the numbers' variance that lies between the parts, beyond what chance gives. */
function explainedShare(parts: Parts, numbers: ArrayLike<number>): number {
  const known = parts
    .map((rows) => rows.map((row) => numbers[row]).filter(Number.isFinite))
    .filter(({ length }) => length > 0);
  const squares = (values: number[]) => {
    const mean = sumOf(values) / values.length;
    return sumOf(values.map((value) => (value - mean) ** 2));
  };
  const all = known.flat();
  return 1 - sumOf(known.map(squares)) / (all.length - known.length) / (squares(all) / (all.length - 1));
}

/** From 0. Equal values share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranks = new Array<number>(values.length);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && values[order[to]] === values[order[from]]) to++;
    for (let at = from; at < to; at++) ranks[order[at]] = (from + to - 1) / 2;
  }
  return ranks;
}
