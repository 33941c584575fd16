import type { EvaluateOptions } from '../shared/options';
import { policyInForce, policyOf } from '../shared/policy-rules';
import type { ThresholdTarget } from '../shared/threshold-names';
import { goalOf, type PolicyRules } from '../shared/threshold-rules';
import type { EvaluatedFile } from './evaluated-file';

// The band and the segments that go to `cutoff.json` with a threshold.

/** The policy in force, without the options that have no effect under the rules of these thresholds. */
export function effectivePolicy(
  file: EvaluatedFile,
  options: EvaluateOptions,
  all: readonly ThresholdTarget[],
): PolicyRules {
  const policy = policyInForce(options, file.pinned);
  const resolved = file.resolve(options);
  const withGoal = all.filter((target) => goalOf(resolved.ruleFor(target)));
  const segmentThresholds = withGoal.length < all.length ? policy.segmentThresholds : undefined;
  const thresholdBy = withGoal.length > 0 || segmentThresholds ? policy.thresholdBy : undefined;
  return { ...policy, thresholdBy, segmentThresholds };
}

/** The options with one model's numbers for the band and the segments, in place of the goals that found them. */
export function withPolicyNumbers(file: EvaluatedFile, options: EvaluateOptions, model: number): EvaluateOptions {
  const { review, segments } = policyOf(file.result(options).models[model]);
  const tuned = segments?.filter(({ isShared }) => !isShared);
  return {
    ...options,
    ...(review?.goal?.reached && { review: review.threshold }),
    ...(tuned && { segmentThresholds: tuned.map(({ value, threshold }) => [value, threshold] as const) }),
  };
}
