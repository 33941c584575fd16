import { BLOCK_ROWS, inBlocks } from './blocks';

/** For each row, the column with the highest score times `sign`; the first on a tie. */
export function highestColumn(columns: readonly Float64Array[], sign: 1 | -1): Int32Array {
  const index = new Int32Array(columns[0].length);
  const best = new Float64Array(Math.min(index.length, BLOCK_ROWS));
  inBlocks(index.length, (from, to) => {
    best.set(columns[0].subarray(from, to));
    for (let column = 1; column < columns.length; column++)
      keepHigher(columns[column].subarray(from, to), sign, column, best, index.subarray(from, to));
  });
  return index;
}

/** `best` has each row's best score so far, and `index` its column. */
function keepHigher(scores: Float64Array, sign: number, column: number, best: Float64Array, index: Int32Array): void {
  for (let row = 0; row < scores.length; row++) {
    if (sign * scores[row] > sign * best[row]) {
      best[row] = scores[row];
      index[row] = column;
    }
  }
}

/**
 * Returns a function that gives a class's log-odds under a softmax: its logit minus the log-sum-exp of the others.
 * Log-odds rank rows as the probabilities would, but do not saturate at 0 and 1, so they make no false ties.
 */
export function logOddsOf(columns: readonly Float64Array[], sign: 1 | -1): (column: number) => Float64Array {
  if (columns.length === 2) {
    return (column) =>
      columns[column].map((logit, row) =>
        logit === columns[1 - column][row] ? 0 : sign * (logit - columns[1 - column][row]),
      );
  }
  const top = highestColumn(columns, sign);
  const second = new Float64Array(top.length).fill(-Infinity);
  const sums = new Float64Array(top.length);
  columns.forEach((logits, column) => {
    for (let row = 0; row < top.length; row++)
      if (top[row] !== column && sign * logits[row] > second[row]) second[row] = sign * logits[row];
  });
  columns.forEach((logits, column) => {
    for (let row = 0; row < top.length; row++)
      if (top[row] !== column) sums[row] += Math.exp(gap(sign * logits[row], second[row]));
  });
  const highest = Float64Array.from(top, (column, row) => sign * columns[column][row]);
  const topLogOdds = highest.map((logit, row) => gap(logit, second[row]) - Math.log(sums[row]));
  const restOverTop = topLogOdds.map((logOdds) => Math.exp(-logOdds));

  return (column) => {
    const logits = columns[column];
    const logOdds = new Float64Array(top.length);
    for (let row = 0; row < top.length; row++) {
      const below = gap(sign * logits[row], highest[row]);
      logOdds[row] =
        top[row] === column ? topLogOdds[row] : below - Math.log1p(Math.max(0, restOverTop[row] - Math.exp(below)));
    }
    return logOdds;
  };
}

/** a − b, except that equal infinities give 0 instead of NaN. */
function gap(a: number, b: number): number {
  return a === b ? 0 : a - b;
}
