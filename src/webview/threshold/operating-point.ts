import { positionOf, scoreAt } from '../../core/axis';
import type { Counts } from '../../core/counts';
import { shortestBetween } from '../../core/floats';
import { signedThreshold } from '../../core/sorted-scores';
import { problem, type Problem } from '../../shared/problem';
import { thresholdText } from '../../shared/text';
import type { ModelPlot, Plots } from '../../shared/view';

// Dragging never waits for the engine: it reads exact counts from the plot's sampled curve.

export interface OperatingPoint {
  readonly threshold: number;
  readonly counts: Counts;
}

export function pointAt({ curve: { thresholds, tp, fp, missed = 0 } }: ModelPlot, index: number): OperatingPoint {
  const last = tp.length - 1;
  return {
    threshold: thresholds[index],
    counts: { tp: tp[index], fp: fp[index], fn: missed + tp[last] - tp[index], tn: fp[last] - fp[index] },
  };
}

/** The last point that flags no more than a threshold does. */
export function indexFor(plot: ModelPlot, threshold: number): number {
  const exact = plot.curve.thresholds.indexOf(threshold);
  const signedScore = signedThreshold(plot, threshold);
  return exact >= 0 ? exact : plot.curve.signedScores.findLastIndex((score) => score >= signedScore);
}

/** The operating point of a threshold, if the sampled curve is complete or includes that exact threshold. */
export function pointFor(plot: ModelPlot, threshold: number): OperatingPoint | undefined {
  const { thresholds, complete } = plot.curve;
  const index = complete ? indexFor(plot, threshold) : thresholds.indexOf(threshold);
  return index < 0 ? undefined : { ...pointAt(plot, index), threshold };
}

/**
 * The operating point for a slider position from 0 to 1, give or take `slack`. Past either end it flags everything or
 * nothing. If the sampled curve is complete, the threshold is the roundest number in that range. Otherwise it is the
 * threshold of the nearest sampled point.
 */
export function pointNear(plot: ModelPlot, position: number, slack: number): OperatingPoint {
  const { axis, curve, sign } = plot;
  const last = curve.tp.length - 1;
  if (position <= 0 || position >= 1) return pointAt(plot, position <= 0 === (sign === 1) ? last : 0);
  const roundest = shortestBetween(scoreAt(axis, position - slack), scoreAt(axis, position + slack));
  const exact = curve.complete ? pointFor(plot, roundest) : undefined;
  if (exact) return exact;
  const gap = (index: number) => Math.abs(positionOf(axis, curve.thresholds[index]) - position);
  let best = 0;
  for (let index = 1; index <= last; index++) if (gap(index) < gap(best)) best = index;
  return pointAt(plot, best);
}

/** For a report: each model at the threshold that the reader has set, or at the nearest one whose counts are known. */
export function modelsAtThresholds<Model>(
  { models, problems }: { readonly models: readonly Model[]; readonly problems: readonly Problem[] },
  plots: Plots,
  thresholdOf: (model: number) => number | undefined,
  movedTo: (model: Model, point: OperatingPoint, plot: ModelPlot) => Model,
): { models: Model[]; problems: Problem[] } {
  const all = [...problems];
  const moved = models.map((model, index) => {
    const [wanted, plot] = [thresholdOf(index), plots.models[index]];
    if (wanted === undefined || !plot) return model;
    const point = pointFor(plot, wanted) ?? pointAt(plot, indexFor(plot, wanted));
    const message = `This report holds only some thresholds, so ${thresholdText(wanted)} became ${thresholdText(point.threshold)}.`;
    if (point.threshold !== wanted) all.push(problem('unused-option', message));
    return movedTo(model, point, plot);
  });
  return { models: moved, problems: all };
}
