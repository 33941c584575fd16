import type { GoalScores, ScoreWalk } from '../../core/compare/goal-scores';
import { isWithinGoal } from '../../core/goal-value';
import type { Goal, PlainGoal } from '../../core/goals';
import { negativesFactor } from '../../core/prevalence';
import { LEFT_OUT, signedThreshold } from '../../core/sorted-scores';
import type { Threshold } from '../threshold';
import { LABELS_THRESHOLD } from './data';
import type { ScoredModel } from './scored-model';

/** Whether a goal is met by one cut of the scores alone, which a test of what the goal maximises can find again. */
export function hasOneCut(goal: Goal, threshold: Threshold | undefined): boolean {
  return goal.kind !== 'top-per-day' && !threshold?.segments;
}

/** A model's scores under a goal. `threshold` is `undefined` for predicted labels, which meet the goal as they are or miss it. */
export function binaryGoalScores(
  scored: ScoredModel,
  goal: Goal,
  threshold: Threshold | undefined,
  isTunedHere: boolean,
): Omit<GoalScores, 'label'> {
  const { truth, sorted } = scored;
  const { values, sign } = scored.model.scores;
  const costOf = goal.kind === 'row-cost' ? scored.errorCosts(goal.perFp, goal.perFn) : () => 1;
  const forEachScore: ScoreWalk = (visit) => {
    for (let row = 0; row < truth.length; row++)
      if (truth[row] !== LEFT_OUT) visit(row, truth[row], sign * values[row], costOf(row));
  };
  const plain = plainGoal(scored, goal, threshold);
  const isReached = threshold ? threshold.goal?.reached : isWithinGoal(plain, scored.counts(undefined));
  return {
    goal: plain,
    lowestFlagged: isReached ? signedThreshold(sorted, threshold?.value ?? LABELS_THRESHOLD) : undefined,
    tuning:
      threshold && isTunedHere ? { positives: sorted.positives.signedScores, units: scored.unitsFor(goal) } : undefined,
    forEachScore,
  };
}

/** The same goal in terms of weights alone. A limit on weighted or daily rows becomes one on the weight that those rows have. */
function plainGoal(scored: ScoredModel, goal: Goal, threshold: Threshold | undefined): PlainGoal {
  if (goal.kind === 'row-cost')
    return { kind: 'cost', perFp: negativesFactor(scored.sorted, goal.prevalence), perFn: 1 };
  if (goal.kind !== 'top-per-day' && (goal.kind !== 'top' || !scored.isWeighted || !threshold?.goal?.reached))
    return goal;
  const { tp, fp } = scored.counts(threshold);
  return { kind: 'top', target: (tp + fp) * (1 + 1e-9) };
}
