import type { ShownSpan } from './rows';

// Which part of a text the list of errors shows. Offsets are in UTF-16 units.

/** The surest error of a kind, or of any kind if there is none of that. Without an error, it is the first span. */
export function leadingSpan(spans: readonly ShownSpan[], kind: string): ShownSpan | undefined {
  const ofKind = spans.filter(({ outcome }) => outcome === kind);
  const wrong = ofKind.length > 0 ? ofKind : spans.filter(({ outcome }) => outcome !== 'right');
  const scoreOf = ({ score }: ShownSpan) => score ?? -Number.MAX_VALUE;
  return wrong.toSorted((a, b) => scoreOf(b) - scoreOf(a)).at(0) ?? spans.at(0);
}

export interface SpanExcerpt {
  readonly from: number;
  /** The span, with every span of either side that overlaps it or them, lies from `start` to `end`. */
  readonly start: number;
  readonly end: number;
  readonly to: number;
}

/** How much is kept on each side. The panel shows as much of it as fits. */
const CONTEXT = 120;

/** Made on first use, because loading the rules for text takes tens of milliseconds. */
let graphemes: Intl.Segmenter | undefined;

/** It cuts neither a span nor what is read as one character. `spans` ascend by their start. */
export function excerptAround(sentence: string, spans: readonly ShownSpan[], centre: ShownSpan): SpanExcerpt {
  const stretches: [start: number, end: number][] = [];
  for (const { start, end } of spans) {
    const last = stretches.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else stretches.push([start, end]);
  }
  const [start, end] = stretches.findLast(([first]) => first <= centre.start) ?? [centre.start, centre.end];
  const characters = (graphemes ??= new Intl.Segmenter()).segment(sentence);
  const cutNear = (offset: number, side: 0 | 1) => {
    const cut = characters.containing(offset)?.index ?? sentence.length;
    return stretches.find(([first, last]) => first < cut && cut < last)?.[side] ?? cut;
  };
  return { from: cutNear(Math.max(0, start - CONTEXT), 0), start, end, to: Math.max(end, cutNear(end + CONTEXT, 1)) };
}
