import { SPAN_ERRORS } from '../../shared/item-outcomes';
import type { ItemData } from '../items/evaluation';
import { RIGHT, type ItemList, type MatchedItems } from '../items/matched';
import { SPAN_NUMBERS } from './decode';

/** The spans of all rows, ordered by row and then by start. */
export interface SpanList extends ItemList {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** 1 where there are none. */
  readonly scores: Float64Array;
}

export interface SpansModel extends MatchedItems {
  readonly name: string;
  readonly hasScores: boolean;
  readonly predicted: SpanList & MatchedItems['predicted'];
}

/** Each row is a sentence. */
export interface SpansData extends ItemData {
  /** The true spans. */
  readonly spans: SpanList;
  readonly models: readonly SpansModel[];
  sentencesAt(rows: readonly number[]): Promise<Sentence[]>;
}

export interface Sentence {
  readonly text: string;
  /** Converts a span's offsets to those in the text. */
  rangeOf(start: number, end: number): readonly [number, number];
}

/** Packs each row's flat list of spans. */
export function spanList(rows: readonly (readonly number[] | undefined)[]): SpanList {
  const firsts = new Int32Array(rows.length + 1);
  rows.forEach((spans = [], row) => (firsts[row + 1] = firsts[row] + spans.length / SPAN_NUMBERS));
  const [starts, ends, labels] = [0, 1, 2].map(() => new Int32Array(firsts[rows.length]));
  const scores = new Float64Array(starts.length);
  rows.forEach((spans = [], row) => {
    for (let at = 0, span = firsts[row]; at < spans.length; at += SPAN_NUMBERS, span++) {
      starts[span] = spans[at];
      ends[span] = spans[at + 1];
      labels[span] = spans[at + 2];
      scores[span] = spans[at + 3];
    }
  });
  return { firsts, starts, ends, labels, scores };
}

/** The outcomes, in the order of `SPAN_ERRORS`. */
const WRONG_TYPE = 1;
export const WRONG_BOUNDARY = 2;
const SPURIOUS = 3;

/** A prediction is right if its type and both its ends are those of a true span. */
export function matchSpans(truth: SpanList, spans: SpanList): Omit<SpansModel, 'name' | 'hasScores'> {
  const outcomes = new Uint8Array(spans.starts.length).fill(SPURIOUS);
  const foundAt = new Float64Array(truth.starts.length).fill(NaN);
  forEachOverlap(truth, spans, (actual, span) => {
    const hasEnds = truth.starts[actual] === spans.starts[span] && truth.ends[actual] === spans.ends[span];
    const outcome = !hasEnds ? WRONG_BOUNDARY : truth.labels[actual] === spans.labels[span] ? RIGHT : WRONG_TYPE;
    outcomes[span] = Math.min(outcomes[span], outcome);
    if (outcome === RIGHT) foundAt[actual] = spans.scores[span];
  });
  return {
    predicted: { ...spans, outcomes },
    truth: { ...truth, foundAt },
    errorKinds: SPAN_ERRORS,
    overlapped(thresholds) {
      const isOverlapped = new Uint8Array(foundAt.length);
      forEachOverlap(truth, spans, (actual, span) => {
        if (spans.scores[span] >= thresholds[spans.labels[span]]) isOverlapped[actual] = 1;
      });
      return isOverlapped;
    },
  };
}

export function forEachOverlap(truth: SpanList, spans: SpanList, visit: (actual: number, span: number) => void): void {
  for (let row = 0; row < spans.firsts.length - 1; row++) {
    const last = truth.firsts[row + 1];
    for (let first = truth.firsts[row], span = spans.firsts[row]; span < spans.firsts[row + 1]; span++) {
      const start = spans.starts[span];
      // Both lists ascend by start, so a true span that ends before this one starts can overlap no later one.
      while (first < last && truth.ends[first] <= start) first++;
      for (let actual = first; actual < last && truth.starts[actual] < spans.ends[span]; actual++)
        if (truth.ends[actual] > start) visit(actual, span);
    }
  }
}
