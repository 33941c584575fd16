/** A copy of `base` in which every value that is defined in `over` takes precedence. */
export function override<T extends object>(base: T, over: T): T {
  return { ...base, ...Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined)) };
}

export function hasAnyOption(options: Readonly<Record<string, unknown>>): boolean {
  return Object.values(options).some((value) => value !== undefined);
}
