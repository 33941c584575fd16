import type { SortedScores } from '../../core/sorted-scores';
import { badOption, InputError, type Problem } from '../../shared/problem';
import type { EvaluatedFile } from '../evaluated-file';
import type { CommandRequest } from '../request';
import { loadForCommand } from './evaluate';

export interface Curve {
  readonly model: string;
  readonly positive: string;
  readonly sorted: SortedScores;
}

export interface CurvesOutput {
  /** Each class is sorted when its turn comes, so that only one is in memory at a time. */
  readonly curves: Iterable<Curve>;
  readonly problems: readonly Problem[];
}

/** The curve of every model with scores, for each class. */
export async function curves(path: string, request: CommandRequest): Promise<CurvesOutput> {
  const file = await loadForCommand(path, request);
  if (file.items) throw badOption('cutoff curve is for classifiers; use cutoff report for the curve of this file.');
  if (file.predictions.lacksTruth) throw badOption('Scores without labels have no curve; use cutoff evaluate.');
  if (file.dataset.roles.truth.length === 0) throw badOption('A pass rate has no curve; use cutoff evaluate.');
  if (curvesOf(file).next().done) {
    const message = 'Predicted labels are one point and have no curve; save the scores too, or use cutoff evaluate.';
    throw new InputError('no-predictions', message);
  }
  return { curves: curvesOf(file), problems: file.dataset.problems };
}

function* curvesOf(file: EvaluatedFile): Generator<Curve> {
  const { positive, classes, models } = file.predictions;
  for (const label of positive === undefined ? classes : [positive]) {
    const evaluation = file.inFocus(label);
    for (const [model, { name }] of models.entries()) {
      const sorted = evaluation.sortedScores(model, file.resolve({}));
      if (sorted) yield { model: name, positive: label, sorted };
    }
  }
}
