type Bounds = readonly [low: number, high: number];

export interface Estimate {
  readonly value: number;
  readonly interval: Bounds;
}

/**
 * The candidate's value minus the base's, where they come from independent samples. The interval is Newcombe's: each end
 * adds in squares the two margins that lead to it, so a lopsided interval stays lopsided.
 */
export function unpairedDifference(base: Estimate, candidate: Estimate): Estimate {
  const below = ({ value, interval }: Estimate) => value - interval[0];
  const above = ({ value, interval }: Estimate) => interval[1] - value;
  const value = candidate.value - base.value;
  return {
    value,
    interval: [value - Math.hypot(below(candidate), above(base)), value + Math.hypot(above(candidate), below(base))],
  };
}
