import assert from 'node:assert/strict';
import { FileSession } from '../../src/engine/file-session';
import { reportData } from '../../src/engine/report';
import { policyMarkdown } from '../../src/shared/policy-markdown';
import { offlineHost } from '../../src/webview/report/offline-host';
import { withBandFrom } from '../../src/webview/tasks/binary/view-model';
import { pointFor } from '../../src/webview/threshold/operating-point';
import { fileWith } from '../support/files';
import { payments, paymentsCsv } from '../support/payments';
import { evaluationOf } from '../support/results';

const BY_COUNTRY = { goal: 'precision=0.8', thresholdBy: 'country' };
const numbersOf = ({ tp, fp, review }) => [tp, fp, review.threshold, review.rows, review.positives, review.recall];

async function opened(options, rows = payments(), readOptions = {}) {
  const session = new FileSession(await evaluationOf(fileWith(paymentsCsv(rows)), readOptions, options));
  const report = await reportData(session, { name: 'p.csv', preferences: { readOptions, options }, rows: 2000 });
  let state;
  const host = offlineHost(report, (next) => (state = next));
  const after = (message) => (host.send(message), state.result.models[0]);
  const inEngine = (more) => session.file.result({ ...options, ...more }).models[0];
  return { host, after, inEngine, plot: report.views[0].plots.models[0] };
}

describe('a policy without the engine', () => {
  for (const sign of [1, -1])
    it(`keeps the band exact as either end moves, where ${sign === 1 ? 'higher' : 'lower'} scores are flagged`, async () => {
      const rows = payments().map((row) => ({ ...row, score: sign * row.score }));
      const options = { threshold: sign * 0.5, review: sign * 0.2 };
      const { after, inEngine, plot } = await opened(options, rows, { lowerIsPositive: sign === -1 });
      const moved = after({ type: 'threshold', name: 'score', value: sign * 0.7 });
      assert.deepEqual(numbersOf(moved), numbersOf(inEngine({ threshold: sign * 0.7 })));
      assert.deepEqual([inEngine({}).perDay.days, moved.perDay], [30, undefined]);
      assert.deepEqual(
        numbersOf(withBandFrom(moved, plot, pointFor(plot, sign * 0.3))),
        numbersOf(inEngine({ threshold: sign * 0.7, review: sign * 0.3 })),
      );
      assert.equal(after({ type: 'threshold', name: 'score', value: sign * 0.1 }).review.rows, 0);
    });

  it('keeps the band of a file without labels exact, and empties it at a threshold beyond its end', async () => {
    const rows = payments().map(({ country, score }) => ({ country, score }));
    const { after, inEngine } = await opened({ threshold: 0.5, review: 0.2 }, rows, { noTruth: true });
    const volumesOf = ({ flagged, reviewed, passed, review }) => [flagged, reviewed, passed, review.threshold];
    for (const [threshold, review] of [
      [0.7, 0.2],
      [0.1, 0.1],
    ])
      assert.deepEqual(
        volumesOf(after({ type: 'threshold', name: 'score', value: threshold })),
        volumesOf(inEngine({ threshold, review })),
      );
  });

  it('counts a band below all segments, and leaves one that ends between them to the engine', async () => {
    const { inEngine, plot } = await opened({ ...BY_COUNTRY, review: 0.2 });
    const model = inEngine({});
    assert.deepEqual(numbersOf(withBandFrom(model, plot, pointFor(plot, 0.1))), numbersOf(inEngine({ review: 0.1 })));
    const between = (model.segments[0].threshold + model.segments[1].threshold) / 2;
    assert.equal(withBandFrom(model, plot, pointFor(plot, between)).review, undefined);
  });

  it("lists a report's rows by their segments' thresholds, until its slider sets one for all", async () => {
    const { host, after, inEngine } = await opened({ ...BY_COUNTRY, review: 0.2 });
    const listed = async (cell) => (await host.ask({ kind: 'rows', model: 0, cell, page: 0 })).total;
    const made = after({ type: 'ready' });
    const misses = { of: 'matrix', cell: 'fn', threshold: made.threshold };
    assert.deepEqual([await listed(misses), await listed({ of: 'band' })], [made.fn, made.review.rows]);

    const moved = after({ type: 'threshold', name: 'score', value: made.threshold });
    const shared = inEngine({ thresholdBy: '' });
    assert.notEqual(shared.fn, made.fn);
    assert.deepEqual(
      [numbersOf(moved), moved.segments, await listed(misses)],
      [numbersOf(shared), undefined, shared.fn],
    );
    await assert.rejects(listed({ of: 'band' }), /does not hold/);
  });

  it("keeps a segment's value as text in Markdown", async () => {
    const rows = payments().map((row) => ({ ...row, country: row.country.replace('DE', '[D|E](x)') }));
    const { inEngine } = await opened(BY_COUNTRY, rows);
    assert.match(policyMarkdown([inEngine({})])[1], /^\| \\\[D\\\|E\\\]\(x\) \| 0\.\d+ \| 0\.8/m);
  });
});
