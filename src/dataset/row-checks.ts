import { inBlocks } from '../core/blocks';
import { sumOf } from '../core/counts';
import { rowsWhere } from '../core/partition';
import { sortedSides } from '../core/sort';
import { LEFT_OUT, NEGATIVE } from '../core/sorted-scores';
import type { Field } from '../infer/field';
import { findId, findSplit, flaggedSplitOf } from '../infer/ids';
import { findField } from '../infer/names';
import type { ColumnRoles } from '../infer/reading';
import { polarityOf, splitKindOf } from '../infer/vocabulary';
import { keyOf, labelOf } from '../read/cells/label';
import type { ReadOptions } from '../shared/options';
import { problem, type Problem } from '../shared/problem';
import { plural, quote, quoteList } from '../shared/text';
import type { Wanted } from './column-store';
import { groupedRowsWarning, suspectedGroup } from './grouping';
import type { JoinedTables } from './joined-tables';
import { asNumbersOrTexts, hashesOf, rowKeys, wantedForKeys, type IdColumn } from './row-keys';
import { KEPT, type Selection } from './selection';

/** The columns needed to check that no id or patient repeats, and that training rows are not mixed with held-out rows. */
export interface RowChecks extends Required<Wanted> {
  run(selection: Selection): Promise<Problem[]>;
}

/**
 * Above this many rows, only the sample is checked for repeated ids. It allows for row estimates being a little high.
 */
const MAX_IDS_READ = 1_150_000;

export function planChecks(
  tables: JoinedTables,
  readOptions: ReadOptions,
  pairedBy: Field | undefined,
  roles: ColumnRoles,
): RowChecks {
  const used = new Set([...roles.truth, ...roles.otherLabels, ...roles.predicted].map(({ name }) => name));
  const { fields, table } = tables.predictions;
  const id = pairedBy ?? (readOptions.id === undefined ? findId(fields) : findField(fields, readOptions.id));
  const split = findSplit(tables.fields.filter(({ name }) => !used.has(name)));
  const whole = pairedBy !== undefined || table.expectedRows <= MAX_IDS_READ;
  const group =
    readOptions.group === undefined ? suspectedGroup(tables.fields.filter(({ name }) => !used.has(name))) : undefined;
  const groupWarning = (selection: Selection, field: Field) => {
    const counts = whole ? selection.tally(tables.texts(field)).subarray(1) : undefined;
    const rows = counts ? sumOf(counts) : field.keys.filter((key) => key !== '').length;
    const values = counts ? counts.filter((count) => count > 0).length : field.levels.length;
    return values > 1
      ? groupedRowsWarning(field, rows - values, rows, roles.scores.length > 0 && !roles.scoresByClass)
      : undefined;
  };
  const keyFields = pairedBy ? [pairedBy.asKeys()] : asNumbersOrTexts(id && whole ? [id] : []);
  const ofIds = wantedForKeys(keyFields);

  const repeats = async (selection: Selection, field: Field) => {
    if (!whole)
      return readOptions.where?.length || tables.predictions.stackedRows
        ? 0
        : field.keys.filter((key) => key !== '').length - field.levels.length;
    return repeatedIds({ store: tables.predictions, field: keyFields[0] }, selection);
  };
  return {
    numbers: ofIds.numbers,
    texts: [...ofIds.texts, ...(split ? [split] : []), ...(group && whole ? [group] : [])],
    async run(selection) {
      const grouped = group && groupWarning(selection, group);
      const groupName = grouped ? group.name : findField(tables.fields, readOptions.group ?? '')?.name;
      return [
        ...(split ? mixedSplits(tables, split, selection, readOptions) : []),
        ...(grouped ? [grouped] : []),
        ...(id && id.name !== groupName ? duplicateIds(id, await repeats(selection, id), whole) : []),
      ];
    },
  };
}

/** Sorting finds sooner than keys do that no hash repeats, which is the usual case. */
async function repeatedIds(column: IdColumn, { status }: Selection): Promise<number> {
  const hashes = hashesOf(column);
  if (isAscending(hashes)) return 0;
  const sides = status.map((state, row) => (state === KEPT && !Number.isNaN(hashes[row]) ? NEGATIVE : LEFT_OUT));
  const [sorted] = sortedSides({ scores: hashes, sides, sign: 1 });
  if (sorted.every((hash, i) => hash !== sorted[i - 1])) return 0;
  const { count } = await rowKeys([{ ...column, rows: rowsWhere(sides.length, (row) => sides[row] === NEGATIVE) }]);
  return sorted.length - (count - 1);
}

function isAscending(ids: Float64Array): boolean {
  let ascending = true;
  inBlocks(ids.length - 1, (from, to) => {
    let row = from;
    while (row < to && ids[row + 1] > ids[row]) row++;
    if (row < to) ascending = false;
  });
  return ascending;
}

function duplicateIds(id: Field, repeats: number, exact: boolean): Problem[] {
  if (repeats === 0) return [];
  const message = `${exact ? '' : 'At least '}${plural(repeats, 'row repeats', 'rows repeat')} an earlier ${quote(id.name)}; if the file stacks several runs or models, keep the rows of one.`;
  return [problem('duplicate-ids', message, { fix: { kind: 'choose', what: 'where' } })];
}

function mixedSplits(tables: JoinedTables, split: Field, selection: Selection, readOptions: ReadOptions): Problem[] {
  const column = tables.texts(split);
  const counts = selection.tally(column);
  const labels = [...new Set(column.levels.filter((_, level) => level > 0 && counts[level] > 0).map(labelOf))];
  const flagged = flaggedSplitOf(split);
  const kindOf = (key: string) => {
    if (!flagged) return splitKindOf(key);
    return polarityOf(key) > 0 === (flagged === 'training') ? 'training' : 'held-out';
  };
  const heldOut = labels.filter((label) => kindOf(keyOf(label)) === 'held-out');
  if (heldOut.length === 0 || !labels.some((label) => kindOf(keyOf(label)) === 'training')) return [];
  const value = heldOut.find((label) => keyOf(label).startsWith('test')) ?? heldOut[0];
  const where = [...(readOptions.where ?? []), { column: split.name, test: 'is', value } as const];
  const message = `${quote(split.name)} mixes ${flagged ? 'training and held-out' : quoteList(labels)} rows, and rows that a model was trained on flatter it.`;
  return [
    problem('mixed-splits', message, {
      fix: { kind: 'apply', title: `Keep only ${quote(value)}`, readOptions: { where } },
    }),
  ];
}
