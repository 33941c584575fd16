import type { BinaryModelResult } from './result';
import { percentText } from './text';

/** Says that a model's probabilities are too high or too low, if they are. `sign` is -1 where lower scores mean positive. */
export function miscalibrationText(model: BinaryModelResult, sign: 1 | -1): string | undefined {
  const { miscalibrated, meanScore, tp, fp, fn, tn } = model;
  if (!miscalibrated || meanScore === null) return undefined;
  const [subject, mean] = sign === 1 ? ['the scores', meanScore] : ['the scores, taken from 1,', 1 - meanScore];
  const share = percentText((tp + fn) / (tp + fp + fn + tn));
  return `As probabilities, ${subject} are too ${miscalibrated}: they average ${percentText(mean)}, and ${share} of the rows are positive.`;
}
