// Checks that Cutoff and its peers found the same areas.
import assert from 'node:assert/strict';

const TOLERANCE = 1e-9;

/** Average precision and ROC AUC, of the first model or of each of its classes, from Cutoff's JSON or a peer's. */
export function areasOf(output: string): number[] {
  const parsed = JSON.parse(output);
  const model = parsed.models?.[0] ?? parsed;
  return (model.classes ?? [model]).flatMap(({ averagePrecision, rocAuc }) => [averagePrecision, rocAuc]);
}

export function assertSameAreas(outputs: readonly string[]): void {
  const [first, ...others] = outputs.map(areasOf);
  for (const other of others) {
    assert.equal(other.length, first.length, 'The numbers of classes differ');
    for (const [index, area] of other.entries()) {
      const agrees = typeof area === 'number' && Math.abs(area - first[index]) <= TOLERANCE;
      assert.ok(agrees, `The areas differ: ${first[index]} and ${area}`);
    }
  }
}
