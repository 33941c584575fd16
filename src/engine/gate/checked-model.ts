import { isEstimated } from '../../shared/estimates';
import { policyOf } from '../../shared/policy-rules';
import { thresholdParts, type ModelResult, type Result, type ThresholdPart } from '../../shared/result';
import { quote, thresholdText } from '../../shared/text';
import { isOfTheBand, isOfTheFile } from './metric-path';

/** What one line of the gate judged. */
export interface CheckedModel {
  /** The public fields of the line. */
  readonly fields: { readonly model: string; readonly threshold?: number; readonly tunedOnSameRows?: boolean };
  /** As in `"y_score" at threshold 0.5`. */
  readonly subject: string;
  /** The end of the subject, which says where the model was cut. It starts with a space, or is empty. */
  readonly at: string;
  /** Sentences on what makes the result look better than it is, each after a space. */
  readonly caveats: string;
}

/** A `metric` such as `classes.cat.recall` narrows it to the threshold of that label. */
export function checkedModelIn(result: Result, model: number, metric = ''): CheckedModel {
  const ofModel: ModelResult = result.models[model];
  const ofMetric = thresholdParts(ofModel).filter(
    ({ label }) => label !== undefined && metric.startsWith(`classes.${label}.`),
  );
  const parts = ofMetric.length > 0 ? ofMetric : thresholdParts(ofModel);
  const thresholds = [...new Set(parts.flatMap(({ threshold }) => threshold ?? []))];
  const threshold = thresholds.length === 1 ? thresholds[0] : undefined;
  const { review, thresholdBy = '', segments } = policyOf(ofModel);
  const band = isOfTheBand(metric) ? review : undefined;
  const isBySegment = segments?.some(({ isShared }) => !isShared) ?? false;
  const isTuned = ({ thresholdSource, goal }: Pick<ThresholdPart, 'thresholdSource' | 'goal'>) =>
    thresholdSource === 'best-f1' || (!!goal?.reached && result.reading.tuneOn === undefined);
  const [isUpperTuned, isBandTuned] = [parts.some(isTuned), band !== undefined && isTuned({ goal: band.goal })];
  const tunedOnSameRows = isUpperTuned || isBandTuned;
  const upper = isBySegment
    ? ` at thresholds by segment of ${quote(thresholdBy)}`
    : threshold !== undefined
      ? ` at threshold ${thresholdText(threshold)}`
      : thresholds.length > 1
        ? " at each label's threshold"
        : '';
  const at = band ? `${upper} with a review band from ${thresholdText(band.threshold)}` : upper;
  const areSeveral = thresholds.length > 1 || (isBySegment && parts.some(({ goal }) => goal?.reached));
  const ends = [
    ...(isUpperTuned ? [areSeveral ? 'thresholds' : 'threshold'] : []),
    ...(isBandTuned ? ['review band'] : []),
  ];
  const tuned = ` The ${ends.join(' and the ')} ${isUpperTuned && (areSeveral || isBandTuned) ? 'were' : 'was'} tuned on these same rows.`;
  return {
    fields: { model: ofModel.name, threshold, tunedOnSameRows: thresholds.length > 0 ? tunedOnSameRows : undefined },
    subject: quote(ofModel.name) + at,
    at,
    caveats:
      (isEstimated(result) && !isOfTheFile(metric)
        ? ' This is an estimate for labelled and unlabelled rows together.'
        : '') + (tunedOnSameRows ? tuned : ''),
  };
}
