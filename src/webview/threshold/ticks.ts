import { positionOf, scoreAt, type Axis } from '../../core/axis';
import { shortestBetween } from '../../core/floats';
import type { Tick } from '../chart/options';

export function ticksOf(axis: Axis): Tick[] {
  const scores =
    axis.scale === 'linear'
      ? evenSteps(scoreAt(axis, 0), scoreAt(axis, 1))
      : [0, 0.25, 0.5, 0.75, 1].map((at) => roundestNear(axis, at));
  return [...new Set(scores)].map((score) => ({ text: tickText(score), at: positionOf(axis, score) }));
}

/** Up to six multiples of a round step. */
function evenSteps(low: number, high: number): number[] {
  const least = high / 4.9 - low / 4.9;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = ([1, 2, 2.5, 5].find((factor) => factor * power >= least) ?? 10) * power;
  return Array.from({ length: 6 }, (_, index) => (Math.ceil(low / step) + index) * step + 0).filter(
    (score) => score <= high,
  );
}

/** On a stretched axis, the roundest score near a place. */
function roundestNear(axis: Axis, at: number): number {
  const [low, high] = [scoreAt(axis, at - 0.045), scoreAt(axis, at + 0.045)];
  return low === 0 ? 0 : shortestBetween(low, high);
}

function tickText(score: number): string {
  if (score > 0.9999 && score < 1) return `1−${(1 - score).toExponential(0)}`;
  const extreme = score !== 0 && (Math.abs(score) < 0.0001 || Math.abs(score) >= 1e7);
  return extreme ? Number(score.toPrecision(3)).toExponential() : String(Number(score.toPrecision(7)));
}
