import type { YieldingWork } from '../compare/bootstrap';
import { rowsAmong, rowsWhere } from '../partition';
import { EXCESS, ROWS, SKEW, SQUARES, SUMS, VARIANCE, type Expectation } from './expectation';

/** A column, coded from 0 up to `count`. A row without a code has -1. */
export type Feature = CodedFeature | SetFeature;

/** The codes of `ranges` are in the order of the column's numbers. */
export interface CodedFeature {
  readonly kind: 'values' | 'ranges';
  readonly codes: Int32Array;
  readonly count: number;
}

/** Each row has several codes, as a text has words. They are those from its entry in `starts` up to the next one. */
export interface SetFeature {
  readonly kind: 'sets';
  readonly codes: Int32Array;
  readonly starts: Int32Array;
  readonly count: number;
}

/** The rows with a code from `from` to `to`, both included. */
export interface Condition {
  readonly feature: number;
  readonly from: number;
  readonly to: number;
}

export interface Candidate {
  readonly conditions: readonly Condition[];
  /** Its part of the rate of false findings. The shares of all candidates add up to at most 1. */
  readonly share: number;
}

/** `deviate` is that of its excess if rows were independent. */
type Tested = Candidate & { readonly deviate: number };

export const MIN_ROWS = 10;
/** Beyond this share of the rows, a slice is the file without its easy part. */
export const MAX_SHARE = 0.75;
const MAX_PAIRED_COLUMNS = 30;
const MAX_PAIRED_VALUES = 60;
/** How many candidates one column, or one pair of columns, may put forward. */
const BEST_OF_EACH = 8;

/** Roughly the logarithm of the share divided by the p-value. It is above 0 where chance alone gives less than one such. */
export function evidenceOf(deviate: number, share: number): number {
  return (deviate * deviate) / 2 + Math.log(share * (1 + 2.5 * deviate));
}

/**
 * How well a candidate accounts for the losses, as a log-likelihood less a penalty. Where several have nearly the same rows,
 * a value is preferred to a word, and both to a pair or to bounds that were fitted.
 */
export function fitOf(deviate: number, { conditions }: Candidate, features: readonly Feature[]): number {
  const [{ feature, from, to }] = conditions;
  const { kind, count } = features[feature];
  const bounds = kind === 'ranges' ? Number(from > 0) + Number(to < count - 1) : 0;
  return (deviate * deviate) / 2 - 3 * (bounds + conditions.length - 1) - (kind === 'sets' ? 2 : 0);
}

/**
 * The candidates with some evidence if rows were independent, the best fit first. Values, pairs, ranges and sets get equal shares, and so
 * do the columns within each of these.
 */
export function* bestCandidates(features: readonly Feature[], expectation: Expectation): YieldingWork<Tested[]> {
  const indices = [...features.keys()];
  const paired = indices
    .filter((index) => features[index].kind === 'values' && features[index].count <= MAX_PAIRED_VALUES)
    .slice(0, MAX_PAIRED_COLUMNS);
  const pairs = paired.flatMap((first, at) => paired.slice(at + 1).map((second) => [first, second]));
  const kinds = new Set(features.map(({ kind }) => kind)).size + Number(pairs.length > 0);
  const maxRows =
    MAX_SHARE * (expectation.losses.counts?.reduce((a, b) => a + b, 0) ?? expectation.losses.values.length);
  const byRow = expectation.sumsByRow();
  const found: Tested[] = [];
  const byFit = (a: Tested, b: Tested) => fitOf(b.deviate, b, features) - fitOf(a.deviate, a, features);
  const keepBest = (share: number, offers: (offer: Offer) => void) => {
    const tested: Tested[] = [];
    let parts = 0;
    offers((sums, at, part, conditions) => {
      if (sums[at + ROWS] < MIN_ROWS || sums[at + ROWS] > maxRows) return;
      parts += part;
      const deviate = expectation.deviate(sums, at);
      if (deviate > 2) tested.push({ conditions: conditions(), share: part, deviate });
    });
    const shared = tested.map((candidate) => ({ ...candidate, share: (share * candidate.share) / parts }));
    const likely = shared.filter((candidate) => evidenceOf(candidate.deviate, candidate.share) > 0);
    found.push(...likely.sort(byFit).slice(0, BEST_OF_EACH));
  };

  for (const [index, feature] of features.entries()) {
    const sums = sumsByCode(feature, byRow);
    keepBest(1 / kinds / features.filter(({ kind }) => kind === feature.kind).length, (offer) => {
      if (feature.kind === 'ranges') offerRanges(index, sums, offer);
      else for (let code = 0; code < feature.count; code++) offer(sums, code * SUMS, 1, () => [only(index, code)]);
    });
    yield;
  }
  const joined = new Int32Array(expectation.losses.values.length);
  for (const [first, second] of pairs) {
    const [a, b] = [features[first], features[second]];
    joinCodes(a.codes, b.codes, b.count, joined);
    const sums = sumsByCode({ kind: 'values', codes: joined, count: a.count * b.count }, byRow);
    keepBest(1 / kinds / pairs.length, (offer) => {
      for (let code = 0; code < a.count * b.count; code++)
        offer(sums, code * SUMS, 1, () => [only(first, Math.floor(code / b.count)), only(second, code % b.count)]);
    });
    yield;
  }
  return found.sort(byFit);
}

export function rowsOf({ conditions }: Candidate, features: readonly Feature[], count: number): Int32Array {
  const [first, ...others] = conditions.map(({ feature: index, from, to }) => {
    const feature = features[index];
    const { codes } = feature;
    if (feature.kind !== 'sets') return (row: number) => codes[row] >= from && codes[row] <= to;
    return (row: number) => {
      for (let at = feature.starts[row]; at < feature.starts[row + 1]; at++) if (codes[at] === from) return true;
      return false;
    };
  });
  return others.reduce(rowsAmong, rowsWhere(count, first));
}

/** `part` is the candidate's weight among those of its column. */
type Offer = (sums: Float64Array, at: number, part: number, conditions: () => Condition[]) => void;

function only(feature: number, code: number): Condition {
  return { feature, from: code, to: code };
}

/** Wide ranges overlap so much that each needs less weight. A range with one bound is simpler, and gets more. */
function offerRanges(feature: number, byCode: Float64Array, offer: Offer): void {
  const count = byCode.length / SUMS;
  const sums = new Float64Array(SUMS);
  for (let from = 0; from < count; from++) {
    sums.fill(0);
    for (let to = from; to < count; to++) {
      for (let sum = 0; sum < SUMS; sum++) sums[sum] += byCode[to * SUMS + sum];
      const hasOneBound = from === 0 || to === count - 1;
      offer(sums, 0, (hasOneBound ? count / 4 : 1) / (to - from + 1), () => [{ feature, from, to }]);
    }
  }
}

function sumsByCode(feature: Feature, byRow: Float64Array): Float64Array {
  const { codes } = feature;
  const sums = new Float64Array(feature.count * SUMS);
  if (feature.kind === 'sets') {
    const { starts } = feature;
    for (let row = 0; row < starts.length - 1; row++)
      for (let at = starts[row]; at < starts[row + 1]; at++) addRow(sums, codes[at] * SUMS, byRow, row * SUMS);
  } else {
    for (let row = 0; row < codes.length; row++)
      if (codes[row] >= 0) addRow(sums, codes[row] * SUMS, byRow, row * SUMS);
  }
  return sums;
}

function addRow(sums: Float64Array, at: number, byRow: Float64Array, from: number): void {
  sums[at + ROWS] += byRow[from + ROWS];
  sums[at + EXCESS] += byRow[from + EXCESS];
  sums[at + VARIANCE] += byRow[from + VARIANCE];
  sums[at + SKEW] += byRow[from + SKEW];
  sums[at + SQUARES] += byRow[from + SQUARES];
}

function joinCodes(first: Int32Array, second: Int32Array, secondCount: number, into: Int32Array): void {
  for (let row = 0; row < into.length; row++)
    into[row] = first[row] < 0 || second[row] < 0 ? -1 : first[row] * secondCount + second[row];
}
