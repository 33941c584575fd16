import type { Goal } from '../core/goals';
import { countText, listText, parseThreshold, percentText, quote } from './text';

export const GOAL_EXAMPLES = [
  'f1',
  'f2',
  'f0.5',
  'precision=0.9',
  'recall=0.9',
  'fpr=0.05',
  'specificity=0.95',
  'youden',
  'top=100',
  'top=40/day',
  'cost=1:5',
];
export const GOAL_FORMS = listText(GOAL_EXAMPLES, 'or', Infinity);

/** Parses a goal as it is written on the command line and in `cutoff.json`; `undefined` if it is not valid. */
export function parseGoal(text: string, confidence?: number): Goal | undefined {
  const costs = /^\s*cost\s*=([^:]+):([^:]+)$/i.exec(text);
  if (costs) return costGoal(...[costs[1], costs[2]].map((cost) => parseThreshold(cost) ?? cost.trim()));
  if (text.trim().toLowerCase() === 'youden') return { kind: 'youden' };
  const daily = /^(\s*top\s*=.*)\/\s*day\s*$/i.exec(text);
  const capacity = daily && parseGoal(daily[1]);
  if (daily) return capacity?.kind === 'top' ? { kind: 'top-per-day', target: capacity.target } : undefined;
  const [, plain = '', level = ''] = /^(.*)@(.*)$/.exec(text) ?? [];
  if (plain !== '') {
    const statedConfidence = parseThreshold(level) ?? NaN;
    const goal = parseGoal(plain, statedConfidence);
    return goal && isConfidence(statedConfidence) && confidenceOf(goal) === statedConfidence ? goal : undefined;
  }
  const [, name = '', rest = ''] = /^(f(?=[\d.])|[a-z]+=)(.*)$/.exec(text.toLowerCase().replaceAll(' ', '')) ?? [];
  const target = parseThreshold(rest) ?? NaN;
  if (!(target >= 0 && target < Infinity)) return undefined;
  switch (name) {
    case 'f':
      return target > 0 && target < 1e6 ? { kind: 'f', beta: target } : undefined;
    case 'precision=':
    case 'ppv=':
      return target > 0 && target <= 1 ? { kind: 'precision', target, confidence } : undefined;
    case 'recall=':
    case 'sensitivity=':
      return target > 0 && target <= 1 ? { kind: 'recall', target, confidence } : undefined;
    case 'fpr=':
    case 'specificity=':
      return target <= 1 ? { kind: name === 'fpr=' ? 'fpr' : 'specificity', target } : undefined;
    case 'top=':
      return Number.isInteger(target) && target > 0 ? { kind: 'top', target } : undefined;
    default:
      return undefined;
  }
}

/** Each cost is a number or the name of a column. */
export function costGoal(perFp: number | string = '', perFn: number | string = ''): Goal | undefined {
  const isValid = (cost: number | string) => (typeof cost === 'string' ? cost !== '' : cost >= 0 && cost < Infinity);
  if (!isValid(perFp) || !isValid(perFn)) return undefined;
  if (typeof perFp === 'string' || typeof perFn === 'string') return { kind: 'row-cost', perFp, perFn };
  return perFp + perFn > 0 ? { kind: 'cost', perFp, perFn } : undefined;
}

/** The inverse of `parseGoal`. The text does not include the confidence. */
export function goalText(goal: Goal): string {
  if (goal.kind === 'f') return `f${goal.beta}`;
  if (goal.kind === 'youden') return 'youden';
  if (goal.kind === 'top-per-day') return `top=${goal.target}/day`;
  return 'target' in goal ? `${goal.kind}=${goal.target}` : `cost=${goal.perFp}:${goal.perFn}`;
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
    case 'specificity':
      return `a specificity of at least ${goal.target}`;
    case 'youden':
      return 'the highest sum of recall and specificity';
    case 'top':
      return `at most ${countText(goal.target)} flagged`;
    case 'top-per-day':
      return `at most ${countText(goal.target)} flagged a day`;
    case 'cost':
    case 'row-cost': {
      const [perFp, perFn] = [goal.perFp, goal.perFn].map((cost) =>
        typeof cost === 'string' ? `its ${quote(cost)} for` : cost,
      );
      return `the lowest cost at ${perFp} a false positive and ${perFn} a false negative`;
    }
  }
}

/** Says that a goal is out of reach, and gives the nearest reachable value, rounded so that it is still reachable. */
export function describeReach(goal: Goal, reachable: number | null): string {
  const start = `The goal of ${describeGoal(goal)}${goal.prevalence === undefined ? '' : ` with ${percentText(goal.prevalence)} positive`} is out of reach`;
  if (reachable === null && goal.kind === 'top-per-day') return `${start}, because the file has no column of days.`;
  if (reachable === null) return `${start}, because no row is positive.`;
  if (goal.kind === 'top') return `${start}: the highest score is shared by ${countText(reachable)} rows.`;
  if (goal.kind === 'top-per-day')
    return `${start}: the highest score alone takes ${countText(reachable)} rows on a busy day.`;
  if (goal.kind === 'fpr') return `${start}: the lowest reachable is ${Math.ceil(reachable * 1e4) / 1e4}.`;
  return `${start}: the best reachable${confidenceOf(goal) === undefined ? '' : ' with these rows'} is ${Math.floor(reachable * 1000 + 1e-9) / 1000}.`;
}
