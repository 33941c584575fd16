import { suspectsOf, type Suspects } from '../../core/confident-learning';
import { POSITIVE } from '../../core/sorted-scores';
import { sideProbabilities } from '../binary/suspects';
import type { MulticlassData } from './data';

/** `undefined` for predicted labels. A class that the model has no score for has a probability of 0. */
export function multiclassSuspects(data: MulticlassData, model: number, counts?: Float64Array): Suspects | undefined {
  const { classes, truth } = data;
  const { scores, predicted } = data.models[model];
  if (!scores) return undefined;
  // A missing prediction says nothing about the label.
  const labels = truth.map((label, row) => (predicted[row] === classes.length ? -1 : label));
  const probabilitiesOf = (index: number) =>
    scores.columnOf[index] < 0
      ? new Float64Array(truth.length)
      : sideProbabilities(data.binary(index).models[model], POSITIVE);
  return suspectsOf(labels, classes.length, probabilitiesOf, counts);
}
