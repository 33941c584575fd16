import { ratio, type Counts, type Metric } from '../core/counts';
import type { Goal } from '../core/goals';
import { valueAt } from './metrics';
import type { Result } from './result';
import { rowCountText } from './task-kinds';
import { countText, fileName, metricText, valueBeside } from './text';
import type { GoalResult } from './threshold-result';
import type { Narrowed } from './view';

// A narrowed panel keeps the whole file's thresholds. These sentences say so, and what the slice gets at them.

/** Where the goal was met, and what `model` gets in the slice. Without `status`, each label has its own outcome. */
export function goalInSlice(goal: Goal, result: Result, model: number, { of }: Narrowed, status?: GoalResult): string {
  const { tuneOn } = result.reading;
  const place = tuneOn === undefined ? `all ${rowCountText(of, result.task)}` : fileName(tuneOn);
  if (!status) return `The thresholds were found on ${place}. This slice is shown at them.`;
  if (!status.reached) return `The goal was tried on ${place}, not on this slice.`;
  const [tp, fp, fn, tn] = ['tp', 'fp', 'fn', 'tn'].map((cell) => Number(valueAt(result.models[model], cell) ?? 0));
  return `The goal was met on ${place}. At that threshold, this slice ${outcomeText(goal, { tp, fp, fn, tn }, status)}.`;
}

function outcomeText(goal: Goal, { tp, fp, fn, tn }: Counts, { cost, prevalence }: GoalResult): string {
  const [precision, recall] = [ratio(tp, tp + fp), ratio(tp, tp + fn)];
  const both = `gets precision ${metricText(precision)} and recall ${metricText(recall)}`;
  const against = (name: string, value: Metric, target: number, better: 1 | -1 = 1) => {
    if (value === null) return `has no ${name} to measure`;
    // A goal at another prevalence is no limit for the slice's own numbers.
    const verdict =
      prevalence === undefined ? `, which ${better * (value - target) < 0 ? 'misses' : 'reaches'} the target` : '';
    return `gets a ${name} of ${valueBeside(value, target, 3)}${verdict}`;
  };
  switch (goal.kind) {
    case 'precision':
    case 'recall':
      return against(goal.kind, goal.kind === 'recall' ? recall : precision, goal.target);
    case 'specificity':
      return against('specificity', ratio(tn, tn + fp), goal.target);
    case 'fpr':
      return against('false-positive rate', ratio(fp, tn + fp), goal.target, -1);
    case 'top':
    case 'top-per-day':
      return `has ${countText(tp + fp)} flagged`;
    case 'cost':
    case 'row-cost':
      return cost === undefined ? both : `has errors that cost ${countText(cost)}`;
    case 'f':
    case 'youden':
      return both;
  }
}
