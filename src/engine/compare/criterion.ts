import { valueAtGoal, type ModelAtGoal } from '../../core/compare/goal-scores';
import type { Metric } from '../../core/counts';
import { goalMetricOf } from '../../core/goal-value';
import type { Comparison } from '../../shared/comparison';
import { fullGoalText } from '../../shared/goal';
import { goalMetricLabel, type Leaderboard, type MetricDifference } from '../../shared/leaderboard';
import { metricOf, type MetricKey } from '../../shared/metrics';
import { SUMMARY_METRICS, type ModelSummary } from '../../shared/summary';
import type { Counterpart } from './counterpart';
import { differenceIn, PairedComparison } from './paired-comparison';

export interface Run extends Counterpart {
  readonly summary: ModelSummary;
  /** Its comparison with the first run, if that has been made. */
  readonly againstFirst?: Comparison;
}

/** What runs are ranked and tested by. */
export interface Criterion extends Omit<Leaderboard, 'standings'> {
  resultOf(run: Run): { readonly value: Metric; readonly missesGoal: boolean };
  /** The run's gain over the base on the rows that they share; `undefined` where those are too few. */
  gainOf(base: Run, run: Run): Promise<MetricDifference | undefined>;
}

/** The task's usual metric, or its main one if a contender lacks that. `first` is the run that others were compared with. */
export function usualCriterion(contenders: readonly Run[], first: Run, focus: string | undefined): Criterion {
  const { ranking, main } = SUMMARY_METRICS[first.summary.task];
  const columnOf = ({ summary }: Run, key: MetricKey) =>
    summary.columns.find((column) => column.key === key) ?? metricOf({}, key);
  const metric = contenders.every((run) => columnOf(run, ranking).value !== null) ? ranking : main;
  return {
    metric,
    label: columnOf(first, metric).label,
    isAtGoal: false,
    resultOf: (run) => ({ value: columnOf(run, metric).value, missesGoal: run.summary.missesGoal }),
    async gainOf(base, run) {
      const known = base === first ? run.againstFirst : run === first ? base.againstFirst : undefined;
      if (!known?.verdict)
        return (await PairedComparison.of(base.side, run.side, focus)).difference([base.options, run.options], metric);
      const difference = differenceIn({ ...known, permutation: known.pValues.permutation }, metric);
      const { delta, interval } = difference;
      return base === first
        ? difference
        : { ...difference, delta: delta && -delta, interval: interval && [-interval[1], -interval[0]] };
    },
  };
}

/** What the contenders' goals maximise; `undefined` unless all have the same goals, and one of them reaches any. */
export function goalCriterion(contenders: readonly Run[], focus: string | undefined): Criterion | undefined {
  const modelOf = ({ side: { file, model }, options }: Run) =>
    file.inFocus(focus).atGoal?.(model, file.resolve(options));
  const first = modelOf(contenders[0]);
  if (!first || new Set(first.goals.map(goalMetricLabel)).size > 1) return undefined;
  const withSameGoals = (run: Run) => {
    const model = modelOf(run);
    return model && goalsKey(model) === goalsKey(first) ? model : undefined;
  };
  if (!contenders.every(withSameGoals)) return undefined;

  const results = new Map<Run, ReturnType<Criterion['resultOf']>>();
  const resultOf = (run: Run) => {
    const model = results.has(run) ? undefined : withSameGoals(run);
    if (model) results.set(run, valueAtGoal(model));
    return results.get(run) ?? { value: null, missesGoal: run.summary.missesGoal };
  };
  if (contenders.every((run) => resultOf(run).value === null)) return undefined;
  const metric = goalMetricOf(first.goals[0]);
  const isMean = first.isMacro && metric !== 'cost';
  return {
    metric: isMean ? `macro.${metric}` : metric,
    label: `${isMean ? 'macro ' : ''}${goalMetricLabel(first.goals[0])}`,
    isAtGoal: true,
    resultOf,
    async gainOf(base, run) {
      const [ofBase, ofRun] = [base, run].map(modelOf);
      return ofBase && ofRun && (await PairedComparison.of(base.side, run.side, focus)).gainAtGoal([ofBase, ofRun]);
    },
  };
}

function goalsKey({ goals }: ModelAtGoal): string {
  return [...new Set(goals.map((goal) => `${fullGoalText(goal)} ${goal.prevalence ?? ''}`))].sort().join();
}
