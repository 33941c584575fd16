import { override, type Choices } from '../shared/choices';
import { isSameClass } from './compare/agreement';
import { settingsFor } from './config/find';
import { evaluate, type Attempt, type Request } from './evaluate';
import type { Evaluation } from './evaluation';

/**
 * Evaluates another file for comparison with the one that `request` is for. It is read the same way wherever its own
 * settings are silent, as a direction or a filter that applied to one side alone would decide the verdict.
 */
export async function evaluateBeside(request: Request, own: Evaluation, path: string): Promise<Attempt> {
  const [mine, theirs] = await Promise.all([settingsFor(request.path), settingsFor(path)]);
  // A validation file holds one model's scores, and says nothing of another's threshold.
  const inherited = {
    ...override(override(mine.choices, theirs.choices), request.choices),
    tuneOn: theirs.choices.tuneOn,
  };
  const { truth, score, predicted } = theirs.choices;
  const read = (choices: Choices) => evaluateLike({ ...request, path, choices, decision: {} }, own);
  const attempt = await read(inherited);
  return 'failure' in attempt && attempt.failure.code === 'unknown-column'
    ? read({ ...inherited, truth, score, predicted })
    : attempt;
}

/** Evaluates a file with the positive class of another, which a guess need not have given it. */
export async function evaluateLike(request: Request, other: Evaluation): Promise<Attempt> {
  const attempt = await evaluate(request);
  const wanted = other.dataset.task;
  if ('failure' in attempt || wanted.kind !== 'binary') return attempt;
  const found = attempt.evaluation.dataset.task;
  if (found.kind !== 'binary' || isSameClass(wanted.positive, found.positive)) return attempt;
  return evaluate({ ...request, choices: { ...request.choices, positive: wanted.positive } });
}
