import { POSITIVE } from '../../core/sorted-scores';
import type { NamedBase } from '../../shared/compared-files';
import type { EvaluateOptions } from '../../shared/options';
import { override } from '../../shared/override';
import type { Result } from '../../shared/result';
import { summarise } from '../../shared/summary';
import { NO_RULES } from '../../shared/threshold-rules';
import { resolveOptions, type ResolvedOptions } from '../../tasks/resolved-options';
import { bestModel, counterpartIn, type Counterpart } from '../compare/counterpart';
import type { ComparedModel } from '../compare/paired-comparison';
import type { EvaluatedFile } from '../evaluated-file';
import { isOfTheFile, measureOf, metricIn } from './metric-path';

// Which of a file's models the gate judges, and against which models of a base.

/** Every model, except predicted labels that a score reproduces at its starting threshold or at the one in force. */
export function distinctModels(file: EvaluatedFile, options: EvaluateOptions): number[] {
  const { models } = file.predictions;
  const all = [...models.keys()];
  const scored = all.filter((model) => models[model].hasScores);
  const thresholds = [file.resolve(options), resolveOptions({ ...options, ...NO_RULES }, {}, file.predictions)];
  const isReproduced = (labels: number) =>
    thresholds.some((resolved) => scored.some((score) => decideAlike(file, score, labels, resolved)));
  return all.filter((model) => models[model].hasScores || !isReproduced(model));
}

/** Whether two models have the same numbers, and are right on the same rows. */
function decideAlike({ evaluation, predictions }: EvaluatedFile, a: number, b: number, options: ResolvedOptions) {
  const { task, models } = evaluation.result(options);
  const [ofA, ofB] = [a, b].map((model) => summarise(task, models[model]));
  if (ofA.precision.value !== ofB.precision.value || ofA.recall.value !== ofB.recall.value) return false;
  const partners = Int32Array.from(predictions.evaluatedRows(), (side, row) => (side === POSITIVE ? row : -1));
  const test = evaluation.pairWith(evaluation, [a, b]).onRows({ partners, areIdentical: true, groups: undefined });
  return test.changes([options, options]).every((change) => change === 0);
}

/** Those of some models that a limit applies to. If none has the metric, it is all of them, so that the limit fails. */
export function modelsWith(
  metric: string,
  models: readonly number[],
  { predictions }: EvaluatedFile,
  result: Result,
): readonly number[] {
  if (isOfTheFile(metric)) return models.slice(0, 1);
  // A metric of the decisions that is undefined, as precision is where nothing is flagged, is one that the model fails.
  const having = models.filter((model) => {
    const value = metricIn(result.models[model], metric);
    if (value !== null) return value !== undefined;
    const measure = measureOf(metric);
    return !OF_PROBABILITIES.includes(measure) && (predictions.models[model].hasScores || !OF_SCORES.includes(measure));
  });
  return having.length > 0 ? having : models;
}

const OF_PROBABILITIES = ['logLoss', 'brier'];
const OF_SCORES = ['averagePrecision', 'meanAveragePrecision', 'prAucTrapezoid', 'rocAuc', 'precisionAtK', 'threshold'];

export interface CheckedPair {
  readonly base: Counterpart;
  readonly candidate: ComparedModel;
}

/**
 * Each candidate with its counterpart. If no model is named and the base's best is nobody's counterpart, the best candidate
 * is compared with it too, so that a file cannot pass by losing its best model.
 */
export function pairsToCheck(
  baseFile: EvaluatedFile,
  base: NamedBase,
  candidates: readonly ComparedModel[],
  options: EvaluateOptions,
): CheckedPair[] {
  const pairs = candidates.map((candidate) => ({ base: counterpartIn(baseFile, base, candidate, options), candidate }));
  const [{ file }] = candidates;
  const { score, predicted } = override(file.source.settings.readOptions, file.source.request.readOptions);
  if (options.model ?? file.pinned.model ?? score ?? predicted) return pairs;
  const best = bestModel(baseFile, distinctModels(baseFile, pairs[0].base.options));
  if (pairs.some((pair) => pair.base.side.model === best)) return pairs;
  const candidate = {
    ...candidates[0],
    model: bestModel(
      file,
      candidates.map(({ model }) => model),
    ),
  };
  return [...pairs, { base: counterpartIn(baseFile, base, candidate, options, best), candidate }];
}
