import type { Result } from './result';
import { rowCountText } from './task-kinds';
import { plural } from './text';

/** The words that name a person or a thing with several rows. */
export const GROUP_WORDS = `patient subject participant person user customer client speaker author student annotator
  session visit study lesion conversation document video query group cluster`.split(/\s+/);

/** "150 patients" for the column `patient_id`, and "150 groups" for one with no known word. */
function groupsText(count: number, column: string): string {
  const noun = groupNoun(column);
  return plural(count, noun, noun.replace(/y$/, 'ie') + 's');
}

export function groupNoun(column: string): string {
  return GROUP_WORDS.find((word) => column.toLowerCase().includes(word)) ?? 'group';
}

/** "3,753 rows in 150 patients". */
export function rowsText({ task, rows, groups, reading: { group, aggregate } }: Result): string {
  if (groups === undefined || group === undefined) return rowCountText(rows, task);
  return aggregate
    ? `${groupsText(groups, group)} by ${aggregate} score`
    : `${rowCountText(rows, task)} in ${groupsText(groups, group)}`;
}
