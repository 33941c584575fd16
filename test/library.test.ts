import assert from 'node:assert/strict';
import * as library from '../src/library/index';
import { cutoffIn } from './support/cli';
import { folderWith } from './support/files';
import { run } from './support/runs';
import { FIRST_TICKET_EXCLUDED, ticketsCsv, worseOnWeb } from './support/tickets';

describe('the library', () => {
  const path = folderWith({ 'good.csv': run(3), 'bad.csv': run(0.5) });

  it('gives what the command line prints', async () => {
    const printed = JSON.parse(
      cutoffIn(path(), 'evaluate', 'good.csv', '--goal', 'recall=0.9', '--where', 'score>0.1', '--json').stdout,
    );
    const { models } = await library.evaluate(path('good.csv'), { goal: 'recall=0.9', where: { score: { '>': 0.1 } } });
    assert.deepEqual(JSON.parse(JSON.stringify(models)), printed.models);
  });

  it('compares, checks and lists errors', async () => {
    assert.equal((await library.compare([path('good.csv'), path('bad.csv')])).comparisons[0].verdict, 'worse');
    assert.equal((await library.check(path('bad.csv'), { min: { f1: 0.8 } })).passed, false);
    assert.equal((await library.errors(path('bad.csv'), { limit: 3 })).rows.length, 3);
  });

  it('finds a weak slice, and where a model got worse', async () => {
    const at = folderWith({ 'old.csv': ticketsCsv(), 'new.csv': ticketsCsv(worseOnWeb()) });
    const [found] = (await library.evaluate(at('old.csv'), { findSlices: true })).models[0].weakSlices;
    assert.deepEqual([found.where, found.rows], [['lang=de', 'channel=chat'], 200]);
    const { comparisons } = await library.compare([at('old.csv'), at('new.csv')], { findSlices: true });
    assert.deepEqual(comparisons[0].weakSlices[0].where, ['lang=de', 'channel=web']);
  });

  it('lists suspect labels, and applies corrections', async () => {
    const at = folderWith({ 't.csv': ticketsCsv(), 'fixes.jsonl': FIRST_TICKET_EXCLUDED });
    const [{ truth, suggested }] = (await library.errors(at('t.csv'), { cell: 'suspect' })).rows;
    assert.deepEqual([truth, suggested].sort(), ['0', '1']);
    const { rows, corrections } = await library.evaluate(at('t.csv'), { corrections: at('fixes.jsonl') });
    assert.deepEqual([rows, corrections.excluded], [2999, 1]);
  });

  it('rejects with a problem code', async () => {
    await assert.rejects(library.evaluate(path('none.csv')), { code: 'unreadable' });
    await assert.rejects(library.evaluate(path('good.csv'), { treshold: 0.3 }), { code: 'bad-option' });
  });
});
