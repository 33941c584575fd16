import { basename, relative } from 'node:path';
import { nearestConfig, settingsFor } from '../../config/find';
import { filesByPattern } from '../../config/patterns';
import { CONFIG_NAME, limitsOf, overrideGate, type GateOptions, type Settings } from '../../config/settings';
import { LINK_KEYS, LINKED_NAMES } from '../../shared/code-link';
import type { NamedBase } from '../../shared/compared-files';
import type { Comparison } from '../../shared/comparison';
import { USUAL_K, valueAt } from '../../shared/metrics';
import { flagOf, optionEntries, type OptionValues } from '../../shared/options';
import { override } from '../../shared/override';
import { badOption, inFile, problem, problemOf, type Problem } from '../../shared/problem';
import { modelIndex, type Result } from '../../shared/result';
import { quote } from '../../shared/text';
import { baseOf } from '../commands/base';
import { aboutFile, commandResult, loadForCommand } from '../commands/evaluate';
import { loadBase } from '../compare/load-base';
import { baseWarnings } from '../compare/paired-comparison';
import type { CommandRequest } from '../request';
import { checkAgainstBase, type Differences } from './against-base';
import type { CheckOutcome } from './checks';
import { checkCorrections } from './corrections';
import { checkDoubts, type Answers } from './doubts';
import { checkEachSlice } from './each-slice';
import { baselineNotes, checkLimits, refuseCertainLimit } from './limits';
import { topKOf } from './metric-path';
import { distinctModels, modelsWith, pairsToCheck } from './models';
import { checkLabelling } from './partly-labelled';

export interface CheckRequest
  extends CommandRequest, GateOptions, Pick<OptionValues, 'base' | 'baseRef' | 'allowCorrections'> {}

/** One line of the gate's report. It is public: add fields, never change one. */
export interface Check extends CheckOutcome {
  readonly file: string;
}

interface Findings {
  readonly checks: Check[];
  readonly comparisons: Comparison[];
  readonly differences: Differences[];
  readonly problems: Problem[];
}

export interface CheckResult extends Findings {
  readonly passed: boolean;
}

/** A gate for CI. Whatever cannot be checked fails, so that it never passes by accident. */
export async function check(paths: readonly string[], request: CheckRequest): Promise<CheckResult> {
  const base = baseOf(request);
  if (request.maxDrop && !base) throw badOption('--max-drop needs something to drop from; add --base or --base-ref.');
  const findings: Findings = { checks: [], comparisons: [], differences: [], problems: [] };
  for (const path of paths.length > 0 ? paths : await filesInConfig(findings.checks, base !== undefined))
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

async function filesInConfig(checks: Check[], hasBase: boolean): Promise<string[]> {
  const config = await nearestConfig(process.cwd());
  const gated = config
    ? await filesByPattern(config, (entry) => limitsOf(entry).length > 0 || (hasBase && entry.maxDrop !== undefined))
    : [];
  if (gated.length === 0)
    throw badOption(`There is nothing to check; name a file, or give a pattern in ${CONFIG_NAME} a "min" or a "max".`);
  const fail = (file: string, message: string) => checks.push({ file, kind: 'match', passed: false, message });
  for (const { pattern, files } of gated)
    if (files.length === 0) fail(pattern, `No file matches this pattern of ${CONFIG_NAME}.`);
  // A file below another cutoff.json takes its settings from that one, so these limits would not apply to it.
  const files = [...new Set(gated.flatMap((matched) => matched.files))];
  for (const file of files) {
    if ((await settingsFor(file)).path !== config?.path)
      fail(relative('', file), `A nearer ${CONFIG_NAME} hides this one's limits; move them there.`);
  }
  return files.map((file) => relative('', file));
}

async function checkFile(
  path: string,
  base: NamedBase | undefined,
  request: CheckRequest,
  findings: Findings,
): Promise<void> {
  const { checks, problems } = findings;
  const settings = await settingsFor(path);
  const gate = overrideGate(settings.gate, request);
  const { each = [], maxDrop: drops = [] } = gate;
  const limits = limitsOf(gate);
  if (limits.length === 0 && !base)
    throw badOption(
      `There is nothing to check; give --min, --max, --base or --base-ref, or a "min" in ${CONFIG_NAME}.`,
    );
  if (request.each && limits.length === 0) throw badOption('--each applies limits to each slice; add --min or --max.');
  refuseRulesBesideLink(settings, request.options);
  const dropLimits = (base ? drops : []).map(([metric, limit]) => ({ kind: 'maxDrop' as const, metric, limit }));
  const allLimits = [...limits, ...dropLimits];
  const metrics = allLimits.map(({ metric }) => metric);
  const top = metrics.flatMap((metric) => topKOf(metric) ?? []);
  const shownTop = request.options.top ?? settings.options.top ?? [USUAL_K];
  const options = top.length > 0 ? { ...request.options, top: [...new Set([...shownTop, ...top])] } : request.options;

  const file = await loadForCommand(path, request);
  const result = await commandResult(file, {
    ...request,
    options: each.length > 0 ? { ...options, period: undefined, dateOrder: undefined } : options,
  });
  const models = result.model === undefined ? distinctModels(file, options) : [modelIndex(result, undefined)];
  const modelsFor = (metric: string) => modelsWith(metric, models, file, result);
  for (const limit of allLimits) refuseCertainLimit(limit, result, modelsFor(limit.metric)[0]);

  const warnings = [
    ...result.problems.filter(({ severity }) => severity !== 'info'),
    ...baselineNotes(limits, result),
    ...uncheckedOptions(request.options, metrics, result),
  ];
  const unused =
    drops.length > 0 ? '"maxDrop" is not checked' : request.allowNewRows && '--allow-new-rows has no effect';
  if (!base && unused) warnings.push(problem('unused-option', `There is no base, so ${unused}; add --base-ref.`));
  const report = (outcomes: readonly CheckOutcome[], found: readonly Problem[] = []) => {
    for (const outcome of outcomes) checks.push({ file: path, ...outcome });
    problems.push(...found.map((warning) => inFile(path, warning)));
  };
  const answers: Answers = {
    readOptions: override(settings.readOptions, request.readOptions),
    limits,
    drops: base && drops.map(([metric]) => metric),
    allowNewRows: gate.allowNewRows ?? false,
    result,
  };
  report(checkDoubts(result.problems, 'inFile', answers), warnings);
  report(checkLabelling(result, limits));
  for (const model of models) {
    const applying = limits.filter(({ metric }) => modelsFor(metric).includes(model));
    report(checkLimits(applying, result, model));
    for (const column of each) report(await checkEachSlice(file, model, column, applying, options));
  }
  if (!base) return;

  const baseFile = await aboutFile(base.name, loadBase(file, base.source, request.memoryLimit));
  const commit = baseFile.source.request.version;
  if (commit) report(await checkCorrections(file, commit, base.name, request.allowCorrections ?? false));
  const candidates = models.map((model) => ({ name: path, file, model }));
  const pairs = pairsToCheck(baseFile, base, candidates, options);
  const { side, options: baseOptions } = pairs[0].base;
  const readOptions = override(answers.readOptions, baseFile.source.request.readOptions);
  problems.push(...baseWarnings(side, baseOptions));
  report(checkDoubts(baseFile.warnings(baseOptions), 'inBase', { ...answers, readOptions }));
  for (const pair of pairs) {
    const maxDrop = drops.filter(([metric]) => modelsFor(metric).includes(pair.candidate.model));
    const found = await checkAgainstBase(pair, options, { ...gate, maxDrop }, pairs.length);
    findings.comparisons.push(found.comparison);
    findings.differences.push(found.differences);
    report(found.checks, found.warnings);
  }
}

/** The flags that would set another number than the one that each link gives. */
const BESIDE_LINK = {
  thresholdFrom: ['threshold', 'goal', 'goals', 'thresholdBy', 'segmentThresholds'],
  reviewFrom: ['review'],
} as const;

/** The number in the code is the one that ships, so a check at any other would say nothing about it. */
function refuseRulesBesideLink(settings: Settings, options: OptionValues): void {
  for (const key of LINK_KEYS) {
    const [link, rule] = [settings[key], BESIDE_LINK[key].find((name) => options[name] !== undefined)];
    if (link && rule)
      throw badOption(
        `The ${LINKED_NAMES[key]} is linked to ${quote(link.name)} in ${quote(basename(link.path))}, and a check judges that number; remove ${flagOf(rule)}.`,
      );
  }
}

/** A warning for each option that only adds fields to the result, where no limit names one of those fields. */
function uncheckedOptions(options: OptionValues, metrics: readonly string[], result: Result): Problem[] {
  const named = new Set(metrics.map((metric) => metric.split('.')[0]));
  // A prevalence also has an effect through a goal.
  if (valueAt(result.models[0], 'goal.prevalence') !== undefined) named.add('atPrevalence');
  return optionEntries().flatMap(([name, { resultFields }]) =>
    options[name] !== undefined && resultFields && !resultFields.some((field) => named.has(field))
      ? problem('unused-option', `${flagOf(name)} changes no metric that is being checked.`)
      : [],
  );
}
