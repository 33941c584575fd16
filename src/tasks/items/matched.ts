// Predicted and true items, such as spans or boxes, once they are matched. There are no true negatives.
import { averageOf } from '../../core/averages';
import { sumOf } from '../../core/counts';
import type { GroupCounts, Groups } from '../../core/groups';
import { f1Interval, shareIntervals } from '../../core/intervals';
import { gather, rowsByGroup } from '../../core/partition';
import type { SortedScores } from '../../core/sorted-scores';
import { cellOfOutcome, type ItemError, type ItemOutcome } from '../../shared/item-outcomes';
import type { ItemScope } from '../slices';

export interface ItemList {
  /** Row r has the items from `firsts[r]` up to `firsts[r + 1]`. */
  readonly firsts: Int32Array;
  readonly labels: Int32Array;
  /** Each item's size class, where items have one. A right prediction has that of its true item. */
  readonly sizes?: Uint8Array;
}

export interface MatchedItems {
  /** An outcome is `RIGHT`, `IGNORED`, or 1 plus its place in `errorKinds`. */
  readonly predicted: ItemList & { readonly scores: Float64Array; readonly outcomes: Uint8Array };
  /** `foundAt` is the score of the prediction that matches the item, or NaN. */
  readonly truth: ItemList & { readonly foundAt: Float64Array; readonly ignored?: Uint8Array };
  readonly errorKinds: readonly ItemError[];
  /** By true item, whether a kept prediction overlaps it. Such an item is `unmatched` and not `missed`. */
  overlapped?(thresholds: Float64Array): Uint8Array;
}

export const RIGHT = 0;
export const IGNORED = 255;

/** The items of some rows in order, and where each of those rows starts among them. */
export function itemsOfRows(list: ItemList, rows: Int32Array): { items: Int32Array; firsts: Int32Array } {
  const items: number[] = [];
  const firsts = new Int32Array(rows.length + 1);
  rows.forEach((row, index) => {
    for (let item = list.firsts[row]; item < list.firsts[row + 1]; item++) items.push(item);
    firsts[index + 1] = items.length;
  });
  return { items: Int32Array.from(items), firsts };
}

export function isInScope({ labels, sizes }: ItemList, item: number, { label, size }: ItemScope): boolean {
  return (label === undefined || labels[item] === label) && (size === undefined || sizes?.[item] === size);
}

/** Visits each kept prediction of one row, and each true item that is not found. `item` is an index on its own side. */
export type OutcomeWalk = (row: number, visit: (outcome: ItemOutcome, label: number, item: number) => void) => void;

/** `thresholds` are by label. */
export function outcomeWalk(items: MatchedItems, thresholds: Float64Array, scope: ItemScope): OutcomeWalk {
  const { predicted, truth } = items;
  const { labels, scores, outcomes } = predicted;
  const names = ['right', ...items.errorKinds] as const;
  const overlapped = items.overlapped?.(thresholds);
  return (row, visit) => {
    for (let item = predicted.firsts[row]; item < predicted.firsts[row + 1]; item++)
      if (scores[item] >= thresholds[labels[item]] && outcomes[item] !== IGNORED && isInScope(predicted, item, scope))
        visit(names[outcomes[item]], labels[item], item);
    for (let item = truth.firsts[row]; item < truth.firsts[row + 1]; item++)
      if (
        !(truth.foundAt[item] >= thresholds[truth.labels[item]]) &&
        !truth.ignored?.[item] &&
        isInScope(truth, item, scope)
      )
        visit(overlapped?.[item] ? 'unmatched' : 'missed', truth.labels[item], item);
  };
}

/** The counts of some rows: by independent unit, by label and by outcome. */
export function countItems(walk: OutcomeWalk, labels: number, rows: Int32Array, { of, count }: Groups) {
  const cells = (length: number): GroupCounts => {
    const [tp, fp, fn, tn] = [0, 1, 2, 3].map(() => new Float64Array(length));
    return { tp, fp, fn, tn };
  };
  const [byUnit, byLabel] = [cells(count), cells(labels)];
  const byOutcome: Partial<Record<ItemOutcome, number>> = {};
  let unit = 0;
  const visit = (outcome: ItemOutcome, label: number) => {
    if (outcome === 'right') {
      byUnit.tp[unit]++;
      byLabel.tp[label]++;
      return;
    }
    const cell = cellOfOutcome(outcome);
    byOutcome[outcome] = (byOutcome[outcome] ?? 0) + 1;
    byUnit[cell][unit]++;
    byLabel[cell][label]++;
  };
  rows.forEach((row, index) => {
    unit = of[index];
    walk(row, visit);
  });
  const counts = { tp: sumOf(byLabel.tp), fp: sumOf(byLabel.fp), fn: sumOf(byLabel.fn) };
  const shares = (alpha?: number) => shareIntervals({ ...counts, tn: 0 }, undefined, byUnit, alpha);
  const intervals = { precision: shares()(['tp'], ['fp']), recall: shares()(['tp'], ['fn']), f1: f1Interval(shares()) };
  return { totals: { ...counts, ...averageOf(counts) }, intervals, shares, byUnit, byLabel, byOutcome };
}

/**
 * Sorts the scores of the right and the wrong predictions in some rows, apart for each part. `partOf` gives each label's
 * part, or -1 to leave it out. True items that were never predicted count in the total.
 */
export function sortedItems(
  { predicted, truth }: MatchedItems,
  rows: Int32Array,
  scope: ItemScope,
  partOf: Int32Array,
  parts: number,
): SortedScores[] {
  const sideOf = new Int32Array(predicted.scores.length).fill(-1);
  const totals = new Float64Array(parts);
  for (const row of rows) {
    for (let item = predicted.firsts[row]; item < predicted.firsts[row + 1]; item++) {
      const part = partOf[predicted.labels[item]];
      if (part >= 0 && predicted.outcomes[item] !== IGNORED && isInScope(predicted, item, scope))
        sideOf[item] = 2 * part + Number(predicted.outcomes[item] === RIGHT);
    }
    for (let item = truth.firsts[row]; item < truth.firsts[row + 1]; item++)
      if (partOf[truth.labels[item]] >= 0 && !truth.ignored?.[item] && isInScope(truth, item, scope))
        totals[partOf[truth.labels[item]]]++;
  }
  const sides = rowsByGroup(sideOf, 2 * parts).map((items) => gather(predicted.scores, items, Float64Array).sort());
  return Array.from(totals, (total, part) => ({
    positives: { signedScores: sides[2 * part + 1], weightFrom: undefined, total },
    negatives: { signedScores: sides[2 * part], weightFrom: undefined, total: sides[2 * part].length },
    sign: 1,
    type: 'float64',
  }));
}

export function hasAnyScore({ positives, negatives }: SortedScores): boolean {
  return positives.signedScores.length + negatives.signedScores.length > 0;
}
