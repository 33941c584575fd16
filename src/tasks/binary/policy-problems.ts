import { describeGoal, describeReach, parseGoal } from '../../shared/goal';
import { problem, type Problem } from '../../shared/problem';
import { plural, quote, thresholdText } from '../../shared/text';
import { countsDays, type Policy } from './policy';
import { isUpsideDown } from './review-band';
import type { ScoredModel } from './scored-model';

/** What keeps a band or a segment from meeting its rule. One band may not suit all models, so a named model is the only one judged. */
export function policyProblems(
  models: readonly ScoredModel[],
  policies: readonly (Policy | undefined)[],
  judged: string | undefined,
): Problem[] {
  const isAnyNamed = models.some(({ model }) => model.name === judged);
  return models.flatMap((scored, index) => {
    const [{ name }, policy] = [scored.model, policies[index]];
    if (!policy || (isAnyNamed && name !== judged)) return [];
    const found = [...bandProblems(scored, policy), ...segmentProblems(policy), ...undatedProblems(scored, policy)];
    return found.map((policyProblem) =>
      models.length > 1 ? { ...policyProblem, message: `${quote(name)}: ${policyProblem.message}` } : policyProblem,
    );
  });
}

/** The clause that says why a model's rows cannot be counted by day. */
export function whyNoDays({ context: { calendar } }: ScoredModel): string {
  return calendar && 'whyNone' in calendar
    ? calendar.whyNone
    : 'no row has a date, here or in the validation file; write those too';
}

function bandProblems(scored: ScoredModel, { upper, lower }: Policy): Problem[] {
  if (!lower) return [];
  if (isUpsideDown(scored, upper, lower)) {
    const [side, other] = scored.model.scores.sign === 1 ? ['above', 'below'] : ['below', 'above'];
    const message = `The review band is upside down, because it starts at ${thresholdText(lower.value)}, ${side} the threshold ${thresholdText(upper.value)}; set --review ${other} the threshold.`;
    return [problem('bad-option', message)];
  }
  const { text = '', confidence, reached = true, reachable = null } = lower.goal ?? {};
  const goal = reached ? undefined : parseGoal(text, confidence);
  if (!goal) return [];
  const cause =
    goal.kind === 'top-per-day' && reachable === null
      ? `A daily capacity cannot be met, because ${whyNoDays(scored)}.`
      : reachable === null && scored.hasGap()
        ? `The goal of ${describeGoal(goal)} depends on rows unlike any that have a label; label some of those first.`
        : describeReach(goal, reachable).replace(' flagged', ' reviewed');
  return [problem('goal-unreachable', `${cause} The review band is empty.`)];
}

function undatedProblems(scored: ScoredModel, policy: Policy): Problem[] {
  const undated = countsDays(policy) ? scored.arrivals()?.undated : 0;
  if (!undated) return [];
  const message = `${plural(undated, 'row has', 'rows have')} no date, so the figures by day and any daily capacity are without ${undated === 1 ? 'it' : 'them'}; write the dates.`;
  return [problem('missing-dates', message)];
}

function segmentProblems({ upper: { segments, goal: outcome } }: Policy): Problem[] {
  const goal = outcome?.reached && parseGoal(outcome.text, outcome.confidence);
  if (!goal || !segments) return [];
  return [...(segments.unreached ?? [])].slice(0, 5).map(([value, reachable]) => {
    const message = `Where ${quote(segments.column)} is ${quote(value)}: ${describeReach({ ...goal, prevalence: outcome.prevalence }, reachable)} That segment takes the shared threshold.`;
    return problem('goal-unreachable', message);
  });
}
