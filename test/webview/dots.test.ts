import assert from 'node:assert/strict';
import fc from 'fast-check';
import { dotsOf, rowsPerDot } from '../../src/webview/tasks/binary/dots';
import { holds } from '../support/random';

const perDot = (positives, negatives) => rowsPerDot({ tp: positives, fn: 0, fp: 0, tn: negatives }, 60);

describe("the matrix's dots", () => {
  it('stand for one row each, or the least round number at which the smaller class fits', () => {
    assert.deepEqual(
      [perDot(5, 15), perDot(60, 1e6), perDot(61, 1e6), perDot(1e6, 2000), perDot(0, 6000)],
      [1, 1, 2, 50, 100],
    );
  });

  it('stand for less than a row where the weights add up to 1', () => {
    assert.equal(perDot(0.3, 0.7), 0.02);
  });

  it('are one per row, and only the crossing row changes cell', () => {
    const flaggedRanks = (flagged) => dotsOf(flagged, 5 - flagged, 1, 60).dots.map((dot) => [dot.rank, dot.flagged]);
    for (let flagged = 0; flagged <= 5; flagged++)
      assert.deepEqual(
        flaggedRanks(flagged),
        [0, 1, 2, 3, 4].map((rank) => [rank, rank < flagged]),
      );
  });

  it('are in a cell exactly when it has rows, and never share a rank or a slot', () => {
    const rows = fc.oneof(fc.nat(3), fc.nat(5000));
    holds(
      fc.property(rows, rows, fc.constantFrom(1, 5, 200), (flagged, passed, each) => {
        const { dots } = dotsOf(flagged, passed, each, 30);
        assert.deepEqual(
          [true, false].map((side) => dots.some((dot) => dot.flagged === side)),
          [flagged > 0, passed > 0],
        );
        assert.equal(new Set(dots.map(({ rank }) => rank)).size, dots.length);
        assert.equal(new Set(dots.map((dot) => `${dot.flagged} ${dot.slot}`)).size, dots.length);
        assert.ok(dots.every(({ slot }) => slot < 30));
      }),
    );
  });

  it('say which cell overflows', () => {
    assert.deepEqual(dotsOf(30, 31, 1, 30).overflows, [false, true]);
  });
});
