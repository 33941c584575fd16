import { Field } from '../infer/field';
import { flaggedSplitOf } from '../infer/ids';
import { findField } from '../infer/names';
import { isCalled, polarityOf, splitKindOf, type SplitKind } from '../infer/vocabulary';
import type { TextColumn } from '../read/builders';
import { keyOf, labelOf } from '../read/cells/label';
import type { Filter } from '../shared/filter';
import { note, problem, question, type Problem } from '../shared/problem';
import { quote, quoteList } from '../shared/text';
import type { Selection } from './selection';

// Rows that a model was trained or tuned on flatter it, so by default only the held-out rows are evaluated.

/**
 * The filters that keep the test rows, or else drop the training rows, if the rows in `selection` are of several kinds.
 * There are none if the user has chosen values of that column, or has dropped its training rows.
 */
export function heldOutFilters(
  split: Field,
  column: TextColumn,
  selection: Selection,
  where: readonly Filter[],
): { filters: Filter[]; problems: Problem[] } {
  const counts = selection.tally(column);
  const values = [...new Set(column.levels.filter((_, level) => counts[level] > 0).map(labelOf))];
  const flagged = flaggedSplitOf(split);
  const kindOf = (value: string): SplitKind | undefined => {
    if (!flagged) return splitKindOf(keyOf(value));
    return polarityOf(keyOf(value)) > 0 ? flagged : flagged === 'training' ? 'test' : 'training';
  };
  const [training, validation, test] = (['training', 'validation', 'test'] as const).map((kind) =>
    values.filter((value) => kindOf(value) === kind),
  );
  const isMixed =
    test.length > 0 ? training.length + validation.length > 0 : training.length > 0 && training.length < values.length;
  const given = where.filter((filter) => findField([split], filter.column));
  const isChosen = given.some((filter) => filter.test === 'is' || training.length === 0);
  if (isChosen) return { filters: [], problems: [] };

  const keeping = (kept: readonly string[]) => kept.map((value): Filter => ({ column: split.name, test: 'is', value }));
  const offer = (title: string, kept: readonly string[]) => ({
    title,
    readOptions: { where: [...where, ...keeping(kept)] },
  });
  const heldOut = test.length > 0 ? test : values.filter((value) => !training.includes(value));
  const name = quote(split.name);
  const isInDoubt = flagged ? !isCalled(split.name, 'clearSplitFlag') : heldOut.join() === '';
  if (!isMixed) {
    const areAllTraining = training.length > 0 && heldOut.length === 0 && !(flagged && isInDoubt);
    const message = `${name} marks every row as a training row, on which a model does too well; evaluate held-out rows.`;
    const fix = { kind: 'apply', ...offer('Use them anyway', training) } as const;
    return { filters: [], problems: areAllTraining ? [problem('mixed-splits', message, { fix })] : [] };
  }
  if (isInDoubt)
    throw question(
      'mixed-splits',
      `${name} may say which rows the model was trained on; choose the rows to evaluate.`,
      [
        offer(`Only rows where ${name} is ${quoteList(heldOut)}`, heldOut),
        offer(`Only rows where ${name} is ${quoteList(training)}`, training),
        offer('All rows', values),
      ],
    );
  const leftOut = values.filter((value) => !heldOut.includes(value));
  const message = `The rows where ${name} is ${quoteList(leftOut, 'or')} are left out, because a model does too well on the rows that it was trained or tuned on.`;
  return {
    filters: keeping(heldOut),
    problems: [note('mixed-splits', message, { fix: { kind: 'apply', ...offer('Use all rows', values) } })],
  };
}
