import { parseGoal } from '../shared/goal';
import { flagOf } from '../shared/options';
import { badOption, problem, type Problem } from '../shared/problem';
import { fileName, quote, quoteList } from '../shared/text';
import { validThresholdNames } from '../shared/threshold-names';
import { BOX_OPTIONS, RANKING_OPTIONS, SPAN_OPTIONS, type ItemOption } from '../tasks/task';
import type { EvaluatedFile } from './evaluated-file';
import type { CommandRequest } from './request';

/**
 * Reports the options that had no effect. Those that promise a goal (`--goal`, `--confidence` and `--tune-on`) throw,
 * and the others give warnings.
 */
export function unusedOptions(
  { predictions, pinned, items }: EvaluatedFile,
  { options, readOptions }: CommandRequest,
): Problem[] {
  const goal = options.threshold === undefined ? parseGoal(options.goal ?? pinned.goal ?? '') : undefined;
  if (options.confidence !== undefined && goal?.kind !== 'precision' && goal?.kind !== 'recall')
    throw badOption('--confidence is for a precision or a recall goal; add --goal precision=P or --goal recall=R.');
  if (
    readOptions.tuneOn !== undefined &&
    !goal &&
    !(options.goals ?? pinned.goals) &&
    !parseGoal(String(options.review ?? pinned.review))
  )
    throw badOption('--tune-on needs a goal to meet there; add --goal.');

  const { whyNoThreshold, models, classes, positive } = predictions;
  if (whyNoThreshold && options.goal !== undefined)
    throw badOption(`--goal has nothing to tune, because ${whyNoThreshold}.`);
  const policyFlag = (['review', 'thresholdBy', 'segmentThresholds'] as const).find(
    (name) => (options[name] ?? '') !== '',
  );
  const whyNoPolicy =
    positive === undefined && !predictions.lacksTruth
      ? 'a policy is for one positive class; with several classes, add --positive LABEL'
      : whyNoThreshold;
  if (policyFlag && whyNoPolicy) throw badOption(`${flagOf(policyFlag)} cannot be used, because ${whyNoPolicy}.`);
  const segmentThresholds = options.segmentThresholds ?? pinned.segmentThresholds;
  if (options.thresholdBy && !goal && !(options.goals ?? pinned.goals) && !segmentThresholds)
    throw badOption('--threshold-by needs a goal to meet in each segment; add --goal, or give --segment-thresholds.');
  if (options.segmentThresholds && (goal || !(options.thresholdBy ?? pinned.thresholdBy)))
    throw badOption('--segment-thresholds needs --threshold-by COL, and a number in place of any goal.');
  const names = validThresholdNames(models, positive === undefined ? classes : [positive]);
  const misnamed = options.goals?.find(([name]) => !names.has(name));
  if (misnamed) throw badOption(`--goals names ${quote(misnamed[0])}, which is no model or label here.`);
  const lacks = (name: string | undefined) => name !== undefined && !models.some((model) => model.name === name);
  const modelNames = quoteList(models.map(({ name }) => name));
  if (lacks(options.model))
    throw badOption(`There is no model ${quote(options.model ?? '')}; the file has ${modelNames}.`);
  const unknown = [...(pinned.thresholds ?? []), ...(pinned.goals ?? [])]
    .map(([name]) => name)
    .filter((name) => !names.has(name));
  const isReadAsPinned = !readOptions.score && !readOptions.predicted && readOptions.positive === undefined;
  const messages = [
    options.model === undefined &&
      isReadAsPinned &&
      lacks(pinned.model) &&
      `cutoff.json names the model ${quote(pinned.model ?? '')}, but the file has ${modelNames}.`,
    whyNoPolicy &&
      (pinned.review ?? pinned.thresholdBy ?? '') !== '' &&
      `The review band or the segments in cutoff.json have no effect, because ${whyNoPolicy}.`,
    !whyNoPolicy &&
      options.thresholdBy === undefined &&
      options.threshold === undefined &&
      Boolean(pinned.thresholdBy ?? pinned.segmentThresholds?.length) &&
      pinned.thresholdBy !== '' &&
      !(pinned.thresholdBy && (goal ?? options.goals ?? pinned.goals ?? segmentThresholds)) &&
      'The segments in cutoff.json have no effect; they need "thresholdBy", and a "goal" or "segmentThresholds".',
    whyNoThreshold &&
      pinned.code &&
      `The threshold in ${quote(fileName(pinned.code.path))} has no effect, because ${whyNoThreshold}.`,
    unknown.length > 0 &&
      isReadAsPinned &&
      `cutoff.json has a threshold for ${quoteList(unknown)}, which is no model or label here.`,
    whyNoThreshold && options.threshold !== undefined && `--threshold has no effect, because ${whyNoThreshold}.`,
    ...ITEM_OPTIONS.map(
      ([name, use]) =>
        !items?.options.includes(name) &&
        ({ ...options, ...readOptions }[name] ?? false) !== false &&
        `${flagOf(name)} has no effect, because it is for ${use}.`,
    ),
    positive === undefined &&
      !predictions.lacksTruth &&
      options.prevalence !== undefined &&
      '--prevalence has no effect without one positive class; with several classes, add --positive LABEL.',
  ];
  return messages.flatMap((message) => (message ? [problem('unused-option', message)] : []));
}

const ITEM_OPTIONS: readonly (readonly [ItemOption, string])[] = [
  ['perClass', 'spans and boxes'],
  ...RANKING_OPTIONS.map((name) => [name, 'rankings'] as const),
  ...SPAN_OPTIONS.map((name) => [name, 'offsets in a text'] as const),
  ...BOX_OPTIONS.map((name) => [name, 'boxes'] as const),
];
