import { isDeepStrictEqual } from 'node:util';
import { comparedFileKey } from '../shared/compared-files';
import { USUAL_K } from '../shared/metrics';
import type { RunChoices } from '../shared/opened-run';
import type { EvaluateOptions } from '../shared/options';
import { override } from '../shared/override';
import { givingPolicy, policyInForce } from '../shared/policy-rules';
import { thresholdName } from '../shared/threshold-names';
import { ruleText, storedRule, withNamedRule } from '../shared/threshold-rules';
import { resolveOptions } from '../tasks/resolved-options';
import { counterpartIn, type Counterpart } from './compare/counterpart';
import { loadBase } from './compare/load-base';
import { modelOf, type ComparedModel } from './compare/paired-comparison';
import type { EvaluatedFile } from './evaluated-file';
import { settleFile } from './settings';

/**
 * The choices under which the file at `path`, opened by itself, has the numbers that it has when it is compared with a
 * model of `origin`. They leave out what its `cutoff.json` says already.
 */
export async function runChoices(
  origin: EvaluatedFile,
  model: string | undefined,
  given: EvaluateOptions,
  path: string,
): Promise<RunChoices> {
  const source = { kind: 'file', path } as const;
  const candidate = modelOf(origin, origin.modelIndex(model));
  const file = await loadBase(origin, source, origin.source.request.memoryLimit);
  const run = counterpartIn(file, { key: comparedFileKey(source), name: path, source }, candidate, given);
  const pinned = await settleFile(path);
  const withRules = withRulesOfRow({ ...run.options, ...measuresOf(run, pinned.options) }, run, pinned.options);
  const options = givingPolicy(withRules, policyInForce(run.options, file.pinned), pinned.options);
  return {
    readOptions: differences(file.source.request.readOptions, pinned.readOptions),
    options: withThresholdsOfOtherRuns(options, candidate, given, path),
    model: file.predictions.models.length > 1 ? modelOf(file, run.side.model).name : undefined,
  };
}

/** A run is measured like the candidate. Where that means a default, it is named to override what the run pins. */
function measuresOf({ side: { file }, options }: Counterpart, pinned: EvaluateOptions): EvaluateOptions {
  const result = file.result(options);
  const defaults = {
    top: pinned.top && [USUAL_K],
    iou: pinned.iou && 'iou' in result ? result.iou : undefined,
    perClass: pinned.perClass && false,
  };
  const { top, iou, perClass, prevalence } = file.resolve(options);
  return differences(override<EvaluateOptions>(defaults, { top, iou, perClass, prevalence }), pinned);
}

/** Adds the goal that the run takes from the candidate's `cutoff.json`, and then any rule that would still differ. */
function withRulesOfRow(options: EvaluateOptions, run: Counterpart, pinned: EvaluateOptions): EvaluateOptions {
  const { file, model } = run.side;
  const { predictions } = file;
  const { goal, confidence } = override(file.pinned, options);
  const takesGoal = options.threshold === undefined && (goal !== pinned.goal || confidence !== pinned.confidence);
  const general = takesGoal ? { ...options, goal, confidence } : options;
  const inRow = file.resolve(run.options);
  return [undefined, ...predictions.classes].reduce((rules, label) => {
    const target = { model, label };
    const start = label === undefined ? file.result(run.options).models[model].threshold : undefined;
    const [wanted, found] = [inRow, resolveOptions(rules, pinned, predictions)].map((all) => all.ruleFor(target));
    const value = wanted ? storedRule(wanted) : (start ?? undefined);
    return ruleText(wanted) === ruleText(found)
      ? rules
      : withNamedRule(rules, thresholdName(predictions.models, target), value);
  }, general);
}

/** Keeps the other rows of the leaderboard as they are, where the user has set their thresholds. */
function withThresholdsOfOtherRuns(
  options: EvaluateOptions,
  { file, model }: ComparedModel,
  given: EvaluateOptions,
  path: string,
): EvaluateOptions {
  const keyOf = (other: string) => comparedFileKey({ kind: 'file', path: other });
  const ofOthers = (given.thresholds ?? []).filter(([name]) => name.startsWith('file:') && name !== keyOf(path));
  const rule = file.resolve(given).ruleFor({ model });
  if (rule?.source === 'given' && 'threshold' in rule) ofOthers.push([keyOf(file.source.request.path), rule.threshold]);
  return ofOthers.reduce((all, [name, threshold]) => withNamedRule(all, name, threshold), options);
}

/** The options that are set, and differ from the pinned ones. */
function differences<T extends object>(options: T, pinned: T): Partial<T> {
  const differing: Partial<T> = {};
  for (const name in options)
    if (options[name] !== undefined && !isDeepStrictEqual(options[name], pinned[name])) differing[name] = options[name];
  return differing;
}
