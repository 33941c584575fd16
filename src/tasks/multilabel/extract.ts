import { memoize } from '../../core/memoize';
import { gather } from '../../core/partition';
import { binaryOfRows } from '../binary/data';
import type { MultilabelData } from './data';

/** Returns a function that copies some rows. It keeps each label's columns, which take a pass over the file to make. */
export function multilabelExtractor(data: MultilabelData): (rows: Int32Array) => MultilabelData {
  const { lists } = data;
  const binary = memoize((index: number) => data.binary(index));
  const [ofTruth, ...ofModels] = lists ? [lists.truth, ...lists.models].map(listExtractor) : [];
  return (rows) => ({
    ...data,
    binary: (index) => binaryOfRows(binary(index), rows),
    lists: lists && {
      evaluated: gather(lists.evaluated, rows, Uint8Array),
      truth: ofTruth(rows),
      models: ofModels.map((extract) => extract(rows)),
    },
  });
}

/** Returns a function that gives, by label, the places among some rows of those that have it. */
function listExtractor(rowsByLabel: readonly Int32Array[]): (rows: Int32Array) => Int32Array[] {
  const labelsByRow: (number[] | undefined)[] = [];
  rowsByLabel.forEach((rows, label) => rows.forEach((row) => (labelsByRow[row] ??= []).push(label)));
  return (rows) => {
    const places = rowsByLabel.map((): number[] => []);
    rows.forEach((row, place) => labelsByRow[row]?.forEach((label) => places[label].push(place)));
    return places.map((ofLabel) => Int32Array.from(ofLabel));
  };
}
