import type { YieldingWork } from '../compare/bootstrap';
import { twoSidedNormalTail } from '../distributions';
import { rowsWhere } from '../partition';
import { seededRandom } from '../random';
import {
  bestCandidates,
  evidenceOf,
  fitOf,
  MAX_SHARE,
  MIN_ROWS,
  rowsOf,
  type Candidate,
  type Feature,
} from './candidates';
import { allowingFor, Expectation, type Losses } from './expectation';
import { groupedTest } from './grouped';

// The search for weak slices has two steps. `propose` tries every candidate, on a sample if the file is long. `confirm`
// tests the few best on all rows.

/** The chance that a file without a weak slice gets any finding. */
const ALPHA = 0.05;
const MAX_FINDINGS = 5;
const MAX_PROPOSED = 8;
const SAMPLE_ROWS = 40_000;
/** In a long file even a trifling excess is significant, so it must also be this share of the expected loss. */
const MIN_EXCESS = 0.1;

/** Ascending. Rows with a loss tell the most, so they fill up to half of the sample. */
export function rowsToSearch({ values }: Losses): Int32Array {
  if (values.length <= SAMPLE_ROWS) return Int32Array.from(values.keys());
  let lossy = 0;
  for (let row = 0; row < values.length; row++) if (values[row] !== 0) lossy++;
  const ofLossy = Math.min(lossy, Math.max(SAMPLE_ROWS / 2, (SAMPLE_ROWS * lossy) / values.length));
  const [lossyChance, otherChance] = [ofLossy / lossy, (SAMPLE_ROWS - ofLossy) / (values.length - lossy)];
  const random = seededRandom(1);
  return rowsWhere(values.length, (row) => random() < (values[row] === 0 ? otherChance : lossyChance)).slice();
}

/**
 * Takes the best fit among the candidates with enough evidence, allows for it, and searches again. On a sample it asks for less
 * evidence, because all rows will have more.
 */
export function* propose(features: readonly Feature[], given: Losses, isSample: boolean): YieldingWork<Candidate[]> {
  const enough = isSample ? 0 : -Math.log(ALPHA);
  const proposed: Candidate[] = [];
  for (let losses = given; proposed.length < MAX_PROPOSED;) {
    const expectation = new Expectation(losses);
    const deviateOf = testOf(expectation);
    let best: { candidate: Candidate; rows: Int32Array; fit: number } | undefined;
    for (const candidate of yield* bestCandidates(features, expectation)) {
      // Groups can only lower a candidate's deviate.
      if (best && fitOf(candidate.deviate, candidate, features) <= best.fit) break;
      if (evidenceOf(candidate.deviate, candidate.share) <= enough) continue;
      if (proposed.some((earlier) => touch(earlier, candidate, features))) continue;
      const rows = rowsOf(candidate, features, losses.values.length);
      const deviate = deviateOf(rows);
      const fit = fitOf(deviate, candidate, features);
      if (evidenceOf(deviate, candidate.share) > enough && fit > (best?.fit ?? -Infinity))
        best = { candidate, rows, fit };
      yield;
    }
    if (!best) break;
    proposed.push(best.candidate);
    losses = allowingFor(losses, best.rows);
  }
  return proposed;
}

export interface Proposed extends Pick<Candidate, 'share'> {
  readonly rows: Int32Array;
}

/** A slice's totals. All but `rows` and `plainLoss` are weighted. */
export interface Totals {
  readonly rows: number;
  readonly plainLoss: number;
  readonly weight: number;
  readonly loss: number;
  readonly expected: number;
}

/** The slices that are clearly weak, by their excess loss. None is explained by one that was proposed or is listed before it. */
export function* confirm<T extends Proposed>(
  proposed: readonly T[],
  losses: Losses,
): YieldingWork<(T & { totals: Totals })[]> {
  if (proposed.length === 0) return [];
  const expectation = new Expectation(losses);
  const allRows = losses.counts?.reduce((a, b) => a + b, 0) ?? losses.values.length;
  const large = proposed
    .map((slice) => ({ ...slice, totals: totalsOf(slice.rows, expectation) }))
    .filter(({ totals: { rows, weight, loss, expected } }) => {
      const isLarge = loss - expected >= MIN_EXCESS * Math.min(expected, weight - expected);
      return isLarge && rows >= MIN_ROWS && rows <= MAX_SHARE * allRows;
    });
  const clear = yield* unexplained(large, expectation);
  const excessOf = ({ totals }: { totals: Totals }) => totals.loss - totals.expected;
  const ordered = clear.toSorted((a, b) => excessOf(b) - excessOf(a));
  const isReordered = ordered.some((slice, index) => slice !== clear[index]);
  return (isReordered ? yield* unexplained(ordered, expectation) : ordered).slice(0, MAX_FINDINGS);
}

function* unexplained<T extends Proposed>(slices: readonly T[], first: Expectation): YieldingWork<T[]> {
  const kept: T[] = [];
  let expectation = first;
  for (const slice of slices) {
    yield;
    if (twoSidedNormalTail(testOf(expectation)(slice.rows)) / 2 > ALPHA * slice.share) continue;
    kept.push(slice);
    if (slice !== slices.at(-1)) expectation = new Expectation(allowingFor(expectation.losses, slice.rows));
  }
  return kept;
}

function testOf(expectation: Expectation): (rows: Int32Array) => number {
  const { groups } = expectation.losses;
  const ofGroups = groups && groupedTest(expectation, groups);
  return (rows) => Math.min(expectation.deviate(expectation.sumsOf(rows)), ofGroups?.(rows) ?? Infinity);
}

/** Whether two ranges of one column meet. The later one is then only the rest of the same trend. */
function touch({ conditions: [a] }: Candidate, { conditions: [b] }: Candidate, features: readonly Feature[]): boolean {
  return a.feature === b.feature && features[a.feature].kind === 'ranges' && a.from <= b.to + 1 && b.from <= a.to + 1;
}

function totalsOf(rows: Int32Array, expectation: Expectation): Totals {
  const { values, counts, weights } = expectation.losses;
  const totals = { rows: 0, plainLoss: 0, weight: 0, loss: 0, expected: 0 };
  for (const row of rows) {
    const count = counts ? counts[row] : 1;
    const weight = count * (weights ? weights[row] : 1);
    totals.rows += count;
    totals.plainLoss += count * values[row];
    totals.weight += weight;
    totals.loss += weight * values[row];
    totals.expected += weight * expectation.expectedAt(row);
  }
  return totals;
}
