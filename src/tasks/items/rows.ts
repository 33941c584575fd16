import { groupsOfRows, type Groups } from '../../core/groups';
import { mixHash } from '../../core/hash';
import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import { datasetOf, type Dataset } from '../../dataset/dataset';
import type { Examples } from '../../dataset/examples';
import { JoinedTables } from '../../dataset/joined-tables';
import type { SelectedRows } from '../../dataset/regroup';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import type { ColumnRoles } from '../../infer/reading';
import { hashKey } from '../../read/cells/key';
import type { Filter } from '../../shared/filter';
import { cellOfOutcome, type ItemOutcome } from '../../shared/item-outcomes';
import { InputError } from '../../shared/problem';
import type { MatrixRows } from '../task';
import type { ItemList } from './matched';

// What the tasks whose rows hold several items share.

/** What became of the files' lines when a task gathered them into examples. */
export interface Gathering {
  /** The column by which the task has paired the predictions with a labels file. */
  readonly pairedBy?: string;
  /** The filters that the task has applied to the lines. */
  readonly where?: readonly Filter[];
  /** The column by which it has told the lines of several runs apart. */
  readonly modelColumn?: string;
  readonly lines?: Pick<SelectedRows, 'skippedRows' | 'lines'>;
}

/** The dataset of examples that hold items, with `POSITIVE` for each that is evaluated. They take no weights. */
export async function itemDataset(
  examples: Examples,
  files: JoinedTables,
  { pairedBy, where = [], modelColumn, lines }: Gathering = {},
): Promise<{ dataset: Dataset; evaluated: Uint8Array }> {
  const dataset = await datasetOf(examples);
  if (dataset.weighting)
    throw new InputError('bad-option', 'Weights and counts are for classifiers; switch them off for this file.', {
      fix: { kind: 'apply', title: 'Switch them off', readOptions: { weight: '', count: '' } },
    });
  if (dataset.isAggregated) refuseAggregating();
  return {
    dataset: {
      ...dataset,
      ...(lines && { skippedRows: dataset.skippedRows + lines.skippedRows, lines: { lines: lines.lines } }),
      files,
      pairedBy: pairedBy ?? dataset.pairedBy,
      where: [...where, ...dataset.where],
      modelColumn: modelColumn ?? dataset.modelColumn,
    },
    evaluated: examples.selection.status.map((status) => (status === KEPT ? POSITIVE : LEFT_OUT)),
  };
}

/** The roles in a table of queries or images, whose items the task has read by itself. */
export function gatheredRoles(truthName: string, roles: Partial<ColumnRoles>): ColumnRoles {
  const none = { truth: [], scores: [], predicted: [], otherLabels: [], hiddenInLists: [] };
  return { truthName, scoresByClass: false, ...none, ...roles };
}

export function refuseAggregating(): never {
  throw new InputError('bad-option', 'Only the rows of a classifier can be aggregated.', {
    fix: { kind: 'apply', title: 'Do not aggregate', readOptions: { aggregate: 'none' } },
  });
}

/** Whether an item with this outcome puts its row in a list. */
export function isListed(cell: MatrixRows, outcome: ItemOutcome): boolean {
  if (cell.of === 'matrix') return cellOfOutcome(outcome) === cell.cell;
  return cell.of === 'kind' ? outcome === cell.kind : outcome !== 'right';
}

/** A row's score in a list, which is that of the surest prediction that puts it there. */
export function listedScore(
  cell: MatrixRows,
  predictions: readonly { readonly outcome: ItemOutcome | 'ignored'; readonly score?: number }[],
): number | undefined {
  const scores = predictions.flatMap(({ outcome, score }) =>
    outcome !== 'ignored' && isListed(cell, outcome) ? (score ?? []) : [],
  );
  return scores.length > 0 ? scores.reduce((a, b) => Math.max(a, b)) : undefined;
}

export function keptRows(evaluated: Uint8Array, keeps: (row: number) => boolean): Uint8Array {
  return evaluated.map((side, row) => (keeps(row) ? side : LEFT_OUT));
}

/** The independent units among some rows: their groups, or else each row by itself. */
export function unitsOf(rows: Int32Array, groups: Groups | undefined): Groups {
  return groups ? groupsOfRows(groups, rows) : { of: rows.map((_, index) => index), count: rows.length };
}

/** The usual fields of the columns that some whole fields are in. */
export function fieldsUnder(all: readonly Field[], whole: readonly Field[]): Field[] {
  return all.filter(({ place }) =>
    whole.some(
      (candidate) =>
        candidate.place.table === place.table &&
        candidate.place.column === place.column &&
        candidate.place.path.every((step, depth) => step === place.path[depth]),
    ),
  );
}

/** By row, a number that is equal for equal items, in this file or another. `numbersOf` gives whole numbers. */
export function rowHashes(
  { firsts, labels }: ItemList,
  names: readonly string[],
  numbersOf: (item: number) => number[],
): Int32Array {
  const ofNames = names.map(hashKey);
  return firsts.subarray(1).map((end, row) => {
    let sum = 0;
    for (let item = firsts[row]; item < end; item++)
      sum += numbersOf(item).reduce(mixHash, mixHash(1, ofNames[labels[item]]));
    return sum;
  });
}
