import { memoize } from './memoize';

/** The normal quantile for a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

/** Pr[|Z| ≥ |z|] for a standard normal Z, with a small relative error far into the tail. */
export function twoSidedNormalTail(z: number): number {
  const x = Math.abs(z) / Math.SQRT2;
  if (x === Infinity) return 0;
  const density = Math.exp(-x * x) / Math.sqrt(Math.PI);
  if (x > 2) {
    // Laplace's continued fraction for erfc, from the inside out.
    let fraction = x;
    for (let k = 120; k >= 1; k--) fraction = x + k / 2 / fraction;
    return density / fraction;
  }
  let sum = 0;
  for (let n = 0, term = x; n < 60; term *= (2 * x * x) / (2 * ++n + 1)) sum += term;
  return 1 - 2 * density * sum;
}

/** The z whose two-sided tail is `alpha`. */
export const zForTail = memoize((alpha: number): number => bisect(0, 40, (z) => twoSidedNormalTail(z) > alpha, 60));

/** The value of Student's t whose two-sided tail is `alpha`. */
export const tForTail = memoize((alpha: number, degrees: number): number => {
  const tail = (t: number) => regularisedBeta(degrees / (degrees + t * t), degrees / 2, 0.5);
  return Math.exp(bisect(-5, 20, (log) => tail(Math.exp(log)) > alpha, 60));
});

/** Pr[Binomial(n, p) ≥ k]. n and k may be fractional, as effective sample sizes are. */
export function binomialTail(n: number, p: number, k: number): number {
  if (k <= 0) return 1;
  return k > n + 1e-9 ? 0 : regularisedBeta(p, k, n - k + 1);
}

/** The highest value between `low` and `high` that passes. If a value passes, all lower values must pass too. */
export function bisect(low: number, high: number, passes: (value: number) => boolean, steps: number): number {
  for (let step = 0; step < steps; step++) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Evaluates the continued fraction with Lentz's method, on the side where it converges quickly. */
function regularisedBeta(x: number, a: number, b: number): number {
  if (x <= 0 || x >= 1) return x <= 0 ? 0 : 1;
  if (x > (a + 1) / (a + b + 2)) return 1 - regularisedBeta(1 - x, b, a);
  const front = Math.exp(a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b)) / a;
  const nonZero = (value: number) => (Math.abs(value) < 1e-300 ? 1e-300 : value);
  let [value, c, d] = [1, 1, 0];
  for (let i = 1; i < 2e6; i++) {
    const m = Math.floor(i / 2);
    const term =
      i % 2 === 1
        ? -((a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1))
        : (m * (b - m) * x) / ((a + 2 * m - 1) * (a + 2 * m));
    d = 1 / nonZero(1 + term * d);
    c = nonZero(1 + term / c);
    value *= c * d;
    if (Math.abs(c * d - 1) < 1e-15) break;
  }
  return front / value;
}

/** Stirling's series, after moving the argument up to where that is accurate. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const inverse = 1 / (x * x);
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - inverse / 1680) * inverse) * inverse) / x;
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series;
}
