import { positionOf, scoreAt, type Axis } from '../../core/axis';
import { shortestBetween } from '../../core/floats';

/** The roundest score near each quarter of the axis, at its true place. */
export function ticksOf(axis: Axis): { text: string; at: number }[] {
  const slack = axis.scale === 'linear' && axis.edges[0] === 0 && axis.edges.at(-1) === 1 ? 0.001 : 0.045;
  const scores = [0, 0.25, 0.5, 0.75, 1].map((at) => {
    const [low, high] = [scoreAt(axis, at - slack), scoreAt(axis, at + slack)];
    return low === 0 ? 0 : shortestBetween(low, high);
  });
  return [...new Set(scores)].map((score) => ({ text: tickText(score), at: positionOf(axis, score) }));
}

function tickText(score: number): string {
  if (score > 0.9999 && score < 1) return `1−${(1 - score).toExponential(0)}`;
  const extreme = score !== 0 && (Math.abs(score) < 0.0001 || Math.abs(score) >= 1e7);
  return extreme ? Number(score.toPrecision(3)).toExponential() : String(Number(score.toPrecision(7)));
}
