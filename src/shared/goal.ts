import type { Goal } from '../core/goals';
import { countText, listText, parseThreshold, percentText } from './text';

export const GOAL_EXAMPLES = ['f1', 'f2', 'f0.5', 'precision=0.9', 'recall=0.9', 'fpr=0.05', 'top=100', 'cost=1:5'];
export const GOAL_FORMS = listText(GOAL_EXAMPLES, 'or', Infinity);

/** Parses a goal as it is written on the command line and in `cutoff.json`; `undefined` if it is not valid. */
export function parseGoal(text: string, confidence?: number): Goal | undefined {
  const [, plain = '', level = ''] = /^(.*)@(.*)$/.exec(text) ?? [];
  if (plain !== '') {
    const own = parseThreshold(level) ?? NaN;
    const goal = parseGoal(plain, own);
    return goal && isConfidence(own) && confidenceOf(goal) === own ? goal : undefined;
  }
  const [, name = '', rest = ''] = /^(f(?=[\d.])|[a-z]+=)(.*)$/.exec(text.toLowerCase().replaceAll(' ', '')) ?? [];
  const numbers = rest.split(':').map((part) => parseThreshold(part) ?? NaN);
  if (numbers.length !== (name === 'cost=' ? 2 : 1) || !numbers.every((number) => number >= 0 && number < Infinity))
    return undefined;
  const [target, second] = numbers;
  switch (name) {
    case 'f':
      return target > 0 && target < 1e6 ? { kind: 'f', beta: target } : undefined;
    case 'precision=':
    case 'recall=':
      return target > 0 && target <= 1
        ? { kind: name === 'recall=' ? 'recall' : 'precision', target, confidence }
        : undefined;
    case 'fpr=':
      return target <= 1 ? { kind: 'fpr', target } : undefined;
    case 'top=':
      return Number.isInteger(target) && target > 0 ? { kind: 'top', target } : undefined;
    case 'cost=':
      return target + second > 0 ? { kind: 'cost', perFp: target, perFn: second } : undefined;
    default:
      return undefined;
  }
}

/** The inverse of `parseGoal`. The text does not include the confidence. */
export function goalText(goal: Goal): string {
  if (goal.kind === 'f') return `f${goal.beta}`;
  return `${goal.kind}=${goal.kind === 'cost' ? `${goal.perFp}:${goal.perFn}` : goal.target}`;
}

/** A goal with its confidence, as in `precision=0.9@0.95`. `parseGoal` reads this too. */
export function fullGoalText(goal: Goal): string {
  const confidence = confidenceOf(goal);
  return confidence === undefined ? goalText(goal) : `${goalText(goal)}@${confidence}`;
}

export function confidenceOf(goal: Goal): number | undefined {
  return goal.kind === 'precision' || goal.kind === 'recall' ? goal.confidence : undefined;
}

/** A confidence must be at least 0.5. With less, the threshold would miss the goal more often than it meets it. */
export function isConfidence(value: number): boolean {
  return value >= 0.5 && value < 1;
}

/** Completes "The goal of …". */
export function describeGoal(goal: Goal): string {
  switch (goal.kind) {
    case 'f':
      return `the best F${goal.beta}`;
    case 'precision':
    case 'recall':
      return `a ${goal.kind} of at least ${goal.target}${goal.confidence === undefined ? '' : ` with ${percentText(goal.confidence)} confidence`}`;
    case 'fpr':
      return `a false-positive rate of at most ${goal.target}`;
    case 'top':
      return `at most ${countText(goal.target)} flagged`;
    case 'cost':
      return `the lowest cost at ${goal.perFp} a false positive and ${goal.perFn} a false negative`;
  }
}

/** Says that a goal is out of reach, and gives the nearest reachable value, rounded so that it is still reachable. */
export function describeReach(goal: Goal, reachable: number | null): string {
  const start = `The goal of ${describeGoal(goal)}${goal.prevalence === undefined ? '' : ` with ${percentText(goal.prevalence)} positive`} is out of reach`;
  if (reachable === null) return `${start}, because no row is positive.`;
  if (goal.kind === 'top') return `${start}: the highest score is shared by ${countText(reachable)} rows.`;
  if (goal.kind === 'fpr') return `${start}: the lowest reachable is ${Math.ceil(reachable * 1e4) / 1e4}.`;
  return `${start}: the best reachable${confidenceOf(goal) === undefined ? '' : ' with these rows'} is ${Math.floor(reachable * 1000 + 1e-9) / 1000}.`;
}
