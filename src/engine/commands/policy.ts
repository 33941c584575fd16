import { roundTo } from '../../core/floats';
import type { EvaluateOptions } from '../../shared/options';
import { canHavePolicy, lacksItsBand } from '../../shared/policy-rules';
import { badOption, InputError, type Problem } from '../../shared/problem';
import type { BinaryModelResult, UnlabelledModelResult } from '../../shared/result';
import { quote } from '../../shared/text';
import { refuseOverwriting, writeOutput, type OutputKind } from '../destination';
import type { EvaluatedFile } from '../evaluated-file';
import type { CommandRequest } from '../request';
import { unusedOptions } from '../unused-options';
import { loadForCommand } from './evaluate';

/** A policy as plain JSON, for a service to load. It is public: add fields, never change one. */
export interface SavedPolicy {
  readonly version: 1;
  readonly model: string;
  /** It may be unknown in a file without labels. */
  readonly positive: string | null;
  readonly lowerIsPositive: boolean;
  /** For each row whose value is not among the `segments`. */
  readonly threshold: number;
  /** Where the review band starts. */
  readonly review: number | null;
  readonly thresholdBy: string | null;
  readonly segments: readonly { readonly value: string; readonly threshold: number }[];
}

export async function policy(
  path: string,
  request: CommandRequest,
  output?: string,
): Promise<{ policy: SavedPolicy; problems: Problem[] }> {
  const file = await loadForCommand(path, request);
  const problems = [...file.warnings(request.options), ...unusedOptions(file, request)];
  const saved = policyToSave(file, undefined, request.options);
  if (output !== undefined) await writePolicy(saved, output, [path, ...file.inputs.map((input) => input.path)]);
  return { policy: saved, problems };
}

/** One model's policy as it is in force. It throws where that is not the policy that was asked for. */
export function policyToSave(file: EvaluatedFile, name: string | undefined, options: EvaluateOptions): SavedPolicy {
  const [result, index] = [file.result(options), file.modelIndex(name)];
  const model = result.models[index];
  if (!canHavePolicy(model))
    throw badOption('A policy is for one positive class; with several classes, name it with --positive LABEL.');
  if (model.threshold === null)
    throw badOption(`${quote(model.name)} has predicted labels and so no threshold; choose a model with scores.`);
  const unmet = unmetGoal(model);
  if (unmet) {
    const isOfModel = (message: string) => result.models.length === 1 || message.includes(quote(model.name));
    const cause = result.problems.find(({ code, message }) => code === 'goal-unreachable' && isOfModel(message));
    const message = `${unmet} is out of reach, so there is no policy to save. ${cause?.message ?? 'Loosen it.'}`;
    throw new InputError('goal-unreachable', message);
  }
  if (lacksItsBand(file.resolve(options), result, index))
    throw badOption('The review band is upside down, so there is no policy to save; start it before the threshold.');

  const { lowerIsPositive } = result.reading;
  const { scoreType = 'float64' } = file.predictions.models[index];
  // A float32 score of 0.7 lies just below 0.7 and is still flagged at it, so a service is given that very score.
  const exact = (threshold: number) => {
    const value = (lowerIsPositive ? Math.max : Math.min)(threshold, roundTo(scoreType, threshold));
    if (Number.isFinite(value)) return value;
    throw badOption('A threshold is infinite, which JSON cannot hold; set a finite one.');
  };
  const tuned = model.segments?.filter(({ isShared }) => !isShared) ?? [];
  return {
    version: 1,
    model: model.name,
    positive: file.predictions.positive ?? null,
    lowerIsPositive,
    threshold: exact(model.threshold),
    review: model.review ? exact(model.review.threshold) : null,
    thresholdBy: model.thresholdBy ?? null,
    segments: tuned.map(({ value, threshold }) => ({ value, threshold: exact(threshold) })),
  };
}

function unmetGoal({
  goal,
  review,
  segments,
  thresholdBy = '',
}: BinaryModelResult | UnlabelledModelResult): string | undefined {
  if (goal?.reached === false) return `The goal ${goal.text}`;
  if (review?.goal?.reached === false) return `The review band's goal ${review.goal.text}`;
  const segment = segments?.find((found) => 'reachable' in found && found.reachable !== undefined);
  return segment && `Where ${quote(thresholdBy)} is ${quote(segment.value)}, the goal`;
}

const POLICY: OutputKind = {
  name: 'a saved policy',
  startsLike: (head) => /^\s*\{\s*"version":\s*\d+,\s*"model":/.test(head),
};

export async function writePolicy(saved: SavedPolicy, path: string, inputs: readonly string[]): Promise<void> {
  await refuseOverwriting(path, inputs);
  await writeOutput(path, POLICY, `${JSON.stringify(saved, null, 2)}\n`);
}
