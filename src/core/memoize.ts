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

/** Returns a function that makes the value for a key, unless it is among the last few that were made. */
export function recentValues<T>(most: number): (key: string, make: () => T) => T {
  const values = new Map<string, T>();
  return (key, make) => {
    const value = values.get(key) ?? make();
    values.delete(key);
    values.set(key, value);
    for (const oldest of [...values.keys()].slice(0, -most)) values.delete(oldest);
    return value;
  };
}
