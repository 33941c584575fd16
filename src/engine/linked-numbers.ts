import { readFile } from 'node:fs/promises';
import { constantNamed } from '../config/code/constants';
import { settingsFor } from '../config/find';
import { filesByPattern } from '../config/patterns';
import { limitsOf, type MetricLimit } from '../config/settings';
import { LINK_KEYS, type CodeLink, type LinkedNumbers, type LinkKey } from '../shared/code-link';
import type { MetricValue } from '../shared/metrics';
import type { EvaluateOptions } from '../shared/options';
import { hasBandGoal, lacksItsBand, policyOf } from '../shared/policy-rules';
import { thresholdParts, type ThresholdPart } from '../shared/result';
import { summarise } from '../shared/summary';
import { metricText, plural, valueBeside } from '../shared/text';
import type { EvaluatedFile } from './evaluated-file';
import { checkLimits } from './gate/limits';
import { isOfTheBand, topKOf } from './gate/metric-path';
import { readAsPinned } from './pin-status';

/** Which of a file's links is asked about. The default is the threshold's. */
export interface LinkedEnd {
  readonly key?: LinkKey;
  /** The name of the model on show, whose band is offered. */
  readonly model?: string;
}

/**
 * What `cutoff check` would find at the numbers that a linked file's text holds, which may not be saved yet. `given` has
 * the user's own rules.
 */
export async function linkedNumbers(
  file: EvaluatedFile,
  text: string,
  given: EvaluateOptions,
  { key = 'thresholdFrom', model: shown }: LinkedEnd = {},
): Promise<LinkedNumbers | undefined> {
  const { settings } = file.source;
  const link = settings[key];
  const checked = link && (await readAsPinned(file));
  if (!checked || checked.predictions.whyNoThreshold) return undefined;
  const constant = await constantNamed(link.path, text, link.name, key);
  const [threshold, review] = await Promise.all(
    LINK_KEYS.map(async (end) => {
      const inText = settings[end]?.path === link.path ? settings[end] : undefined;
      return inText && (await constantNamed(link.path, text, inText.name, end)).value;
    }),
  );
  const isBand = key === 'reviewFrom';
  const model = checked.modelIndex(link.model);
  // The limits are for the pinned model, which need not be the linked one.
  const isJudged = checked.pinned.model === undefined || checked.modelIndex(undefined) === model;
  // With both ends linked, each limit is shown on one line.
  const isForLine = ({ metric }: MetricLimit) => !settings.reviewFrom || isOfTheBand(metric) === isBand;
  const limits = isJudged ? limitsOf(settings.gate).filter(isForLine) : [];
  const top = limits.flatMap(({ metric }) => topKOf(metric) ?? []);
  const takesThreshold = checked.modelIndex(settings.thresholdFrom?.model) === model;
  const result = checked.result({
    threshold: takesThreshold ? threshold : undefined,
    review,
    top: top.length > 0 ? top : undefined,
  });
  const band = policyOf(result.models[model]).review;
  const checks = checkLimits(
    limits.filter(({ metric }) => band ?? !isOfTheBand(metric)),
    result,
    model,
  );
  const isUpsideDown = lacksItsBand(checked.resolve({}), result, model);
  const { precision, recall, main } = summarise(result.task, result.models[model]);
  const { lacksTruth } = checked.predictions;
  const rates = lacksTruth ? [main] : [precision, recall];
  const ofBand = band
    ? [
        `${plural(band.rows, 'row')} reviewed`,
        ...(lacksTruth
          ? []
          : [rateText({ label: 'recall with them', path: 'review.recall', value: band.recall }, limits)]),
      ]
    : ['no review band'];
  return {
    constant,
    ratesText: (isBand ? ofBand : rates.map((rate) => rateText(rate, limits))).join(' · '),
    brokenLimits: [
      ...(isUpsideDown ? ['The review band is upside down, because it starts beyond the threshold.'] : []),
      ...checks.filter(({ passed }) => !passed).map(({ message }) => message),
    ],
    other: otherThan(constant.value, isBand ? ownBand(file, given, shown) : ownThreshold(file, given, link.model)),
  };
}

type Chosen = Pick<ThresholdPart, 'threshold' | 'thresholdSource'> | undefined;

function otherThan(inCode: number, chosen: Chosen): LinkedNumbers['other'] {
  const value = chosen?.threshold ?? NaN;
  return Number.isFinite(value) && value !== inCode ? { value, isGoal: chosen?.thresholdSource === 'goal' } : undefined;
}

function isChosen({ thresholdSource }: NonNullable<Chosen>): boolean {
  return thresholdSource === 'given' || thresholdSource === 'goal';
}

/** That of the user's rule, or else of the goal that the link displaces. Thresholds by segment are not one number. */
function ownThreshold(file: EvaluatedFile, given: EvaluateOptions, model: string | undefined): Chosen {
  const models = [given, { ...file.source.settings.displacedGoal, prevalence: given.prevalence }].map(
    (options) => file.result(options).models[file.modelIndex(model)],
  );
  if (policyOf(models[0]).segments) return undefined;
  return models.map((ofModel) => thresholdParts(ofModel)[0]).find((part) => part.label === undefined && isChosen(part));
}

function ownBand(file: EvaluatedFile, given: EvaluateOptions, model: string | undefined): Chosen {
  const { displacedBand } = file.source.settings;
  const rule = given.review ?? (hasBandGoal({ review: displacedBand }) ? displacedBand : undefined);
  const { review } = policyOf(file.result({ ...given, review: rule }).models[file.modelIndex(model)]);
  return review && review.goal?.reached !== false && isChosen(review) ? review : undefined;
}

/** It has two digits, or as many as keep it on its side of each limit, and below 1. */
function rateText(
  { label, path, value }: Pick<MetricValue, 'label' | 'path' | 'value'>,
  limits: readonly MetricLimit[],
): string {
  if (value === null) return `${label} ${metricText(value)}`;
  const bounds = [1, ...limits.flatMap(({ metric, limit }) => (metric === path ? limit : []))];
  const [longest] = bounds.map((bound) => valueBeside(value, bound, 2)).sort((a, b) => b.length - a.length);
  return `${label} ${longest}`;
}

/** The prediction files whose threshold or band a `cutoff.json` takes from code, each with its link. */
export async function linksIn(
  path: string,
): Promise<(CodeLink & { readonly predictions: string; readonly key: LinkKey })[]> {
  const patterns = await filesByPattern({ path, text: await readFile(path, 'utf8') }, (entry) =>
    LINK_KEYS.some((key) => entry[key]),
  );
  const links = [];
  for (const predictions of new Set(patterns.flatMap(({ files }) => files))) {
    const settings = await settingsFor(predictions);
    for (const key of LINK_KEYS) if (settings[key]) links.push({ ...settings[key], predictions, key });
  }
  return links;
}
