import { groupBy } from '../../core/group-by';
import { LEFT_OUT } from '../../core/sorted-scores';
import type { TextColumn } from '../../read/builders';
import { keyOf, labelOf, labelsIn } from '../../read/cells/label';
import type { Field } from '../../read/columns/field';
import { polarityOf } from '../../read/columns/words';
import type { ReadContext } from '../../read/plan';
import { KEPT } from '../../read/selection';
import type { ScoreColumns } from '../classification/score-columns';
import type { LabelColumns } from './columns';

/** Which rows have which labels, in the truth or in one model's predicted labels. */
export interface Flags {
  /** The columns, where there is one for each label. */
  readonly columnSet: ScoreColumns | undefined;
  /** The labels in the order of their columns. If they come from lists, they may repeat. */
  labels(): string[];
  isMalformed(row: number): boolean;
  /** 1 for each row with the label, 0 for one without, else `LEFT_OUT`. `places` overrides which column holds which label. */
  rowsWith(label: string, places?: ReadonlyMap<string, number>): Uint8Array;
}

/** Reads all of a file's labels in one spelling, and skips the rows where they are malformed. The truth comes first. */
export function readFlags(all: readonly LabelColumns[], context: ReadContext): Flags[] {
  const skips = (index: number) => index === 0 || context.readOptions.missing !== 'wrong';
  const spellings = new Map<string, string>();
  const spell = (label: string) => {
    const spelling = spellings.get(keyOf(label)) ?? label;
    spellings.set(keyOf(label), spelling);
    return spelling;
  };
  // All columns use the same separator, because one column's sample may have no row with several labels.
  const separator = all.map((own) => ('list' in own ? own.list.separator : undefined)).find(Boolean);
  const split = (level: string) => labelsIn(level, separator)?.map(spell);
  return all.map((own, index) =>
    'list' in own ? listFlags(own.list, split, skips(index), context) : columnFlags(own, skips(index), context),
  );
}

/** The truth as one column of classes, if every row has exactly one label. */
export function oneHotColumn(truth: Flags, classes: readonly string[], status: Uint8Array): TextColumn | undefined {
  const codes = new Int32Array(status.length).fill(-1);
  for (const [index, label] of classes.entries()) {
    const sides = truth.rowsWith(label);
    for (let row = 0; row < codes.length; row++) {
      if (sides[row] !== 1) continue;
      if (codes[row] >= 0) return undefined;
      codes[row] = index;
    }
  }
  return codes.every((code, row) => code >= 0 || status[row] !== KEPT) ? { codes, levels: classes } : undefined;
}

/** Maps each label to the index of its first column. */
export function placesOf(labels: readonly string[]): Map<string, number> {
  return new Map(labels.map((label, place) => [label, place] as const).reverse());
}

function listFlags(
  field: Field,
  split: (level: string) => string[] | undefined,
  skips: boolean,
  context: ReadContext,
): Flags {
  const column = context.columns.texts(field);
  const lists = column.levels.map(split);
  const malformed = lists.map((list) => list === undefined);
  if (skips) context.selection.skipLevels(field, column, malformed, 'a list of labels');
  const levelsWith = groupBy(
    lists.flatMap((list = [], level) => list.map((label) => ({ label, level }))),
    ({ label }) => label,
  );
  return {
    columnSet: undefined,
    isMalformed: (row) => malformed[column.codes[row]],
    labels() {
      const counts = context.selection.tally(column);
      return lists.flatMap((list, level) => (counts[level] > 0 ? (list ?? []) : []));
    },
    rowsWith(label) {
      const byLevel = Uint8Array.from(malformed, (is) => (is ? LEFT_OUT : 0));
      for (const { level } of levelsWith.get(label) ?? []) byLevel[level] = 1;
      return flagsByLevel(column, byLevel, context);
    },
  };
}

function columnFlags(columnSet: ScoreColumns, skips: boolean, context: ReadContext): Flags {
  const own = columnSet.keys.map(labelOf);
  const ownPlaces = placesOf(own);
  const columns = columnSet.fields.map((field) => {
    const column = context.columns.texts(field);
    const keys = column.levels.map((level) => keyOf(labelOf(level)));
    // Beside 0 and 1, a -1 means that the label is unknown.
    const sides = keys.map((key) => (key === '-1' && keys.includes('0') ? 0 : polarityOf(key)));
    const malformed = sides.map((side) => side === 0);
    if (skips) context.selection.skipLevels(field, column, malformed, '0 or 1');
    return { column, sides };
  });
  return {
    columnSet,
    labels: () => own,
    isMalformed: (row) => columns.some(({ column, sides }) => sides[column.codes[row]] === 0),
    rowsWith(label, places = ownPlaces) {
      const { column, sides } = columns[places.get(label) ?? 0];
      return flagsByLevel(
        column,
        sides.map((side) => (!places.has(label) ? 0 : side === 0 ? LEFT_OUT : Number(side > 0))),
        context,
      );
    },
  };
}

function flagsByLevel(column: TextColumn, byLevel: ArrayLike<number>, { selection }: ReadContext): Uint8Array {
  return selection.recode(new Uint8Array(column.codes.length), column, byLevel, LEFT_OUT);
}
