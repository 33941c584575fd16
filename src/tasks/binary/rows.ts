import type { MatrixRows, RowSet } from '../task';
import { type BinaryData } from './data';

/** The rows of a cell, the furthest from the threshold or the most confident first. */
export function binaryRows(
  data: BinaryData,
  model: number,
  cell: Exclude<MatrixRows, { of: 'kind' }>,
  lowestFlaggedAt: (row: number) => number,
): RowSet {
  const { truth, models } = data;
  const { scores, kind, confidence } = models[model];
  const { values, sign } = scores;
  const names = sideNames(data);
  const flagOf = (row: number) => Number(sign * values[row] >= lowestFlaggedAt(row));
  const describe: RowSet['describe'] = (rows) =>
    rows.map((row) => ({
      truth: names[truth[row]],
      predicted: names[flagOf(row)],
      score: kind === 'labels' ? confidenceAt(confidence, row) : values[row],
    }));
  const byConfidence = confidence && ((row: number) => confidenceAt(confidence, row) ?? -Infinity);
  if (cell.of === 'errors') {
    const distance = (row: number) =>
      Math.abs(sign * values[row] - (Number.isFinite(lowestFlaggedAt(row)) ? lowestFlaggedAt(row) : 0));
    return { keyOf: (row) => (truth[row] === 1 - flagOf(row) ? (byConfidence ?? distance)(row) : NaN), describe };
  }
  const [side, flag] =
    cell.of === 'matrix' ? SIDES[cell.cell] : [names.indexOf(cell.truth), names.indexOf(cell.predicted)];
  const toward = flag === 1 ? sign : -sign;

  const keyOf = (row: number) =>
    truth[row] === side && flagOf(row) === flag ? (byConfidence?.(row) ?? toward * values[row]) : NaN;
  return { keyOf, describe };
}

/** The names of the negative and the positive class. */
export function sideNames({ positive, negative }: BinaryData): string[] {
  return [negative ?? `not ${positive}`, positive];
}

/** The truth and the flag of each cell. */
const SIDES = { tp: [1, 1], fp: [0, 1], fn: [1, 0], tn: [0, 0] };

/** A row's confidence, if its predicted label has one. */
export function confidenceAt(confidence: Float64Array | undefined, row: number): number | undefined {
  return confidence && !Number.isNaN(confidence[row]) ? confidence[row] : undefined;
}
