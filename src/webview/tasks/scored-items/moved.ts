// The numbers of spans or boxes at another threshold, from the sampled curve alone.
import { averageOf } from '../../../core/averages';
import { thresholdParts, type ItemModelResult, type Result } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { plural } from '../../../shared/text';
import { modelsAtThresholds, pointFor, type OperatingPoint } from '../../threshold/operating-point';
import type { TaskView } from '../task-view';

export type Nouns = readonly [one: string, several: string];
export type ItemResult = Extract<Result, { readonly models: readonly ItemModelResult[] }>;

/** Intervals need the counts of each row, which only the engine has. */
export function itemsMovedTo<Model extends ItemModelResult>(
  model: Model,
  { threshold, counts }: OperatingPoint,
): Model {
  const { tp, fp, fn } = counts;
  const unknown = { precision: null, recall: null, f1: null };
  const rates = { ...averageOf(counts), intervals: unknown, macro: unknown, weighted: unknown };
  return { ...model, tp, fp, fn, ...rates, threshold, thresholdSource: 'given', goal: undefined };
}

/** What a report needs. It has no counts by class or by kind at other thresholds, so those are left out. */
export function itemReportView<R extends ItemResult>(): Pick<TaskView<R>, 'atThresholds' | 'earlierVersionAt'> {
  return {
    atThresholds(result, plots, thresholdOf) {
      const isPooled = (model: number) =>
        thresholdParts(result.models[model]).every(({ label }) => label === undefined);
      const moved = modelsAtThresholds<ItemModelResult>(
        result,
        plots,
        (model) => (isPooled(model) ? thresholdOf(model) : undefined),
        (model, point) => ({ ...itemsMovedTo(model, point), classes: [], errors: {} }),
      );
      return { ...result, ...moved };
    },
    earlierVersionAt(result, plots, model, curve) {
      const [confirmed, plot] = [result.models[model], plots.models[model]];
      const point =
        plot && typeof confirmed.threshold === 'number' ? pointFor({ ...plot, curve }, confirmed.threshold) : undefined;
      return point && summarise(result.task, itemsMovedTo(confirmed, point));
    },
  };
}

export function itemTruthText({ truth, positive, models }: ItemResult, model: number, nouns: Nouns) {
  const { tp, fn } = models[model];
  return { text: positive ?? truth, after: ` has ${plural(tp + fn, ...nouns)}` };
}
