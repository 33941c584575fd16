import { hasNaN } from '../core/floats';
import { Field } from '../infer/field';
import type { ReadOptions } from '../shared/options';
import { InputError, problem, question, type Problem, type ProblemCode } from '../shared/problem';
import { countText, plural, quote, quoteList } from '../shared/text';
import type { Examples } from './examples';
import { KEPT } from './selection';

// Leaving out the rows on which a model failed makes it look better than it is.

/** Whether a blank or invalid predicted label, list or set of spans counts as an error. */
export function countsBlankAsWrong({ missing }: ReadOptions): boolean {
  return missing !== 'skip';
}

/** Skips the rows without a score, unless they are to count as errors. If there are many, it asks which is meant. */
export function skipMissingScores({ tables, selection, readOptions }: Examples, scores: readonly Field[]): void {
  if (readOptions.missing === 'wrong') return;
  const lacking = scores.filter((field) => hasNaN(tables.numbers(field)));
  if (lacking.length === 0) return;
  const countKept = () => selection.status.reduce((sum, status) => sum + Number(status === KEPT), 0);
  const rows = countKept();
  for (const field of lacking) selection.skipNaN(field, tables.numbers(field));
  const skipped = rows - countKept();
  if (readOptions.missing || skipped === rows || skipped < 10 || skipped <= 0.05 * rows) return;
  const message = `${countText(skipped)} of ${countText(rows)} rows have no number for ${quoteList(
    lacking.map(({ name }) => name),
    'or',
    3,
  )}; say whether they are left out or count as errors.`;
  throw missingQuestion('skipped-rows', message);
}

export function missingQuestion(code: ProblemCode, message: string): InputError {
  return question(code, message, [
    { title: 'Count them as errors', readOptions: { missing: 'wrong' } },
    { title: 'Leave them out', readOptions: { missing: 'skip' } },
  ]);
}

/** Says how many of a model's predictions count as errors because they are missing. */
export function missingNote(model: string, status: Uint8Array, isMissing: (row: number) => boolean): Problem[] {
  const count = status.reduce((sum, state, row) => sum + Number(state === KEPT && isMissing(row)), 0);
  const message = `${plural(count, 'prediction')} of ${quote(model)} ${count === 1 ? 'is missing or invalid, and counts as an error' : 'are missing or invalid, and count as errors'}.`;
  const fix = { kind: 'apply', title: 'Leave such rows out', readOptions: { missing: 'skip' } } as const;
  return count > 0 ? [problem('missing-as-wrong', message, { fix })] : [];
}
