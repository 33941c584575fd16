import { LEFT_OUT, NEGATIVE, POSITIVE, sortScores, type SortedScores } from '../../core/sorted-scores';
import { SPAN_NUMBERS } from './decode';

/** The spans of all rows, ordered by row and then by start. */
export interface SpanList {
  /** Row r has the spans from `firsts[r]` up to `firsts[r + 1]`. */
  readonly firsts: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly types: Int32Array;
  /** 1 where there are none. */
  readonly scores: Float64Array;
}

/** What a predicted span can be. `outcomes` holds a place in this list. */
export const OUTCOMES = ['right', 'wrongType', 'wrongBoundary', 'spurious'] as const;
export const RIGHT = 0;

export interface SpansModel {
  readonly name: string;
  readonly hasScores: boolean;
  readonly spans: SpanList;
  readonly outcomes: Uint8Array;
  /** By true span, the highest score of a prediction that is exactly it, and of one that overlaps it; NaN for none. */
  readonly foundAt: Float64Array;
  readonly touchedAt: Float64Array;
}

/** Each row is a sentence. */
export interface SpansData {
  /** `POSITIVE` or `LEFT_OUT`. */
  readonly evaluated: Uint8Array;
  readonly labels: readonly string[];
  readonly truth: SpanList;
  readonly models: readonly SpansModel[];
  /** Each row's text, and a function from a span's offsets to those in the text. */
  sentencesAt(rows: readonly number[]): Promise<Sentence[]>;
}

export interface Sentence {
  readonly text: string;
  rangeOf(start: number, end: number): readonly [number, number];
}

/** Packs each row's flat list of spans. */
export function spanList(rows: readonly (readonly number[] | undefined)[]): SpanList {
  const firsts = new Int32Array(rows.length + 1);
  rows.forEach((spans = [], row) => (firsts[row + 1] = firsts[row] + spans.length / SPAN_NUMBERS));
  const [starts, ends, types] = [0, 1, 2].map(() => new Int32Array(firsts[rows.length]));
  const scores = new Float64Array(starts.length);
  rows.forEach((spans = [], row) => {
    for (let at = 0, span = firsts[row]; at < spans.length; at += SPAN_NUMBERS, span++) {
      starts[span] = spans[at];
      ends[span] = spans[at + 1];
      types[span] = spans[at + 2];
      scores[span] = spans[at + 3];
    }
  });
  return { firsts, starts, ends, types, scores };
}

/** A prediction is right if its type and both its ends are those of a true span. */
export function matchSpans(truth: SpanList, spans: SpanList): Pick<SpansModel, 'outcomes' | 'foundAt' | 'touchedAt'> {
  const outcomes = new Uint8Array(spans.starts.length).fill(OUTCOMES.indexOf('spurious'));
  const [foundAt, touchedAt] = [0, 1].map(() => new Float64Array(truth.starts.length).fill(NaN));
  for (let row = 0; row < spans.firsts.length - 1; row++) {
    let first = truth.firsts[row];
    for (let span = spans.firsts[row]; span < spans.firsts[row + 1]; span++) {
      const [start, end, score] = [spans.starts[span], spans.ends[span], spans.scores[span]];
      // Both lists ascend by start, so a true span that ends before this one starts can overlap no later one.
      while (first < truth.firsts[row + 1] && truth.ends[first] <= start) first++;
      for (let other = first; other < truth.firsts[row + 1] && truth.starts[other] < end; other++) {
        if (truth.ends[other] <= start) continue;
        const hasEnds = truth.starts[other] === start && truth.ends[other] === end;
        const outcome = !hasEnds ? 2 : truth.types[other] === spans.types[span] ? RIGHT : 1;
        outcomes[span] = Math.min(outcomes[span], outcome);
        if (outcome === RIGHT) foundAt[other] = score;
        if (!(touchedAt[other] >= score)) touchedAt[other] = score;
      }
    }
  }
  return { outcomes, foundAt, touchedAt };
}

/** The scores of the right and the wrong predictions in some rows. True spans that were never predicted count in the total. */
export function sortedSpans(
  { truth }: SpansData,
  { spans, outcomes }: SpansModel,
  rows: Int32Array,
  type?: number,
): SortedScores {
  const sides = new Uint8Array(outcomes.length).fill(LEFT_OUT);
  let total = 0;
  for (const row of rows) {
    for (let span = spans.firsts[row]; span < spans.firsts[row + 1]; span++)
      if (type === undefined || spans.types[span] === type)
        sides[span] = outcomes[span] === RIGHT ? POSITIVE : NEGATIVE;
    for (let span = truth.firsts[row]; span < truth.firsts[row + 1]; span++)
      if (type === undefined || truth.types[span] === type) total++;
  }
  const sorted = sortScores(sides, { values: spans.scores, sign: 1, type: 'float64' });
  return { ...sorted, positives: { ...sorted.positives, total } };
}
