import { COUNTINGS, hasSurrogates, Ruler, type Counting } from './counting';
import type { Offsets } from './offsets';

// What one column of spans shows about how its offsets count. It never looks at the other column.

/** By row; `undefined` where the cell holds no list of spans. */
export type OffsetRows = readonly (readonly Offsets[] | undefined)[];

/** What the offsets count in. */
export type Measure =
  | { readonly is: 'text'; readonly textAt: (row: number) => string }
  /** Without a column of tokens, their number is infinite. */
  | { readonly is: 'places'; readonly lengthAt: (row: number) => number };

export interface CountingEvidence {
  /** The parts that the column leaves no doubt about. */
  readonly shown: Partial<Counting>;
  /** The counting under which the most spans fit. */
  readonly best: Counting;
  /** The share of the spans that fit under the best counting. */
  readonly fitting: number;
  /** If many spans do not have their own text at their offsets under the best counting, the row of one of them. */
  readonly misplacedRow: number | undefined;
}

/** For each span, a bit for each of `COUNTINGS` under which it fits. */
type Fits = readonly number[];

export function countingEvidence(rows: OffsetRows, measure: Measure): CountingEvidence {
  const [byText, byShape, rowsOfTexts]: number[][] = [[], [], []];
  const withSurrogates = measure.is === 'text' ? rowsWithSpans(rows, (row) => hasSurrogates(measure.textAt(row))) : [];
  for (const row of new Set([...rowsWithSpans(rows), ...withSurrogates])) {
    const text = measure.is === 'text' ? measure.textAt(row) : '';
    if (measure.is === 'text' && text === '') continue;
    const ruler = new Ruler(text);
    const length = measure.is === 'places' ? measure.lengthAt(row) : Infinity;
    for (const span of rows[row] ?? []) {
      const spanText = length === Infinity ? span.text : undefined;
      const fits = (converted: Offsets) => {
        if (text !== '') return ruler.fits(converted);
        if (spanText !== undefined)
          return [spanText.length, Array.from(spanText).length].includes(converted.end - converted.start);
        // A program that cannot find a span may write 0 for both ends.
        return (converted.start < converted.end || span.end === 0) && converted.end <= length;
      };
      const fitsAsWritten = fits(span);
      let bits = 0;
      COUNTINGS.forEach((counting, index) => {
        const converted = ruler.convert(span, counting);
        if (converted === span ? fitsAsWritten : fits(converted)) bits |= 1 << index;
      });
      (spanText === undefined ? byShape : byText).push(bits);
      if (spanText !== undefined) rowsOfTexts.push(row);
    }
  }
  const all = [...byText, ...byShape];
  const totals = COUNTINGS.map((_, index) => countOf(all, index));
  const best = totals.indexOf(Math.max(...totals));
  const isShown = (part: keyof Counting) => {
    const other = part === 'unit' ? 'ends' : 'unit';
    const isRival = (counting: Counting) =>
      counting[part] !== COUNTINGS[best][part] && counting[other] === COUNTINGS[best][other];
    const isUsual = COUNTINGS[best][part] === COUNTINGS[0][part];
    // One span may fit by chance. Ends affect every span, so unusual ones must show in many.
    const least = isUsual ? 1 : part === 'unit' ? 2 : Math.max(measure.is === 'text' ? 3 : 1, 0.1 * all.length);
    const fitsWell = totals[best] >= (isUsual ? 0.5 : 0.8) * all.length;
    return COUNTINGS.every((rival, index) => {
      // Bytes are rare, so they need not be ruled out.
      if (!isRival(rival) || (part === 'unit' && rival.unit === 'bytes')) return true;
      return fitsWell && (beats(byText, best, index, part === 'unit' ? 1 : least) || beats(all, best, index, least));
    });
  };
  const { unit, ends } = COUNTINGS[best];
  const misplaced = measure.is === 'text' ? rowsOfTexts.filter((_, span) => !fitsUnder(byText[span], best)) : [];
  return {
    shown: { ...(isShown('unit') && { unit }), ...(isShown('ends') && { ends }) },
    best: COUNTINGS[best],
    fitting: all.length > 0 ? totals[best] / all.length : 1,
    misplacedRow: misplaced.length > 0.1 * byText.length ? misplaced[0] : undefined,
  };
}

/** An even sample of the rows that have spans and pass a test. */
export function rowsWithSpans(rows: OffsetRows, test: (row: number) => boolean = () => true): number[] {
  const all = [...rows.keys()].filter((row) => rows[row]?.length && test(row));
  const step = Math.ceil(all.length / MAX_ROWS);
  return all.filter((_, index) => index % step === 0);
}

const MAX_ROWS = 2000;

function fitsUnder(bits: number, counting: number): boolean {
  return ((bits >> counting) & 1) === 1;
}

function countOf(fits: Fits, counting: number, butNot?: number): number {
  const counts = (bits: number) => fitsUnder(bits, counting) && (butNot === undefined || !fitsUnder(bits, butNot));
  return fits.reduce((sum, bits) => sum + Number(counts(bits)), 0);
}

/** Whether at least `least` spans fit only under one counting, and hardly any only under its rival. */
function beats(fits: Fits, counting: number, rival: number, least: number): boolean {
  const wins = countOf(fits, counting, rival);
  return wins >= least && wins >= 10 * countOf(fits, rival, counting);
}
