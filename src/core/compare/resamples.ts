import { recentValues } from '../memoize';
import { seededRandom } from '../random';

/** With 1,000 draws, the resamples of this many units take 5 MB. */
const MAX_KEPT_UNITS = 5000;
const kept = recentValues<Uint8Array[]>(1);

/**
 * Returns a function that gives the next resample of some rows or groups, as the number of times that it holds each.
 * Every pair of runs in a leaderboard asks for the same resamples, so the last ones are kept if they are small.
 */
export function resampler(units: number, draws: number, seed: number): () => Uint8Array {
  const random = seededRandom(seed);
  const drawInto = (times: Uint8Array) => {
    for (let unit = 0; unit < units; unit++) times[Math.floor(random() * units)]++;
    return times;
  };
  if (units > MAX_KEPT_UNITS) {
    const times = new Uint8Array(units);
    return () => drawInto(times.fill(0));
  }
  const resamples = kept(`${units} ${draws} ${seed}`, () =>
    Array.from({ length: draws }, () => drawInto(new Uint8Array(units))),
  );
  let next = 0;
  return () => resamples[next++];
}
