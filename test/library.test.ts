import assert from 'node:assert/strict';
import * as library from '../src/library/index';
import { cutoffIn } from './support/cli';
import { folderWith } from './support/files';
import { run } from './support/runs';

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

  it('rejects with a problem code', async () => {
    await assert.rejects(library.evaluate(path('none.csv')), { code: 'unreadable' });
    await assert.rejects(library.evaluate(path('good.csv'), { treshold: 0.3 }), { code: 'bad-option' });
  });
});
