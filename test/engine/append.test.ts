import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { evaluate } from '../../src/engine/evaluate';
import { Session } from '../../src/engine/session';
import { ScanHistory } from '../../src/read/formats/pieces/history';
import { fileWith, jsonLines } from '../support/files';
import { HEADER, predictionRows, requestFor } from '../support/pieces';

const ROWS = 5000;
const START = HEADER + predictionRows(0, ROWS, (row) => (row % 50 ? 'plain' : '"two\nlines"'));

/** Reads a file again and again as a session does, checking each time against a fresh read in one pass. */
function follower(path, threads) {
  let scans, evaluation;
  const piecesOf = (all) => [...(all?.values() ?? [])].flatMap(({ pieces }) => pieces);
  const summaryOf = async (read) => {
    const sheet = read.dataset.joined.predictions;
    const rows = await sheet.fetch([0, 2500, sheet.rows - 2, sheet.rows - 1]);
    return { result: read.result({}), ranking: read.binaryOf(undefined).models[0].ranking, rows };
  };
  return async () => {
    const history = new ScanHistory(scans);
    const known = new Set(piecesOf(scans));
    ({ evaluation } = await evaluate(requestFor(path, threads, 4096), {}, { history, evaluation }));
    scans = history.scans;
    assert.deepEqual(await summaryOf(evaluation), await summaryOf((await evaluate(requestFor(path))).evaluation));
    const pieces = piecesOf(scans);
    const kept = pieces.filter((piece) => known.has(piece)).length;
    return { result: evaluation.result({}), kept, parsed: pieces.length - kept };
  };
}

for (const threads of [1, 2]) {
  describe(`a file that grows, on ${threads} thread(s)`, () => {
    async function following(text, name?) {
      const path = fileWith(text, name);
      const read = follower(path, threads);
      await read();
      return { path, read };
    }

    it('is parsed only at its end, time after time', async () => {
      const { path, read } = await following(START);
      for (let rows = ROWS; rows < ROWS + 300; rows += 100) {
        appendFileSync(path, predictionRows(rows, rows + 100));
        const { result, parsed } = await read();
        assert.equal(result.rows, rows + 100);
        assert.ok(parsed <= 3, `${parsed} pieces were parsed`);
      }
    });

    it('has a cut last line read again', async () => {
      const { path, read } = await following(`${START}5000,a,1,0.1`);
      for (const more of ['25\n5001,"a', '\nb",0', ',0.75\r', '\n5002,a,1,oops\n']) {
        appendFileSync(path, more);
        assert.ok((await read()).parsed <= 2);
      }
    });

    it('has rows read again that a quote closed later turns into one cell', async () => {
      const { path, read } = await following(`${START}1,"open,1,0.5\n${predictionRows(ROWS, ROWS + 500)}`);
      appendFileSync(path, 'closed",1,0.5\n');
      assert.equal((await read()).result.rows, ROWS + 1);
    });

    it('is told from a rewrite of the same, a larger or a smaller size', async () => {
      const { path, read } = await following(START);
      const flipped = (text, row) => text.replace(`\n${row},plain,1,`, `\n${row},plain,0,`);
      writeFileSync(path, flipped(START, 7));
      assert.equal((await read()).kept, 0);
      writeFileSync(path, flipped(flipped(START, 7), 2807) + predictionRows(ROWS, ROWS + 10));
      assert.ok((await read()).parsed > 10);
      writeFileSync(path, flipped(START, 7).slice(0, 120_000));
      await read();
    });

    it('keeps no label that was only in the line that was cut', async () => {
      const records = Array.from({ length: ROWS }, (_, row) => ({
        label: row % 3 ? 'ham' : 'spam',
        score: (row % 97) / 97,
      }));
      const { path, read } = await following(`${jsonLines(records)}{"label":"sp`, 'predictions.jsonl');
      appendFileSync(path, 'am","score":0.25}\n');
      const { result, parsed } = await read();
      assert.deepEqual([result.rows, result.skippedRows, parsed <= 2], [ROWS + 1, 0, true]);
    });
  });
}

describe('a session on a file that grows', () => {
  it('keeps its last evaluation whole when reading the new rows is cancelled', async () => {
    const path = fileWith(START);
    const request = { ...requestFor(path, 2, 4096), revision: '', plots: true };
    const session = new Session();
    const first = await session.open(request, {});
    appendFileSync(path, predictionRows(ROWS, ROWS + 100));
    const controller = new AbortController();
    const progress = (share) => share > 0.79 && controller.abort();
    await assert.rejects(session.open(request, { signal: controller.signal, progress }));
    assert.deepEqual((await session.view({ decision: {}, held: undefined })).result, first.view.result);
    const fresh = await new Session().open({ ...request, splitting: undefined }, {});
    assert.deepEqual((await session.open(request, {})).view.plots, fresh.view.plots);
  });
});
