const MAX_RANGES = 100;
const FEWEST_IN_RANGE = 5;

/** Where ranges of about equal size start, apart from the first. Each is the roundest number that is nearly in its place. */
export function cutsOf(numbers: Float64Array): number[] {
  const sorted = numbers.filter(Number.isFinite).sort();
  const step = Math.max(FEWEST_IN_RANGE, sorted.length / MAX_RANGES);
  const cuts = new Set<number>();
  for (let at = step; at < sorted.length - step / 2; at += step) {
    const [low, high] = [at - step / 2, at + step / 2].map((index) => sorted[Math.floor(index)]);
    if (low < high) cuts.add(roundest(low, high));
  }
  return [...cuts];
}

/** The number with the fewest digits that is above `low` and at most `high`. */
function roundest(low: number, high: number): number {
  if (low < 0 && high >= 0) return 0;
  if (Number.isInteger(low) && high === low + 1) return high;
  const first = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (let exponent = first; exponent > first - 15; exponent--) {
    const rounded = Number(`${Math.floor(high / 10 ** exponent)}e${exponent}`);
    if (rounded > low && rounded <= high) return rounded;
  }
  return high;
}
