import { chanceError } from '../../core/curve';
import { FEW_POSITIVES } from '../../core/intervals';
import type { SortedScores } from '../../core/sorted-scores';
import { describeReach, parseGoal } from '../../shared/goal';
import { problem, type Problem } from '../../shared/problem';
import { baselineRemark, majorityAccuracyOf } from '../../shared/remarks';
import type { BinaryModelResult, GoalResult } from '../../shared/result';
import { metricText, plural, quote } from '../../shared/text';
import type { BinaryData } from './data';
import type { ScoredModel } from './scored-model';

/** What the numbers of a binary problem themselves give cause to say. */
export function binaryProblems(
  data: BinaryData,
  scored: readonly ScoredModel[],
  models: readonly BinaryModelResult[],
): Problem[] {
  const { positives, negatives } = scored[0].sorted;
  const positive = quote(data.positive);
  const unreached = models.flatMap(({ name, goal }) => goalProblems(goal, models.length > 1 ? name : undefined));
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
  const own = models.flatMap((model, index) => {
    const remark = baselineRemark(model.accuracy ?? 0, majorityAccuracyOf(model), commonest);
    const named = models.length > 1 ? `${quote(model.name)}: ${remark ?? ''}` : remark;
    return [
      ...inverted(model, scored[index].sorted, positive),
      ...(data.models[index].isSigned ? outliersAsMinusOne(model, scored[index].sorted, positive) : []),
      ...(remark && named ? [problem('below-baseline', named)] : []),
    ];
  });
  const few = scored[0].positives();
  const rough = `With only ${plural(Math.round(few), 'positive')}${scored[0].isWeighted ? ' in effect' : ''}, these numbers are rough.`;
  return [...unreached, ...own, ...(few < FEW_POSITIVES ? [problem('few-positives', rough)] : [])];
}

/** `name` says whose goal it is, where there are several. */
export function goalProblems(result: GoalResult | undefined, name: string | undefined): Problem[] {
  const goal = result && !result.reached && parseGoal(result.text, result.confidence);
  if (!goal) return [];
  return [
    problem(
      'goal-unreachable',
      `${name === undefined ? '' : `${quote(name)}: `}${describeReach(goal, result.reachable ?? null)}`,
    ),
  ];
}

/** Scores that are worse than chance by more than luck explains. They are reported, never flipped. */
function inverted(
  { name, rocAuc }: BinaryModelResult,
  { positives, negatives, sign }: SortedScores,
  positive: string,
): Problem[] {
  const [m, n] = [positives.signedScores.length, negatives.signedScores.length];
  const noise = chanceError(m, n);
  if (rocAuc === null || 0.5 - rocAuc < (rocAuc < 0.2 ? 1.6 : 2.6) * noise) return [];
  const [meant, other] = sign === 1 ? ['higher', 'lower'] : ['lower', 'higher'];
  const message = `${quote(name)} does worse than guessing (ROC AUC ${metricText(rocAuc)}): its ${other} scores, not its ${meant} ones, go with ${positive}.`;
  return [
    problem('inverted-scores', message, {
      fix: { kind: 'apply', title: `Flag ${other} scores`, readOptions: { lowerIsPositive: sign === 1 } },
    }),
  ];
}

/**
 * Labels of -1 and 1 that look like an anomaly detector's: worse than chance, or, from one that finds nothing, no
 * better than chance and 1 for most rows although few are positive.
 */
function outliersAsMinusOne(
  { name, tp, fp }: BinaryModelResult,
  { positives, negatives }: SortedScores,
  positive: string,
): Problem[] {
  const balancedAccuracy = (tp / positives.total + 1 - fp / negatives.total) / 2;
  const lead = (balancedAccuracy - 0.5) / chanceError(positives.signedScores.length, negatives.signedScores.length);
  const mistakesRare = fp > negatives.total / 2 && positives.total < negatives.total / 2;
  if (lead > (mistakesRare ? 1 : -2)) return [];
  const message = `${quote(name)} does no better than guessing with its 1 taken for the class ${positive}, but anomaly detectors write -1 for an outlier and 1 for an inlier; if it is one, save its labels negated.`;
  return [problem('inverted-scores', message)];
}
