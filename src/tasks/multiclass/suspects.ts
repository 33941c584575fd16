import { suspectsOf, type Suspect } from '../../core/confident-learning';
import type { MulticlassData } from './data';

/** `undefined` for predicted labels. A class that the model has no score for has a probability of 0. */
export function multiclassSuspects(data: MulticlassData, model: number, counts?: Float64Array): Suspect[] | undefined {
  const { classes, truth } = data;
  const { scores, predicted } = data.models[model];
  if (!scores) return undefined;
  // A missing prediction says nothing about the label.
  const labels = predicted.includes(classes.length)
    ? truth.map((label, row) => (predicted[row] === classes.length ? -1 : label))
    : truth;
  const byClass = (from: number, to: number) => {
    const byColumn = scores.probabilitiesIn(from, to);
    return Array.from(scores.columnOf, (column) => (column < 0 ? new Float64Array(to - from) : byColumn[column]));
  };
  return suspectsOf(labels, predicted, classes.length, byClass, counts);
}
