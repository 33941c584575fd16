import { parseGoal } from './goal';
import type { EvaluateOptions } from './options';

/** The columns that decision rules need besides the scores. A change to them reads the file again. */
export interface WantedRuleColumns {
  /** Those that goals take their costs from. */
  readonly costs: readonly string[];
  /** Those whose values have thresholds of their own. */
  readonly segments: readonly string[];
  /** Set where rows are counted by day. */
  readonly dates: Pick<EvaluateOptions, 'dateColumn' | 'dateOrder'> | undefined;
}

/** The same columns, with the dates even if no rule needs them. */
export function withDates(layers: readonly EvaluateOptions[]): WantedRuleColumns {
  return ruleColumnsOf(...layers, { goal: 'top=1/day' });
}

/** The earlier layers take precedence. */
export function ruleColumnsOf(...layers: readonly EvaluateOptions[]): WantedRuleColumns {
  const goals = layers
    .flatMap(({ goal = '', goals: named = [], review = '' }) => [
      goal,
      String(review),
      ...named.map(([, text]) => text),
    ])
    .map((text) => parseGoal(text));
  const costs = goals.flatMap((goal) => (goal?.kind === 'row-cost' ? [goal.perFp, goal.perFn] : []));
  const countsDays =
    goals.some((goal) => goal?.kind === 'top-per-day') || layers.some(({ review = '' }) => review !== '');
  const [dateColumn, dateOrder] = [
    layers.find((layer) => layer.dateColumn)?.dateColumn,
    layers.find((layer) => layer.dateOrder)?.dateOrder,
  ];
  return {
    costs: [...new Set(costs.filter((cost) => typeof cost === 'string'))],
    segments: [...new Set(layers.flatMap(({ thresholdBy }) => thresholdBy || []))],
    dates: countsDays ? { dateColumn, dateOrder } : undefined,
  };
}
