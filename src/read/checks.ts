import { LEFT_OUT, NEGATIVE } from '../core/ranking';
import { sortedSides } from '../core/sort';
import type { Choices } from '../shared/choices';
import { problem, type Problem } from '../shared/problem';
import { plural, quote, quoteList } from '../shared/text';
import { keyOf, labelOf } from './cells/label';
import type { Field } from './field';
import { findId, findSplit } from './infer/ids';
import { findField } from './infer/names';
import type { Joined } from './joined';
import type { Wanted } from './sheet';
import { KEPT, type Selection } from './task/selection';
import { splitKindOf } from './words';

/** The columns that show whether the rows belong together: each one once, and all from one split. */
export interface Checks extends Required<Wanted> {
  run(selection: Selection): Problem[];
}

/** Past this many rows, repeated ids are looked for in the sample alone. Estimates of size run a little high. */
const MOST_IDS_READ = 1_150_000;

export function planChecks(
  joined: Joined,
  choices: Choices,
  pairedBy: Field | undefined,
  used: ReadonlySet<string>,
): Checks {
  const { fields, table } = joined.predictions;
  const id = pairedBy ?? (choices.id === undefined ? findId(fields) : findField(fields, choices.id));
  const split = findSplit(joined.fields.filter(({ name }) => !used.has(name)));
  const whole = pairedBy !== undefined || table.expectedRows <= MOST_IDS_READ;
  const numeric = id !== pairedBy && id?.kind === 'number' && Math.max(id.max, -id.min) < 1e15;

  const repeats = (selection: Selection, field: Field) => {
    if (!whole) return choices.where?.length ? 0 : field.keys.filter((key) => key !== '').length - field.levels.length;
    if (numeric) return repeatedNumbers(joined.numbers(field), selection.status);
    return selection
      .tally(joined.texts(field))
      .reduce((sum, rows, level) => sum + (level > 0 && rows > 1 ? rows - 1 : 0), 0);
  };
  return {
    numbers: id && whole && numeric ? [id] : [],
    texts: [...(id && whole && !numeric ? [id] : []), ...(split ? [split] : [])],
    run: (selection) => [
      ...(split ? mixedSplits(joined, split, selection, choices) : []),
      ...(id ? duplicateIds(id, repeats(selection, id), whole) : []),
    ],
  };
}

function repeatedNumbers(ids: Float64Array, status: Uint8Array): number {
  let ascending = true;
  for (let row = 1; row < ids.length && ascending; row++) ascending = ids[row] > ids[row - 1];
  if (ascending) return 0;
  const sides = status.map((state, row) => (state === KEPT && !Number.isNaN(ids[row]) ? NEGATIVE : LEFT_OUT));
  const [sorted] = sortedSides({ scores: ids, sides, sign: 1 });
  return sorted.reduce((sum, id, i) => sum + (id === sorted[i - 1] ? 1 : 0), 0);
}

function duplicateIds(id: Field, repeats: number, exact: boolean): Problem[] {
  if (repeats === 0) return [];
  const message = `${exact ? '' : 'At least '}${plural(repeats, 'row repeats', 'rows repeat')} an earlier ${quote(id.name)}; if the file stacks several runs or models, keep the rows of one.`;
  return [problem('duplicate-ids', message, { fix: { kind: 'choose', what: 'where' } })];
}

function mixedSplits(joined: Joined, split: Field, selection: Selection, choices: Choices): Problem[] {
  const column = joined.texts(split);
  const counts = selection.tally(column);
  const labels = [...new Set(column.levels.filter((_, level) => level > 0 && counts[level] > 0).map(labelOf))];
  const heldOut = labels.filter((label) => splitKindOf(keyOf(label)) === 'held-out');
  if (heldOut.length === 0 || !labels.some((label) => splitKindOf(keyOf(label)) === 'training')) return [];
  const value = heldOut.find((label) => keyOf(label).startsWith('test')) ?? heldOut[0];
  const where = [...(choices.where ?? []), { column: split.name, test: 'is', value } as const];
  const message = `${quote(split.name)} mixes ${quoteList(labels)} rows, and rows that a model was trained on flatter it.`;
  return [
    problem('mixed-splits', message, {
      fix: { kind: 'apply', title: `Keep only ${quote(value)}`, choices: { where } },
    }),
  ];
}
