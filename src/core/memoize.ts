/** Computes once for each distinct list of arguments, which must be plain data. */
export function memoize<Args extends unknown[], T>(compute: (...args: Args) => T): (...args: Args) => T {
  const known = new Map<string, { value: T }>();
  return (...args) => {
    const key = JSON.stringify(args);
    const found = known.get(key) ?? { value: compute(...args) };
    known.set(key, found);
    return found.value;
  };
}
