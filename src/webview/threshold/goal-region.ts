import { fBeta, type Counts } from '../../core/counts';
import type { Goal } from '../../core/goals';
import { paintLine, type Surface } from '../chart/paint';
import type { Point } from '../chart/points';

/**
 * Shades the area of the chart that meets a goal. For a best-F or lowest-cost goal, that is whatever beats `counts`.
 */
export function paintGoalRegion(surface: Surface, goal: Goal, counts: Counts): void {
  const edge =
    goal.kind === 'recall'
      ? [
          { x: goal.target, y: 1 },
          { x: goal.target, y: 0 },
        ]
      : edgeOf(goal, counts);
  if (edge.length < 2) return;
  const { context, theme, pixel } = surface;
  const last = edge[edge.length - 1];
  context.save();
  context.beginPath();
  for (const { x, y } of [...edge, { x: 1, y: last.y }, { x: 1, y: 1 }, { x: edge[0].x, y: 1 }].map(pixel))
    context.lineTo(x, y);
  context.fillStyle = theme.positive;
  context.globalAlpha = 0.14;
  context.fill();
  context.restore();
  paintLine(surface, edge, { colour: theme.positive });
}

/** The lowest precision that meets the goal at each recall, computed from the most false positives allowed there. */
function edgeOf(goal: Goal, counts: Counts): Point[] {
  const positives = counts.tp + counts.fn;
  const maxFalse = (tp: number): number => {
    switch (goal.kind) {
      case 'precision':
        return tp * (1 / goal.target - 1);
      case 'fpr':
        return goal.target * (counts.fp + counts.tn);
      case 'specificity':
        return (1 - goal.target) * (counts.fp + counts.tn);
      case 'youden':
        return counts.fp + ((tp - counts.tp) * (counts.fp + counts.tn)) / positives;
      case 'top':
        return goal.target - tp;
      case 'cost':
        return counts.fp + (goal.perFn * (tp - counts.tp)) / (goal.perFp || Number.MIN_VALUE);
      case 'f':
        return (
          (1 + goal.beta ** 2) * tp * (1 / (fBeta(counts, goal.beta) ?? 0) - 1) - goal.beta ** 2 * (positives - tp)
        );
      case 'recall':
      case 'row-cost':
      case 'top-per-day':
        return Infinity;
    }
  };
  // Where each row has its own cost, precision and recall do not say what a point costs.
  if (positives === 0 || goal.kind === 'row-cost' || goal.kind === 'top-per-day') return [];
  return Array.from({ length: 301 }, (_, step) => {
    const x = Math.max(1e-6, step / 300);
    return { x, y: (x * positives) / (x * positives + Math.max(0, maxFalse(x * positives))) };
  }).map(({ x, y }) => ({ x, y: y < 1 ? y : 1.02 }));
}
