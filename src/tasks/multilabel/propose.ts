import type { Field } from '../../infer/field';
import { orRefusal, type Proposal, type Sample } from '../../infer/reading';
import type { ReadOptions } from '../../shared/options';
import { problem, type Problem } from '../../shared/problem';
import { quoteList } from '../../shared/text';
import { batchWarning, refuseBatches } from './batches';
import { findMultilabel, multilabelRoles, nameOf, type MultilabelColumns } from './columns';

/** Files with any number of labels in each row. */
export function proposeMultilabel(sample: Sample, given: ReadOptions): readonly Proposal<MultilabelColumns>[] {
  const evidence = ['several-labels'] as const;
  return orRefusal(evidence, () => {
    refuseBatches(sample, given.truth);
    const layout = findMultilabel(sample, given);
    if (!layout) return [];
    const warning = given.truth === undefined ? batchWarning(layout.truth, sample) : undefined;
    const warnings = [...(warning ? [warning] : []), ...unpairedWarning(layout.unpaired)];
    const options = { task: 'multilabel', truth: nameOf(layout.truth) } as const;
    return [{ is: 'reading', options, evidence, layout, roles: multilabelRoles(layout), warnings } as const];
  });
}

function unpairedWarning(fields: readonly Field[]): Problem[] {
  if (fields.length === 0) return [];
  const message = `${quoteList(fields.map(({ name }) => name))} ${fields.length === 1 ? 'is' : 'are'} named like the other labels but left out; each label needs a column of 0 and 1, and a prediction named after it.`;
  return [problem('unreadable-predictions', message)];
}
