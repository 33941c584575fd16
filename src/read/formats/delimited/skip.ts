import { CR, LF, QUOTE, SPACE } from '../../bytes/ascii';

/** Shorter runs of unused cells are passed more quickly one at a time. */
const SHORTEST_RUN = 4;

/** Passes runs of unused cells four bytes at a time, by counting delimiters for as long as no quote can hide one. */
export class CellSkipper {
  /** By column: how many cells from it on can be passed, or 0. The last of a row never is, since no delimiter ends it. */
  readonly runs: Int32Array;
  /** How many cells the last `skip` passed. */
  passed = 0;

  constructor(
    private readonly delimiter: number,
    isUsed: readonly boolean[],
  ) {
    this.runs = new Int32Array(isUsed.length);
    for (let column = isUsed.length - 2, run = 0; column >= 0 && delimiter !== SPACE; column--) {
      run = isUsed[column] ? 0 : run + 1;
      if (run >= SHORTEST_RUN) this.runs[column] = run;
    }
  }

  /** From the start of a cell to the start of one at most `most` cells on. A line end must lie ahead. */
  skip(view: DataView, from: number, most: number): number {
    const delimiters = Math.imul(this.delimiter, 0x01010101);
    let at = from;
    let passed = 0;
    for (; ; at += 4) {
      const word = view.getInt32(at, true);
      if (
        (equalBytes(word, QUOTE * 0x01010101) |
          equalBytes(word, LF * 0x01010101) |
          equalBytes(word, CR * 0x01010101)) !==
        0
      )
        break;
      const count = Math.imul(equalBytes(word, delimiters), 0x01010101) >>> 24;
      if (passed + count > most) break;
      passed += count;
    }
    while (at > from && view.getUint8(at - 1) !== this.delimiter) at--;
    this.passed = passed;
    return at;
  }
}

/** 1 in each byte that is the same in both words: only a difference of 0 leaves its top bit clear in the sum. */
function equalBytes(word: number, other: number): number {
  const difference = word ^ other;
  return (~(((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference) >>> 7) & 0x01010101;
}
