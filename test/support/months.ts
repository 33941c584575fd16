import { seeded } from './random';

/** Rows of id, truth and a calibrated probability. Each seed has ids of its own. */
export function monthRows(seed, { rows = 2000, prevalence = 0.2, shift = 1.5 } = {}) {
  const random = seeded(seed);
  return Array.from({ length: rows }, (_, row) => {
    const truth = Number(random() < prevalence);
    const odds = (1 / prevalence - 1) * Math.exp(shift * (shift / 2 - truth * shift - random.normal()));
    return [`m${seed}-${row}`, truth, Number((1 / (1 + odds)).toFixed(6))];
  });
}
