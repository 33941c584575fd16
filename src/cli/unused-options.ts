import { ALL_OTHERS, type Decision } from '../shared/choices';
import { parseGoal } from '../shared/goal';
import { problem, type Problem } from '../shared/problem';
import type { Result } from '../shared/result';
import { quoteList } from '../shared/text';
import type { Options } from './arguments';
import { badOption } from './problems';

/** A flag that changed nothing must not look as if it had. Refuses those that promise something, and warns of the rest. */
export function unusedOptions(result: Result, { decision, choices }: Options, pinned: Decision): Problem[] {
  const goal = decision.threshold === undefined ? parseGoal(decision.goal ?? pinned.goal ?? '') : undefined;
  if (decision.confidence !== undefined && goal?.kind !== 'precision' && goal?.kind !== 'recall') {
    throw badOption('--confidence is for a precision or a recall goal; add --goal precision=P or --goal recall=R.');
  }
  if (choices.tuneOn !== undefined && !goal) throw badOption('--tune-on needs a goal to meet there; add --goal.');

  const cuts = result.task === 'binary' ? result.models : result.models.flatMap(({ classes }) => classes);
  const hasThreshold = cuts.some(({ threshold }) => typeof threshold === 'number');
  const cause =
    result.task === 'multiclass'
      ? 'the highest score decides among several classes; add --positive LABEL for one against the rest'
      : 'predicted labels have no threshold; evaluate scores instead';
  if (!hasThreshold && decision.goal !== undefined) throw badOption(`--goal has nothing to tune, because ${cause}.`);
  const labels =
    result.task === 'binary'
      ? [result.positive]
      : result.models.flatMap(({ classes }) => classes.map(({ label }) => label));
  const names = new Set([
    ALL_OTHERS,
    ...labels,
    ...result.models.flatMap(({ name }) => [name, ...labels.map((label) => `${name}:${label}`)]),
  ]);
  const strays = (pinned.thresholds ?? []).map(([name]) => name).filter((name) => !names.has(name));
  const messages = [
    strays.length > 0 &&
      !choices.score &&
      !choices.predicted &&
      choices.positive === undefined &&
      `cutoff.json has a threshold for ${quoteList(strays)}, which is no model or label here.`,
    !hasThreshold && decision.threshold !== undefined && `--threshold has no effect, because ${cause}.`,
    result.task !== 'binary' &&
      decision.prevalence !== undefined &&
      '--prevalence has no effect with several classes; add --positive LABEL.',
  ];
  return messages.flatMap((message) => (message ? [problem('unused-option', message)] : []));
}
