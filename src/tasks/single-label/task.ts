import type { Task } from '../task';
import { findClassColumns } from './columns';
import { readSingleLabel } from './read';

/** A file with one class in each row. Whether it is binary or multiclass is known only once all its rows are read. */
export const singleLabelTask: Task = {
  detect(sampled, readOptions) {
    const { columns, warnings } = findClassColumns(sampled, readOptions);
    const { truth, predicted, reference } = columns;
    const scores = columns.scores.flatMap(({ fields }) => fields);
    return {
      truthName: truth.name,
      truth: [truth],
      scores,
      scoresByClass: columns.scores.every(({ fields }) => fields.length > 1),
      predicted,
      otherLabels: reference ? [reference] : [],
      hiddenInLists: [truth, ...predicted, ...scores],
      warnings,
      read: (context) => readSingleLabel(columns, context),
    };
  },
};
