import type { NamedBase } from '../../shared/compared-files';
import { metricOf, type MetricKey } from '../../shared/metrics';
import type { NamedValues } from '../../shared/option-types';
import type { EvaluateOptions } from '../../shared/options';
import { SUMMARY_METRICS } from '../../shared/summary';
import { thresholdName } from '../../shared/threshold-names';
import { hasRule } from '../../shared/threshold-rules';
import type { EvaluatedFile } from '../evaluated-file';
import type { ComparedModel } from './paired-comparison';

/** A model to compare, and the user's options as they apply to its file. */
export interface Counterpart {
  readonly side: ComparedModel;
  readonly options: EvaluateOptions;
}

/** The model of a base to compare the candidate with, unless `model` says which. */
export function counterpartIn(
  file: EvaluatedFile,
  base: NamedBase,
  candidate: ComparedModel,
  given: EvaluateOptions,
  model = counterpartModel(file, base, candidate),
): Counterpart {
  const side = { name: base.name, file, model };
  const options = withRulesRenamed(given, candidate, side);
  if (base.source.kind !== 'file') return { side, options };

  // The slider's threshold applies to the file and its earlier versions. Another file's is stored under its key.
  const threshold = given.thresholds?.find(([name]) => name === base.key)?.[1];
  const ofFile = {
    ...options,
    thresholds: undefined,
    ...(threshold !== undefined && { goal: '', goals: undefined, threshold }),
  };
  // With no rule of its own, it is cut where the candidate's settings say.
  const borrows = !hasRule(ofFile) && !hasRule(file.pinned) && hasRule(candidate.file.pinned);
  return { side, options: borrows ? { ...ofFile, thresholds: pinnedThresholds(candidate, side) } : ofFile };
}

/**
 * The model that a commit pinned, for the one that is pinned now. Else the one with the candidate's name, or else the pinned
 * one. Else, among the models that no name pairs, the one in the candidate's place if both files have as many, or the best.
 */
function counterpartModel(file: EvaluatedFile, base: NamedBase, candidate: ComparedModel): number {
  const [baseNames, names] = [file, candidate.file].map(({ predictions }) =>
    predictions.models.map(({ name }) => name),
  );
  const name = names[candidate.model];
  const followsPin =
    base.source.kind === 'git' && name === candidate.file.pinned.model && !candidate.file.source.request.options.model;
  const wanted = followsPin ? [file.pinned.model, name] : [name, file.pinned.model];
  const named = wanted.find((known) => known !== undefined && baseNames.includes(known));
  if (named !== undefined) return baseNames.indexOf(named);

  const { hasScores } = candidate.file.predictions.models[candidate.model];
  const unpairedIn = ({ predictions: { models } }: EvaluatedFile, others: readonly string[]) =>
    [...models.keys()].filter((model) => models[model].hasScores === hasScores && !others.includes(models[model].name));
  const [inBase, inCandidate] = [unpairedIn(file, names), unpairedIn(candidate.file, baseNames)];
  if (inBase.length === inCandidate.length) return inBase[inCandidate.indexOf(candidate.model)];
  return bestModel(file, inBase.length > 0 ? inBase : [...baseNames.keys()]);
}

/** The best of some of a file's models, by the metric that runs are ranked by. The first wins a tie. */
export function bestModel(file: EvaluatedFile, models: readonly number[]): number {
  if (models.length === 1) return models[0];
  const result = file.result({});
  const valuesOf = (key: MetricKey) => models.map((model) => metricOf(result.models[model], key).value);
  const { ranking, main } = SUMMARY_METRICS[result.task];
  const values = valuesOf(valuesOf(ranking).includes(null) ? main : ranking).map((value) => value ?? 0);
  return models[values.indexOf(Math.max(...values))];
}

/** The user's rules are named after the model on show, which a base may call something else. */
function withRulesRenamed(options: EvaluateOptions, candidate: ComparedModel, base: ComparedModel): EvaluateOptions {
  const labels = [undefined, ...candidate.file.predictions.classes];
  const names = new Map(labels.map((label) => [nameIn(candidate, label), nameIn(base, label)]));
  const renamed = <T>(rules: NamedValues<T> | undefined) =>
    rules?.flatMap(([name, value]) => (names.has(name) ? [[names.get(name) ?? name, value] as const] : []));
  return { ...options, thresholds: renamed(options.thresholds), goals: renamed(options.goals) };
}

/** The candidate's pinned thresholds, under the names that they have in the base. */
function pinnedThresholds({ file, model }: ComparedModel, base: ComparedModel): NamedValues<number> {
  const resolved = file.resolve({});
  const { classes } = file.predictions;
  return [...classes, ...(file.items || classes.length === 0 ? [undefined] : [])].flatMap((label) => {
    const rule =
      file.items && label !== undefined ? resolved.labelRuleFor({ model, label }) : resolved.ruleFor({ model, label });
    return rule && 'threshold' in rule ? [[nameIn(base, label), rule.threshold] as const] : [];
  });
}

function nameIn({ file, model }: ComparedModel, label: string | undefined): string {
  return thresholdName(file.predictions.models, { model, label });
}
