import { inBlocks } from '../../core/blocks';
import { KEPT } from '../../dataset/selection';
import type { Cell } from '../../read/cells/cell';
import { keepingCodesApart, keyOf, labelOf, listItemsIn } from '../../read/cells/label';

/** The labels that each level of a column lists. Level l has the `numbers` from `firsts[l]` up to `firsts[l + 1]`. */
export interface LabelLists {
  readonly firsts: Int32Array;
  readonly numbers: readonly number[];
  readonly malformed: readonly boolean[];
}

export function labelListsOf(
  levels: readonly string[],
  separator: string | undefined,
  classOf: ((item: Cell) => Cell) | undefined,
  spellings: Spellings,
): LabelLists {
  const firsts = new Int32Array(levels.length + 1);
  // Each distinct item is kept and spelled once. Until then, `numbers` holds its index among them.
  const indexOfItem = new Map<Cell, number>();
  const numbers: number[] = [];
  const malformed = levels.map((text, level) => {
    // Joining no labels gives an empty cell.
    const items = separator !== undefined && text === '' ? [] : listItemsIn(text, separator);
    for (const item of items ?? []) {
      let index = indexOfItem.get(item);
      if (index === undefined) indexOfItem.set(item, (index = indexOfItem.size));
      numbers.push(index);
    }
    firsts[level + 1] = numbers.length;
    return items === undefined;
  });
  const distinct = Array.from(indexOfItem.keys(), (item) => (classOf ? classOf(item) : item));
  spellings.learnFromTruth(distinct);
  const numberOfIndex = distinct.map((item) => spellings.numberOf(item));
  for (let at = 0; at < numbers.length; at++) numbers[at] = numberOfIndex[numbers[at]];
  return { firsts, numbers, malformed };
}

/** By label, the kept rows that list it, ascending. `codes` has each row's level. */
export function rowsOfEachLabel(
  codes: Int32Array,
  status: Uint8Array,
  { firsts, numbers }: LabelLists,
  labelCount: number,
): Int32Array[] {
  const forEachEntry = (visit: (row: number, label: number) => void) => {
    const lastRow = new Int32Array(labelCount).fill(-1);
    inBlocks(codes.length, (from, to) => {
      for (let row = from; row < to; row++) {
        if (status[row] !== KEPT) continue;
        for (let at = firsts[codes[row]], end = firsts[codes[row] + 1]; at < end; at++) {
          const label = numbers[at];
          if (label >= 0 && lastRow[label] !== row) visit((lastRow[label] = row), label);
        }
      }
    });
  };
  const counts = new Int32Array(labelCount);
  forEachEntry((_, label) => counts[label]++);
  let total = 0;
  const next = counts.map((count) => (total += count) - count);
  const rows = new Int32Array(total);
  forEachEntry((row, label) => (rows[next[label]++] = row));
  return Array.from(counts, (count, label) => rows.subarray(next[label] - count, next[label]));
}

/** Numbers the labels of a file. Each keeps the spelling in which it is first met. */
export class Spellings {
  readonly labels: string[] = [];
  private readonly byKey = new Map<string, number>();
  private readonly byText = new Map<Cell, number>();

  private spell = labelOf;

  /** Codes that are equal as numbers stay apart if the truth has both. */
  learnFromTruth(items: readonly Cell[]): void {
    if (this.byText.size === 0) this.spell = keepingCodesApart(labelOf, items);
  }

  /** -1 for an empty item. */
  numberOf(item: Cell): number {
    const known = this.byText.get(item);
    if (known !== undefined) return known;
    const label = this.spell(item);
    const number = label === '' ? -1 : (this.byKey.get(keyOf(label)) ?? this.labels.push(label) - 1);
    if (number >= 0) this.byKey.set(keyOf(label), number);
    this.byText.set(item, number);
    return number;
  }

  find(label: string): number | undefined {
    return this.byKey.get(keyOf(label));
  }
}
