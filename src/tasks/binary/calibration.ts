import type { PairedRows } from '../../core/compare/binary';
import { Z_95 } from '../../core/distributions';
import { FEW_POSITIVES } from '../../core/intervals';
import { recalibratedBrier } from '../../core/probabilities';
import { rowMean } from '../../core/row-mean';
import { rowWeights } from '../../dataset/weights';
import { calibrationText, type Comparison } from '../../shared/comparison';
import type { BinaryModelResult } from '../../shared/result';
import type { ScoredModel } from './scored-model';

/** The odds of the mean probability must differ from those of the share of positives by this factor to matter. */
const NOTABLE_ODDS = 4 / 3;
/** Nobody asked for this test and every file gets it, so its level is 0.1%. This widens a 95% margin to that. */
const STRICTER = 3.29 / Z_95;
/** A Brier score must be lower by this share to matter. */
const NOTABLE_BRIER = 0.02;
/** Scores that often lie between 0 and 1, and are not meant as probabilities. */
const OTHER_SCORE = /similar|cosine|distance|anomal|outlier|percentile|(?<![a-z])(sim|cos|dist|rank|iou)(?![a-z])/i;

/** Whether a model's probabilities are clearly too high or too low on average. */
export function miscalibrationOf(scored: ScoredModel): BinaryModelResult['miscalibrated'] {
  const [brier, meanScore] = [brierOf(scored), scored.means().meanScore];
  const { positives, negatives, sign } = scored.sorted;
  // Inverted scores have a warning of their own. A list of rows has no areas where the scores are surely not inverted.
  if (brier === null || meanScore === null || (scored.areas().rocAuc ?? 1) < 0.5) return undefined;
  const total = positives.total + negatives.total;
  const [predicted, observed] = [sign === 1 ? meanScore : 1 - meanScore, positives.total / total];
  const [high, low] = [predicted * (1 - observed), observed * (1 - predicted)];
  if (Math.max(high, low) < NOTABLE_ODDS * Math.min(high, low)) return undefined;
  if (Math.min(scored.positives(), negatives.total) < FEW_POSITIVES) return undefined;

  const gap = predicted - observed;
  const { weighting, groups } = scored.context;
  // The Brier score is the mean square of the errors, so independent rows need no further pass.
  const margin =
    scored.isWeighted || groups
      ? rowMean({ truth: scored.truth, weights: rowWeights(weighting), groups }, errorsOf(scored)).margin
      : Z_95 * Math.sqrt(Math.max(0, brier - gap * gap) / total);
  return Math.abs(gap) > STRICTER * margin ? (gap > 0 ? 'high' : 'low') : undefined;
}

/** Which of two models on the same rows is clearly better calibrated, if either is. */
export function compareCalibration(rows: PairedRows, models: readonly ScoredModel[]): Comparison['calibration'] {
  const [base, candidate] = models.map(brierOf);
  if (base === null || candidate === null) return undefined;
  const delta = candidate - base;
  if (Math.abs(delta) <= NOTABLE_BRIER * Math.max(base, candidate)) return undefined;
  // The Brier score also rewards a better ranking. That part of the difference remains once both are recalibrated.
  const [bestOfBase, bestOfCandidate] = models.map((model) => recalibratedBrier(model.withSteps().steps, model.sorted));
  if ((bestOfCandidate - bestOfBase) / delta > 0.5) return undefined;
  const [ofBase, ofCandidate] = models.map(errorsOf);
  const { margin } = rowMean(rows, (row) => ofCandidate(row) ** 2 - ofBase(row) ** 2);
  if (!(Math.abs(delta) > margin)) return undefined;
  const found = { better: delta < 0 ? 'candidate' : 'base', brier: { base, candidate } } as const;
  const message = calibrationText(found, { base: 'the base', candidate: 'the candidate' });
  return { ...found, interval: [delta - margin, delta + margin], message };
}

function brierOf(scored: ScoredModel): number | null {
  return OTHER_SCORE.test(scored.model.name) ? null : scored.means().brier;
}

/** Returns a function that gives a row's probability minus its truth. */
function errorsOf({ truth, model }: ScoredModel): (row: number) => number {
  const { values, sign } = model.scores;
  const offset = sign === 1 ? 0 : 1;
  return (row) => offset + sign * values[row] - truth[row];
}
