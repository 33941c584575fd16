/** Uniform numbers in [0, 1) that are the same for a seed on every machine. It is the Mulberry32 generator. */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A draw from Binomial(n, p), by inversion. Past a mean of 50 it uses the normal approximation, so n may be billions. */
export function binomialDraw(random: () => number, n: number, p: number): number {
  if (p > 0.5) return n - binomialDraw(random, n, Math.max(0, 1 - p));
  if (n * p > 50) {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    return Math.min(n, Math.max(0, Math.round(n * p + normal * Math.sqrt(n * p * (1 - p)))));
  }
  const odds = p / (1 - p);
  let chance = Math.exp(n * Math.log1p(-p));
  let successes = 0;
  for (let left = random() - chance; left > 0 && chance > 0; left -= chance)
    chance *= (odds * (n - successes)) / ++successes;
  return Math.min(n, successes);
}
