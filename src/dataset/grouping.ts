import { inBlocks } from '../core/blocks';
import { sumOf } from '../core/counts';
import type { Groups } from '../core/groups';
import type { Field } from '../infer/field';
import { holdsLabels } from '../infer/kinds';
import { requireField } from '../infer/names';
import { isCalled, mentions, splitName } from '../infer/vocabulary';
import { GROUP_WORDS } from '../shared/groups-text';
import type { ReadOptions } from '../shared/options';
import { InputError, problem, type Problem } from '../shared/problem';
import { plural, quote } from '../shared/text';
import { hashesOf, rowKeys, type IdColumn } from './row-keys';
import { KEPT, type Selection } from './selection';

// The column that says which rows belong together, and the warning where there seems to be one.

export interface Grouping extends Groups {
  readonly field: Field;
  /** By row, the `hashKey` of its group's value. Group 0 holds the rows without one. */
  readonly hashes: () => Float64Array;
}

export function findGroupField(
  fields: readonly Field[],
  { group, aggregate = 'none' }: ReadOptions,
): Field | undefined {
  const fix = { kind: 'choose', what: 'group' } as const;
  if (group) return requireField(fields, group, fix);
  if (aggregate !== 'none')
    throw new InputError('bad-option', 'Rows can be aggregated only by a group; name its column.', { fix });
  return undefined;
}

/** A row's group is its key. */
export async function groupingOf(column: IdColumn): Promise<Grouping> {
  const { keys, count } = await rowKeys([column], true);
  return { field: column.field, of: keys[0], count, hashes: () => hashesOf(column) };
}

/** How many groups have a row for which `isIncluded` is true. */
export function countGroups({ of, count }: Groups, isIncluded: (row: number) => boolean): number {
  const isSeen = new Uint8Array(count);
  inBlocks(of.length, (from, to) => {
    for (let row = from; row < to; row++) if (isIncluded(row)) isSeen[of[row]] = 1;
  });
  return sumOf(isSeen);
}

export function missingGroupNotes({ field, of }: Grouping, { status }: Selection): Problem[] {
  const missing = of.includes(0)
    ? of.reduce((sum, group, row) => sum + Number(group === 0 && status[row] === KEPT), 0)
    : 0;
  const message = `${plural(missing, 'row has', 'rows have')} no ${quote(field.name)}; such rows count as one group.`;
  return missing > 0 ? [problem('missing-groups', message)] : [];
}

/** A column such as `patient_id` or `speaker`. One of sentences, such as an email's subject, names nobody. */
export function suspectedGroup(fields: readonly Field[]): Field | undefined {
  const suspects = fields.slice(0, 500).filter((field) => {
    const words = splitName(field.place.parent?.key ?? field.name).flatMap((word) => word.replace(/(?<=..)id$/, ''));
    const nouns = words.filter((word) => !mentions(word, 'numbering'));
    const [noun] = nouns;
    if (nouns.length !== 1 || !(GROUP_WORDS.includes(noun) || noun === 'qid') || !holdsLabels(field)) return false;
    const isProse =
      noun !== 'query' && field.levels.filter((level) => /\s.+\s/.test(level)).length * 4 > field.levels.length;
    return (
      !isProse && field.levels.length >= (/^(group|cluster|study)$/.test(noun) ? 2 * FEWEST_GROUPS : FEWEST_GROUPS)
    );
  });
  // The column with the fewest values is likely to hold the others, as a patient has visits.
  return suspects.sort((a, b) => a.levels.length - b.levels.length).at(0);
}

const FEWEST_GROUPS = 5;
/** A smaller share of repeats makes the intervals hardly any wider. */
const NOTABLE_REPEATS = 0.05;

/** `repeats` of `rows` have the same value as an earlier row. With `mayRank`, the rows have a score that could rank them. */
export function groupedRowsWarning(field: Field, repeats: number, rows: number, mayRank: boolean): Problem | undefined {
  if (repeats < Math.max(2, NOTABLE_REPEATS * rows)) return undefined;
  if (mayRank && isCalled(field.name, 'searchQuery')) {
    const pooled = `The rows of every ${quote(field.name)} are pooled here, but a search is judged by the mean over its queries.`;
    return problem('grouped-rows', pooled, {
      fix: { kind: 'apply', title: 'Evaluate by query', readOptions: { query: field.name } },
    });
  }
  const message = `Rows that share a ${quote(field.name)} are not independent, so the intervals and verdicts here are too sure.`;
  const fix = { kind: 'apply', title: `Group by ${quote(field.name)}`, readOptions: { group: field.name } } as const;
  return problem('grouped-rows', message, { fix });
}
