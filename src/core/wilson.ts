import { Z_95 } from './distributions';

/** `null` where the value itself is undefined, or the method has no answer. */
export type Interval = readonly [low: number, high: number] | null;

/** Kish's effective sample size: the number of equally weighted rows that would give the same variance. */
export function effectiveSize(weight: number, squares: number): number {
  return squares > 0 ? weight * (weight / squares) : 0;
}

export function wilson(share: number, n: number, z = Z_95): Interval {
  if (!(n > 0)) return null;
  const spread = (z * z) / n;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * Math.max(0, share * (1 - share)) + (spread * spread) / 4) / (1 + spread);
  return [share <= 0 ? 0 : centre - half, share >= 1 ? 1 : centre + half];
}
