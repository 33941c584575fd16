import { twoSidedNormalTail, zForTail } from '../../src/core/distributions';
import { sortScores } from '../../src/core/sorted-scores';

export const RUNS = 2000;

/** Pr[Z ≥ z]. */
function above(z) {
  return z >= 0 ? twoSidedNormalTail(z) / 2 : 1 - twoSidedNormalTail(z) / 2;
}

/** Negatives score N(0, 1) and positives N(shift, 1), so every true value is known. */
export function population({ rocAuc, positives, prevalence }) {
  const shift = Math.SQRT2 * zForTail(2 * (1 - rocAuc));
  const at = (threshold) => {
    const [tp, fp] = [prevalence * above(threshold - shift), (1 - prevalence) * above(threshold)];
    const fn = prevalence - tp;
    return {
      precision: tp / (tp + fp),
      recall: tp / prevalence,
      f1: (2 * tp) / (2 * tp + fp + fn),
      accuracy: 1 - fp - fn,
    };
  };
  const grid = Array.from({ length: 16_000 }, (_, step) => shift - 8 + step / 1000);
  const averagePrecision = grid.reduce(
    (sum, t) => sum + (at(t).recall - at(t + 0.001).recall) * at(t + 0.0005).precision,
    0,
  );
  return {
    name: `ROC AUC ${rocAuc}, ${positives} positives, ${prevalence * 100}%`,
    shift,
    rocAuc,
    averagePrecision,
    at,
    bestF1Threshold: grid.reduce((best, t) => (at(t).f1 > at(best).f1 ? t : best)),
    thresholdAtRecall: (recall) => grid.findLast((t) => at(t).recall >= recall),
    drawTruth: (random) =>
      Uint8Array.from({ length: Math.round(positives / prevalence) }, () => Number(random() < prevalence)),
  };
}

export const POPULATIONS = [0.76, 0.92].flatMap((rocAuc) =>
  [100, 1000].flatMap((positives) => [0.02, 0.3].map((prevalence) => ({ rocAuc, positives, prevalence }))),
);

export function scoresOf(values) {
  return { values, sign: 1, type: 'float64' };
}

export function drawSortedScores(world, random) {
  const truth = world.drawTruth(random);
  return sortScores(truth, scoresOf(new Float64Array(truth).map((side) => side * world.shift + random.normal())));
}

export function percent(count) {
  return `${((100 * count) / RUNS).toFixed(1)}%`;
}
