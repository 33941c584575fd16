import { readFile } from 'node:fs/promises';
import { constantNamed } from '../config/code/constants';
import { settingsFor } from '../config/find';
import { filesByPattern } from '../config/patterns';
import { limitsOf } from '../config/settings';
import type { CodeLink, LinkedNumbers } from '../shared/code-link';
import type { EvaluateOptions } from '../shared/options';
import { thresholdParts } from '../shared/result';
import { summarise } from '../shared/summary';
import type { EvaluatedFile } from './evaluated-file';
import { checkLimits } from './gate/limits';
import { topKOf } from './gate/metric-path';

/** The numbers at the threshold that a linked file's text holds, which may not be saved yet. */
export async function linkedNumbers(
  file: EvaluatedFile,
  text: string,
  given: EvaluateOptions,
): Promise<LinkedNumbers | undefined> {
  const { thresholdFrom: link, gate, displacedGoal } = file.source.settings;
  if (!link || file.predictions.whyNoThreshold) return undefined;
  const constant = await constantNamed(link.path, text, link.name);
  const model = file.modelIndex(undefined);
  const limits = limitsOf(gate);
  const top = limits.flatMap(({ metric }) => topKOf(metric) ?? []);
  const result = file.result({ threshold: constant.value, top: top.length > 0 ? top : undefined });
  const checks = checkLimits(limits, result, model);

  const other = [given, { ...displacedGoal, prevalence: given.prevalence }]
    .map((options) => thresholdParts(file.result(options).models[model])[0])
    .find(
      ({ label, thresholdSource }) =>
        label === undefined && (thresholdSource === 'given' || thresholdSource === 'goal'),
    );
  const differs = other && Number.isFinite(other.threshold) && other.threshold !== constant.value;
  return {
    constant,
    model: summarise(result.task, result.models[model]),
    brokenLimits: checks.filter(({ passed }) => !passed).map(({ message }) => message),
    other: differs ? { value: other.threshold ?? 0, isGoal: other.thresholdSource === 'goal' } : undefined,
  };
}

/** The prediction files whose threshold a `cutoff.json` takes from code, each with its link. */
export async function linksIn(path: string): Promise<(CodeLink & { readonly predictions: string })[]> {
  const patterns = await filesByPattern(
    { path, text: await readFile(path, 'utf8') },
    ({ thresholdFrom }) => thresholdFrom !== undefined,
  );
  const links = [];
  for (const predictions of new Set(patterns.flatMap(({ files }) => files))) {
    const { thresholdFrom } = await settingsFor(predictions);
    if (thresholdFrom) links.push({ ...thresholdFrom, predictions });
  }
  return links;
}
