import assert from 'node:assert/strict';
import { FileSession } from '../../src/engine/file-session';
import { reportData } from '../../src/engine/report';
import { PREVIOUS_SAVE } from '../../src/shared/compared-files';
import { NO_PREFERENCES } from '../../src/shared/state';
import { offlineHost } from '../../src/webview/report/offline-host';
import { csv, fileWith } from '../support/files';
import { evaluationOf, resultOf } from '../support/results';
import { runRows } from '../support/runs';

async function reportOf(rows, preferences = NO_PREFERENCES) {
  const textOf = (skill) =>
    csv(
      'id,label,score,site',
      runRows(skill, rows).map((row, index) => [...row, index % 2]),
    );
  const [path, before] = [fileWith(textOf(3)), fileWith(textOf(1))];
  const session = new FileSession(await evaluationOf(path));
  await session.compareWith([
    { key: PREVIOUS_SAVE, name: 'previous save', source: { kind: 'save', copies: [[path, before]] } },
  ]);
  const report = await reportData(session, { name: 'p.csv', preferences, rows: 0, caveat: 'Stale.' });
  let state;
  const host = offlineHost(report, (next) => (state = next));
  return { before, after: (message) => (host.send(message), state) };
}

describe('a report', () => {
  for (const rows of [400, 20_000]) {
    it(`moves the previous save with the slider, on ${rows} rows`, async () => {
      const { before, after } = await reportOf(rows);
      const { result, comparisons } = after({ type: 'threshold', name: 'score', value: 0.98765 });
      const { threshold } = result.models[0];
      assert.equal(
        comparisons.comparedFiles[0].model.main.value,
        (await resultOf(before, {}, { threshold })).models[0].f1,
      );
      // A threshold that the report does not hold is replaced, and the report says so.
      assert.equal(
        result.problems.some(({ message }) => message.includes('0.98765 became')),
        rows > 400,
      );
    });
  }

  it('keeps its slice and its mark', async () => {
    const { after } = await reportOf(400, { readOptions: {}, options: { narrow: { column: 'site', value: '1' } } });
    const { result, narrowed, caveat } = after({ type: 'ready' });
    assert.deepEqual([result.rows, narrowed.of, caveat], [200, 400, 'Stale.']);
  });
});
