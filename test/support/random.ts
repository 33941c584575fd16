import fc from 'fast-check';

/** Property tests use one seed, so that a failure comes back on the next run. */
export function holds(property, numRuns = 200) {
  return fc.assert(property, { seed: 20_240_229, numRuns });
}

/** A seeded source of uniform numbers from 0 to 1, with normal ones as `normal()`. */
export function seeded(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return (((mixed ^ (mixed >>> 13)) >>> 0) + 0.5) / 2 ** 32;
  };
  return Object.assign(next, { normal: () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next()) });
}
