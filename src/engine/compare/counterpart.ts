import type { NamedBase } from '../../shared/compared-files';
import type { NamedValues } from '../../shared/option-types';
import type { EvaluateOptions } from '../../shared/options';
import { thresholdName } from '../../shared/threshold-names';
import { hasRule } from '../../shared/threshold-rules';
import type { EvaluatedFile } from '../evaluated-file';
import { modelOf, type ComparedModel } from './paired-comparison';

/** A model to compare, and the user's options as they apply to its file. */
export interface Counterpart {
  readonly side: ComparedModel;
  readonly options: EvaluateOptions;
}

/** The model of a base that has the candidate's name, or else its pinned or first one. */
export function counterpartIn(
  file: EvaluatedFile,
  base: NamedBase,
  candidate: ComparedModel,
  given: EvaluateOptions,
): Counterpart {
  const side = { name: base.name, file, model: file.modelIndex(modelOf(candidate.file, candidate.model).name) };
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
