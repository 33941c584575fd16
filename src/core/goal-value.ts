import { fBeta, ratesOf, sumOf, type Counts } from './counts';
import type { Goal, PlainGoal } from './goals';

// What a goal maximises, or for a cost minimises.

export type GoalMetric = 'recall' | 'precision' | 'f1' | 'fBeta' | 'youden' | 'cost';

export function goalMetricOf(goal: Goal): GoalMetric {
  switch (goal.kind) {
    case 'precision':
    case 'fpr':
    case 'specificity':
    case 'top':
    case 'top-per-day':
      return 'recall';
    case 'recall':
      return 'precision';
    case 'f':
      return goal.beta === 1 ? 'f1' : 'fBeta';
    case 'youden':
      return 'youden';
    case 'cost':
    case 'row-cost':
      return 'cost';
  }
}

export interface GoalCounts {
  readonly label: string;
  readonly goal: PlainGoal;
  readonly counts: Counts;
}

/** Pools the counts of each label, and then takes the mean over the labels, or the sum of their costs. */
export function goalValueOf(parts: readonly GoalCounts[]): number {
  const byLabel = new Map<string, GoalCounts>();
  for (const part of parts) {
    const known = byLabel.get(part.label);
    byLabel.set(part.label, known ? { ...known, counts: added(known.counts, part.counts) } : part);
  }
  const sum = sumOf(Array.from(byLabel.values(), ({ goal, counts }) => valueAt(goal, counts)));
  return parts[0].goal.kind === 'cost' ? sum : sum / byLabel.size;
}

/** Whether one fixed operating point, such as that of predicted labels, is within a goal's limit. */
export function isWithinGoal(goal: PlainGoal, counts: Counts): boolean {
  const rates = ratesOf(atPrevalence(counts, goal.prevalence));
  if (!('target' in goal)) return true;
  if (goal.kind === 'top') return counts.tp + counts.fp <= goal.target;
  if (goal.kind === 'fpr') return counts.fp <= goal.target * (counts.fp + counts.tn);
  return (rates[goal.kind] ?? 0) >= goal.target;
}

/** An undefined value counts as 0, as it does in a macro average. */
function valueAt(goal: PlainGoal, ofFile: Counts): number {
  const counts = atPrevalence(ofFile, goal.prevalence);
  if (goal.kind === 'cost') return goal.perFp * counts.fp + goal.perFn * counts.fn;
  if (goal.kind === 'f') return fBeta(counts, goal.beta) ?? 0;
  const { precision, recall, specificity } = ratesOf(counts);
  if (goal.kind === 'youden') return recall === null || specificity === null ? 0 : recall + specificity - 1;
  return (goalMetricOf(goal) === 'precision' ? precision : recall) ?? 0;
}

function atPrevalence(counts: Counts, prevalence: number | undefined): Counts {
  const { tp, fp, fn, tn } = counts;
  if (prevalence === undefined || tp + fn === 0 || fp + tn === 0) return counts;
  const factor = (((tp + fn) / (fp + tn)) * (1 - prevalence)) / prevalence;
  return { tp, fn, fp: factor * fp, tn: factor * tn };
}

function added(a: Counts, b: Counts): Counts {
  return { tp: a.tp + b.tp, fp: a.fp + b.fp, fn: a.fn + b.fn, tn: a.tn + b.tn };
}
