/** Reads `PREDICTED=TRUE`. A class may start with a sign, as `<=50K` does. */
export function parseClassPair(text: string): [predicted: string, truth: string] | undefined {
  const found = /^(.*?[^<>=])=(.+)$/s.exec(text);
  return found ? [found[1], found[2]] : undefined;
}
