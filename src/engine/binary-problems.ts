import type { Ranking } from '../core/ranking';
import type { BinaryTask } from '../read/task/task';
import { problem, type Problem } from '../shared/problem';
import { baselineRemark, majorityAccuracyOf } from '../shared/remarks';
import type { BinaryModelResult } from '../shared/result';
import { metricText, quote } from '../shared/text';

/** What the numbers of a binary problem themselves give cause to say. */
export function binaryProblems(
  task: BinaryTask,
  rankings: readonly Ranking[],
  models: readonly BinaryModelResult[],
): Problem[] {
  const { positives, negatives } = rankings[0];
  const positive = quote(task.positive);
  if (positives.total === 0 || negatives.total === 0) {
    const message =
      positives.total === 0
        ? `No row's truth is ${positive}, so recall and the areas are undefined.`
        : `Every row's truth is ${positive}, so precision is always 1 and ROC AUC is undefined.`;
    return [problem('one-class', message, { fix: { kind: 'choose', what: 'truth' } })];
  }
  const commonest =
    positives.total > negatives.total
      ? positive
      : task.negative === undefined
        ? `not ${positive}`
        : quote(task.negative);
  return models.flatMap((model, index) => {
    const remark = baselineRemark(model.accuracy ?? 0, majorityAccuracyOf(model), commonest);
    const named = models.length > 1 ? `${quote(model.name)}: ${remark ?? ''}` : remark;
    return [
      ...inverted(model, rankings[index], positive),
      ...(remark && named ? [problem('below-baseline', named)] : []),
    ];
  });
}

/** Scores that are worse than chance by more than luck explains. They are reported, never flipped. */
function inverted(
  { name, rocAuc }: BinaryModelResult,
  { positives, negatives, sign }: Ranking,
  positive: string,
): Problem[] {
  const [m, n] = [positives.levels.length, negatives.levels.length];
  const noise = Math.sqrt((m + n + 1) / (12 * m * n));
  if (rocAuc === null || 0.5 - rocAuc < (rocAuc < 0.2 ? 1.6 : 2.6) * noise) return [];
  const [meant, other] = sign === 1 ? ['higher', 'lower'] : ['lower', 'higher'];
  const message = `${quote(name)} does worse than guessing (ROC AUC ${metricText(rocAuc)}): its ${other} scores, not its ${meant} ones, go with ${positive}.`;
  return [
    problem('inverted-scores', message, {
      fix: { kind: 'apply', title: `Flag ${other} scores`, choices: { lowerIsPositive: sign === 1 } },
    }),
  ];
}
