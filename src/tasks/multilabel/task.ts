import type { Field } from '../../infer/field';
import { problem, type Problem } from '../../shared/problem';
import { quoteList } from '../../shared/text';
import type { Task } from '../task';
import { batchWarning, refuseBatches } from './batches';
import { fieldsIn, findMultilabel, nameOf } from './columns';
import { readMultilabel } from './read';

/** A file with any number of labels in each row. */
export const multilabelTask: Task = {
  detect(sampled, readOptions) {
    refuseBatches(sampled, readOptions.truth);
    const columns = findMultilabel(sampled, readOptions);
    if (!columns) return undefined;
    const warning = readOptions.truth === undefined ? batchWarning(columns.truth, sampled) : undefined;
    const scores = columns.scores.flatMap(({ fields }) => fields);
    return {
      truthName: nameOf(columns.truth),
      truth: fieldsIn(columns.truth),
      scores,
      scoresByClass: columns.scores.every(({ fields }) => fields.length > 1),
      predicted: columns.predicted.flatMap(fieldsIn),
      otherLabels: [],
      hiddenInLists: scores,
      warnings: [...(warning ? [warning] : []), ...unpairedWarning(columns.unpaired)],
      read: (context) => readMultilabel(columns, context),
    };
  },
};

function unpairedWarning(fields: readonly Field[]): Problem[] {
  if (fields.length === 0) return [];
  const message = `${quoteList(fields.map(({ name }) => name))} ${fields.length === 1 ? 'is' : 'are'} named like the other labels but left out; each label needs a column of 0 and 1, and a prediction named after it.`;
  return [problem('unreadable-predictions', message)];
}
