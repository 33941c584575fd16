import type { Counts } from './counts';
import { areasOf } from './curve';
import { recallStepOfEachRow, recallStepsOf, type RecallSteps } from './recall-steps';
import { POSITIVE, type Scores, type SortedScores } from './sorted-scores';

// How much each row moves an area. The squares of these influences add up to the area's variance.

/** One model's scores, with the recall step of each row. */
export interface ModelSteps {
  readonly sorted: SortedScores;
  readonly scores: Scores;
  readonly steps: RecallSteps;
  readonly stepOf: Int32Array;
}

export function withRecallSteps(truth: Uint8Array, scores: Scores, sorted: SortedScores): ModelSteps {
  const steps = recallStepsOf(sorted);
  return { sorted, scores, steps, stepOf: recallStepOfEachRow(steps, truth, scores) };
}

/** The influence on a class's F1 of one true positive, and of one false positive or false negative. */
export function f1Influences({ tp, fp, fn }: Omit<Counts, 'tn'>): { found: number; wrong: number } {
  const whole = 2 * tp + fp + fn;
  return whole === 0 ? { found: 0, wrong: 0 } : { found: (2 * (fp + fn)) / whole ** 2, wrong: (-2 * tp) / whole ** 2 };
}

/**
 * The influence of a negative and of a positive at each recall step, from running sums that start at the lowest score.
 */
export function influencesOf({ steps: { tp, fp }, sorted }: Pick<ModelSteps, 'steps' | 'sorted'>): {
  area: number;
  bySide: readonly Float64Array[];
} {
  const area = areasOf(sorted).averagePrecision ?? 0;
  const positives = sorted.positives.total;
  const bySide = [0, 1].map(() => new Float64Array(tp.length + 1));
  for (let step = tp.length - 1, ofNegative = 0, ofPositive = 0; step >= 0; step--) {
    const flagged = tp[step] + fp[step];
    const precision = tp[step] / flagged;
    const found = tp[step] - (step > 0 ? tp[step - 1] : 0);
    ofNegative -= (found * precision) / flagged;
    ofPositive += (found * (1 - precision)) / flagged;
    bySide[0][step] = ofNegative / positives;
    bySide[1][step] = (precision - area + ofPositive) / positives;
  }
  return { area, bySide };
}

/** The share of the other class's rows that this row is correctly ordered against. A tie counts as half. */
export function placementOf(
  { steps: { signedScores, tp, fp, fpAbove }, stepOf, scores, sorted }: ModelSteps,
  row: number,
  side: number,
): number {
  const step = stepOf[row];
  if (side === POSITIVE) return 1 - (fp[step] + fpAbove[step]) / 2 / sorted.negatives.total;
  const above = step > 0 ? tp[step - 1] : 0;
  const tied = step < signedScores.length && signedScores[step] === scores.sign * scores.values[row];
  return (tied ? (above + tp[step]) / 2 : above) / sorted.positives.total;
}
