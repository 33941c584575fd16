import type { Goal } from '../core/goals';
import { countText, listText, parseThreshold, percentText } from './text';

export const GOAL_EXAMPLES = ['f1', 'f2', 'f0.5', 'precision=0.9', 'recall=0.9', 'fpr=0.05', 'top=100', 'cost=1:5'];
export const GOAL_FORMS = listText(GOAL_EXAMPLES, 'or', Infinity);

/** A goal as the command line and `cutoff.json` spell it; `undefined` if it is none. */
export function parseGoal(text: string, confidence?: number): Goal | undefined {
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

/** The inverse of `parseGoal`, less the confidence. */
export function goalText(goal: Goal): string {
  if (goal.kind === 'f') return `f${goal.beta}`;
  return `${goal.kind}=${goal.kind === 'cost' ? `${goal.perFp}:${goal.perFn}` : goal.target}`;
}

export function confidenceOf(goal: Goal): number | undefined {
  return goal.kind === 'precision' || goal.kind === 'recall' ? goal.confidence : undefined;
}

/** A confidence below a half would promise to miss the goal. */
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

/** Why a goal is out of reach, and what is not. The value is rounded toward the side that can be met. */
export function describeReach(goal: Goal, reachable: number | null): string {
  const start = `The goal of ${describeGoal(goal)} is out of reach`;
  if (reachable === null) return `${start}, because no row is positive.`;
  if (goal.kind === 'top') return `${start}: the highest score is shared by ${countText(reachable)} rows.`;
  if (goal.kind === 'fpr') return `${start}: the lowest reachable is ${Math.ceil(reachable * 1e4) / 1e4}.`;
  return `${start}: the best reachable${confidenceOf(goal) === undefined ? '' : ' with these rows'} is ${Math.floor(reachable * 1000 + 1e-9) / 1000}.`;
}
