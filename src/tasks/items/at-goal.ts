import { countsFrom, type GoalScores, type ScoreWalk } from '../../core/compare/goal-scores';
import { isWithinGoal } from '../../core/goal-value';
import type { Goal } from '../../core/goals';
import { NEGATIVE, POSITIVE } from '../../core/sorted-scores';
import type { ItemScope } from '../slices';
import type { Threshold } from '../threshold';
import { IGNORED, isInScope, RIGHT, type MatchedItems } from './matched';
import { goalForItems, itemUnits, type TuningScores } from './thresholds';

/**
 * The items that share one threshold. `threshold` is `undefined` without scores, where the items meet the goal as they are
 * or miss it. `tunedOn` is given if the goal was met on these very rows. All labels' counts are pooled.
 */
export function itemGoalScores(
  forEachScore: ScoreWalk,
  goal: Goal,
  threshold: Threshold | undefined,
  tunedOn: TuningScores | undefined,
): GoalScores {
  const plain = goalForItems(goal);
  const isReached = threshold
    ? threshold.goal?.reached !== false
    : isWithinGoal(plain, countsFrom(forEachScore, -Infinity));
  return {
    label: '',
    goal: plain,
    lowestFlagged: isReached ? (threshold?.value ?? -Infinity) : undefined,
    tuning: tunedOn && { positives: tunedOn.sorted.positives.signedScores, units: itemUnits(goal, tunedOn) },
    forEachScore,
  };
}

/** Visits each true item with the score of the prediction that finds it, and each wrong prediction with its own. */
export function itemScoreWalk(
  { predicted, truth }: MatchedItems,
  rows: Int32Array,
  scope: ItemScope,
  hasLabel: (label: number) => boolean,
): ScoreWalk {
  return (visit) => {
    for (const row of rows) {
      for (let item = truth.firsts[row]; item < truth.firsts[row + 1]; item++)
        if (!truth.ignored?.[item] && hasLabel(truth.labels[item]) && isInScope(truth, item, scope))
          visit(row, POSITIVE, truth.foundAt[item], 1);
      for (let item = predicted.firsts[row]; item < predicted.firsts[row + 1]; item++) {
        const isWrong = predicted.outcomes[item] !== RIGHT && predicted.outcomes[item] !== IGNORED;
        if (isWrong && hasLabel(predicted.labels[item]) && isInScope(predicted, item, scope))
          visit(row, NEGATIVE, predicted.scores[item], 1);
      }
    }
  };
}
