import type { Goal } from '../../core/goals';
import { memoize } from '../../core/memoize';
import { scoreRange } from '../../core/sorted-scores';
import { describeGoal, describeReach, goalText } from '../../shared/goal';
import { problem, type Problem } from '../../shared/problem';
import { goalOf, type RuleInForce } from '../../shared/threshold-rules';
import { PolicyTuner, type Policy } from '../binary/policy';
import { policyProblems, whyNoDays } from '../binary/policy-problems';
import type { ScoredModel } from '../binary/scored-model';
import { oddScores } from '../binary/threshold';
import type { ResolvedOptions } from '../resolved-options';
import type { Threshold } from '../threshold';

export interface UnlabelledPolicy extends Policy {
  readonly problems: readonly Problem[];
}

/** Finds the thresholds of a model without labels. `labelled` is the same model in a validation file. */
export function unlabelledTuner(scored: ScoredModel, labelled: ScoredModel | undefined) {
  const start = memoize(() => startingThreshold(scored));
  const tuner = new PolicyTuner(scored, () => labelled ?? scored, start);
  const unmetGoal = (rule: RuleInForce | undefined) => {
    const goal = goalOf(rule);
    return goal && !labelled && goal.kind !== 'top' && goal.kind !== 'top-per-day' ? goal : undefined;
  };
  return (rule: RuleInForce | undefined, options: ResolvedOptions): UnlabelledPolicy => {
    const { reviewRule } = options;
    const [goal, unmet, unmetBand] = [goalOf(rule), unmetGoal(rule), unmetGoal(reviewRule)];
    const upper = unmet
      ? {
          ...start(),
          goal: { text: goalText(unmet), pinned: rule?.source === 'pinned', reached: false, reachable: null },
        }
      : tuner.upper(rule, options);
    const lower = reviewRule && !unmetBand ? tuner.lower(reviewRule, upper) : undefined;
    const missed = goal && !unmet && upper.goal?.reached === false ? [reachText(goal, upper, labelled ?? scored)] : [];
    const messages = [
      ...(unmet ? [`${needsLabels(unmet)} These volumes are at the starting threshold.`] : missed),
      ...(unmetBand ? [`${needsLabels(unmetBand)} There is no review band.`] : []),
    ];
    const ofPolicy = policyProblems([labelled ?? scored], [{ upper, lower }], undefined);
    return {
      upper,
      lower,
      problems: [...messages.map((message) => problem('goal-unreachable', message)), ...ofPolicy],
    };
  };
}

function needsLabels(goal: Goal): string {
  return `The goal of ${describeGoal(goal)} needs labels; meet it on a labelled file with --tune-on FILE, or give a number.`;
}

function reachText(goal: Goal, { goal: outcome }: Threshold, tunedOn: ScoredModel): string {
  const reachable = outcome?.reachable ?? null;
  return goal.kind === 'top-per-day' && reachable === null
    ? `A daily capacity cannot be met, because ${whyNoDays(tunedOn)}.`
    : describeReach(goal, reachable);
}

/** Scores on an unknown scale have no usual threshold, so this share of the rows is flagged at first. */
const STARTING_SHARE = 0.05;

function startingThreshold({ model, sorted }: ScoredModel): Threshold {
  const [low, high] = scoreRange(sorted);
  if (model.kind !== 'margin' && oddScores(model.name, sorted)) return { value: 0.5, source: 'probability' };
  if (model.kind === 'margin' || (low < 0 && high > 0)) return { value: 0, source: 'margin' };
  const { signedScores } = sorted.positives;
  const signedScore = signedScores[Math.floor((1 - STARTING_SHARE) * signedScores.length)];
  return { value: sorted.sign * signedScore, source: 'top-share' };
}
