import type { Metric } from '../../core/counts';
import { chanceError } from '../../core/curve';
import { FEW_POSITIVES } from '../../core/intervals';
import type { SortedScores } from '../../core/sorted-scores';
import { miscalibrationText } from '../../shared/calibration';
import { describeReach, parseGoal } from '../../shared/goal';
import { problem, type Problem, type ProblemCode } from '../../shared/problem';
import { binaryBaselineRemark } from '../../shared/remarks';
import type { BinaryModelResult } from '../../shared/result';
import { metricText, plural, quote, thresholdText } from '../../shared/text';
import type { GoalResult } from '../../shared/threshold-result';
import type { BinaryData } from './data';
import { whyNoDays } from './policy-problems';
import type { ScoredModel } from './scored-model';
import { oddScores } from './threshold';

/** The problems that show in a binary result's numbers, such as inverted scores or too few positives. */
export function binaryProblems(
  data: BinaryData,
  scored: readonly ScoredModel[],
  models: readonly BinaryModelResult[],
): Problem[] {
  const { positives, negatives } = scored[0].sorted;
  const positive = quote(data.positive);
  const unreached = models.flatMap(({ name, goal }) =>
    goal?.reachable === null && scored[0].hasGap()
      ? problem(
          'goal-unreachable',
          `The goal ${quote(goal.text)} depends on rows unlike any that have a label; label some of those first.`,
        )
      : goal?.reachable === null && parseGoal(goal.text)?.kind === 'top-per-day'
        ? problem('goal-unreachable', `A daily capacity cannot be met, because ${whyNoDays(scored[0])}.`)
        : goalProblems(goal, models.length > 1 ? name : undefined),
  );
  if (positives.total === 0 || negatives.total === 0) {
    const message =
      positives.total === 0
        ? `No row's truth is ${positive}, so recall and the areas are undefined.`
        : `Every row's truth is ${positive}, so precision is always 1 and ROC AUC is undefined.`;
    return [problem('one-class', message, { fix: { kind: 'choose', what: 'truth' } }), ...unreached];
  }
  const commonest =
    positives.total > negatives.total
      ? positive
      : data.negative === undefined
        ? `not ${positive}`
        : quote(data.negative);
  const ofModels = models.flatMap((model, index) => {
    const note = (code: ProblemCode, text: string | undefined) =>
      text ? [problem(code, models.length > 1 ? `${quote(model.name)}: ${text}` : text)] : [];
    return [
      ...invertedScoreProblems(model, scored[index].sorted, positive),
      ...(data.models[index].kind === 'score' ? oddScoreProblems(model.name, scored[index].sorted) : []),
      ...note('below-baseline', binaryBaselineRemark(model, commonest)),
      ...note('miscalibrated', miscalibrationText(model, scored[index].sorted.sign)),
    ];
  });
  const effectivePositives = scored[0].positives();
  const few = scored[0].context.groups
    ? plural(Math.round(effectivePositives), 'group that holds a positive', 'groups that hold a positive')
    : `${plural(Math.round(effectivePositives), 'positive')}${scored[0].isWeighted ? ' in effect' : ''}`;
  const fewPositivesMessage = `With only ${few}, these numbers are rough.`;
  return [
    ...unreached,
    ...ofModels,
    ...(effectivePositives < FEW_POSITIVES ? [problem('few-positives', fewPositivesMessage)] : []),
  ];
}

/** Reports a goal that is out of reach. Pass the model's or label's `name` if there are several. */
export function goalProblems(result: GoalResult | undefined, name: string | undefined): Problem[] {
  const goal = result && !result.reached && parseGoal(result.text, result.confidence);
  if (!goal) return [];
  return [
    problem(
      'goal-unreachable',
      `${name === undefined ? '' : `${quote(name)}: `}${describeReach({ ...goal, prevalence: result.prevalence }, result.reachable ?? null)}`,
    ),
  ];
}

function oddScoreProblems(name: string, sorted: SortedScores): Problem[] {
  const odd = oddScores(name, sorted);
  if (!odd?.length) return [];
  const message = `${quote(name)} holds probabilities, except for ${plural(odd.length, 'score')} such as ${thresholdText(odd[0])}; if that marks a failure, leave those cells empty.`;
  return [problem('odd-scores', message)];
}

export function isWorseThanChance(rocAuc: Metric, { positives, negatives }: SortedScores): boolean {
  const noise = chanceError(positives.signedScores.length, negatives.signedScores.length);
  return rocAuc !== null && 0.5 - rocAuc >= (rocAuc < 0.2 ? 1.6 : 2.6) * noise;
}

/** Warns about scores that are significantly worse than chance. They are never flipped automatically. */
function invertedScoreProblems({ name, rocAuc }: BinaryModelResult, sorted: SortedScores, positive: string): Problem[] {
  if (!isWorseThanChance(rocAuc, sorted)) return [];
  const { sign } = sorted;
  const [meant, other] = sign === 1 ? ['higher', 'lower'] : ['lower', 'higher'];
  const message = `${quote(name)} does worse than guessing (ROC AUC ${metricText(rocAuc)}): its ${other} scores, not its ${meant} ones, go with ${positive}.`;
  return [
    problem('inverted-scores', message, {
      fix: { kind: 'apply', title: `Flag ${other} scores`, readOptions: { lowerIsPositive: sign === 1 } },
    }),
  ];
}
