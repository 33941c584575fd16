import { relative } from 'node:path';
import { nearestConfig, settingsFor } from '../../config/find';
import { gatedFiles } from '../../config/gated';
import { CONFIG_NAME, limitsOf, overrideLimits, type MetricLimit } from '../../config/settings';
import type { Comparison } from '../../shared/comparison';
import { valueAt } from '../../shared/metrics';
import { flagOf, optionEntries, type OptionValues } from '../../shared/options';
import { override } from '../../shared/override';
import { badOption, inFile, problem, problemOf, type Problem } from '../../shared/problem';
import type { Result } from '../../shared/result';
import { baseOf, type CommandBase } from '../commands/base';
import { aboutFile, commandResult, loadForCommand } from '../commands/evaluate';
import { loadBase } from '../compare/load-base';
import { counterpartIn, PairedComparison } from '../compare/paired-comparison';
import type { EvaluatedFile } from '../evaluated-file';
import type { CommandRequest } from '../request';
import { checkBaseReading, checkComparison, checkLimit, checkReading, type CheckOutcome } from './checks';
import { judgedIn, type Judged } from './judged';
import { gatedMetric, topKOf } from './metric-path';

export interface CheckRequest extends CommandRequest, Pick<OptionValues, 'min' | 'max' | 'base' | 'baseRef'> {}

/** One line of the gate's report. It is public: add fields, never change one. */
export interface Check extends CheckOutcome {
  readonly file: string;
}

interface Findings {
  readonly checks: Check[];
  readonly comparisons: Comparison[];
  readonly problems: Problem[];
}

export interface CheckResult extends Findings {
  readonly passed: boolean;
}

/** A gate for CI. Whatever cannot be checked fails, so that it never passes by accident. */
export async function check(paths: readonly string[], request: CheckRequest): Promise<CheckResult> {
  const base = baseOf(request);
  const findings: Findings = { checks: [], comparisons: [], problems: [] };
  for (const path of paths.length > 0 ? paths : await filesInConfig(findings.checks))
    await checkFile(path, base, request, findings).catch((error: unknown) =>
      findings.problems.push(inFile(path, problemOf(error))),
    );
  const failed = findings.checks.filter(({ passed }) => !passed);
  const problems = [
    ...findings.problems,
    ...failed.map(({ file, message }) => inFile(file, problem('check-failed', message))),
  ];
  return { passed: !problems.some(({ severity }) => severity === 'error'), ...findings, problems };
}

async function filesInConfig(checks: Check[]): Promise<string[]> {
  const config = await nearestConfig(process.cwd());
  const gated = config ? await gatedFiles(config) : [];
  if (gated.length === 0)
    throw badOption(`There is nothing to check; name a file, or give a pattern in ${CONFIG_NAME} a "min" or a "max".`);
  const fail = (file: string, message: string) => checks.push({ file, kind: 'match', passed: false, message });
  for (const { pattern, files } of gated)
    if (files.length === 0) fail(pattern, `No file matches this pattern of ${CONFIG_NAME}.`);
  // A file below another cutoff.json takes its settings from that one, so these limits would not apply to it.
  const files = [...new Set(gated.flatMap(({ files: own }) => own))];
  for (const file of files) {
    if ((await settingsFor(file)).path !== config?.path)
      fail(relative('', file), `A nearer ${CONFIG_NAME} hides this one's limits; move them there.`);
  }
  return files.map((file) => relative('', file));
}

async function checkFile(
  path: string,
  base: CommandBase | undefined,
  request: CheckRequest,
  findings: Findings,
): Promise<void> {
  const { checks, problems } = findings;
  const settings = await settingsFor(path);
  const limits = overrideLimits(settings.limits, limitsOf(request));
  if (limits.length === 0 && !base)
    throw badOption(
      `There is nothing to check; give --min, --max, --base or --base-ref, or a "min" in ${CONFIG_NAME}.`,
    );
  const file = await loadForCommand(path, request);
  const top = limits.flatMap(({ metric }) => topKOf(metric) ?? []);
  const result = await commandResult(
    file,
    top.length > 0 ? { ...request, options: { ...request.options, top } } : request,
  );
  const warnings = [
    ...result.problems.filter(({ severity }) => severity !== 'info'),
    ...uncheckedOptions(request.options, limits, result),
  ];
  problems.push(...warnings.map((found) => inFile(path, found)));
  checks.push(...checkReading(result.problems, limits).map((outcome) => ({ file: path, ...outcome })));

  // Every model that the user named is checked, and every stacked one. Of inferred columns, only the first is checked.
  const { score, predicted } = override(settings.readOptions, request.readOptions);
  const count = score?.length || predicted?.length ? result.models.length : (file.dataset.stack?.names.length ?? 1);
  const models = [...result.models.keys()].slice(0, count);
  for (const model of models) {
    for (const limit of limits)
      checks.push({
        file: path,
        ...checkLimit(limit, gatedMetric(result, model, limit.metric), judgedIn(result, model, limit.metric)),
      });
  }
  if (base)
    await checkAgainstBase(
      file,
      models.map((model) => judgedIn(result, model)),
      base,
      request,
      findings,
    );
}

/** Compares the first models of a file, one for each of `judged`, with their counterparts in the base. */
async function checkAgainstBase(
  file: EvaluatedFile,
  judged: readonly Judged[],
  { name: baseName, source }: CommandBase,
  { options, memoryLimit }: CheckRequest,
  { checks, comparisons, problems }: Findings,
): Promise<void> {
  const { path } = file.source.request;
  const base = await aboutFile(baseName, loadBase(file, source, memoryLimit));
  for (const [model, { name }] of file.predictions.models.slice(0, judged.length).entries()) {
    const paired = await PairedComparison.of(counterpartIn(base, baseName, name), { name: path, file, model });
    const comparison = await paired.compare([options, options]);
    comparisons.push(comparison);
    if (model === 0) {
      const warnings = paired.baseWarnings(options);
      problems.push(...warnings);
      checks.push(...checkBaseReading(warnings).map((outcome) => ({ file: path, ...outcome })));
    }
    checks.push({ file: path, ...checkComparison(comparison, judged[model]) });
  }
}

/** A warning for each option that only adds fields to the result, where no limit names one of those fields. */
function uncheckedOptions(options: OptionValues, limits: readonly MetricLimit[], result: Result): Problem[] {
  const named = new Set(limits.map(({ metric }) => metric.split('.')[0]));
  // A prevalence also has an effect through a goal.
  if (valueAt(result.models[0], 'goal.prevalence') !== undefined) named.add('atPrevalence');
  return optionEntries().flatMap(([name, { resultFields }]) =>
    options[name] !== undefined && resultFields && !resultFields.some((field) => named.has(field))
      ? problem('unused-option', `${flagOf(name)} changes no metric that is being checked.`)
      : [],
  );
}
