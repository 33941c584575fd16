import type { RowOutcome } from '../../shared/rows';

/** Four digits, or more where four would make a score just under 1 look like 1. */
export function scoreText(score: number | undefined): string {
  if (score === undefined) return '';
  const digits = score > 0.9999 && score < 1 ? Math.min(16, Math.ceil(-Math.log10(1 - score)) + 1) : 4;
  return String(Math.abs(score) >= 1e4 ? Math.round(score) : Number(score.toPrecision(digits)));
}

export function outcomeText({ truth, predicted }: RowOutcome): string {
  return `${truth || 'none'} → ${predicted || 'none'}`;
}
