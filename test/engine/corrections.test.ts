import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, correctedLabels, evaluate } from '../../src/engine/api';
import { csv, EXAMPLES, folderWith, jsonLines } from '../support/files';
import { checked } from '../support/gate';
import { commit } from '../support/git';
import { reviewOf } from '../support/review';

const range = (count) => [...Array(count).keys()];
const fixes = (...lines) => jsonLines([{ cutoffCorrections: 1, key: 'id' }, ...lines]);
const resultOf = async (path, readOptions = {}, options = {}) =>
  (await evaluate(path, { readOptions, options })).result;
const withoutUncorrected = ({ models }) => models.map((model) => ({ ...model, uncorrected: undefined }));

const CLASSES = ['billing', 'login', 'shipping'];
const flagOf = (row) => Number(row % 3 === 0);
const scoreOf = (row) => (((row * 37) % 50) / 100 + 0.45 * flagOf(row)).toFixed(2);

/** Each kind of file as a function of its truths. Row 3 is relabelled, and row 4 is excluded. */
const KINDS = {
  'scores and two classes': {
    truthOf: (row) => String(flagOf(row)),
    label: '0',
    files: (rows) => ({
      'p.csv': csv(
        'id,y_true,y_score',
        rows.map(([row, truth]) => [`r${row}`, truth, scoreOf(row)]),
      ),
    }),
  },
  'a labels file in another order': {
    truthOf: (row) => (flagOf(row) ? 'True' : 'False'),
    label: 'False',
    readOptions: (at) => ({ labels: at('labels.csv') }),
    files: (rows) => ({
      'p.csv': csv(
        'id,y_score',
        rows.map(([row]) => [`r${row}`, scoreOf(row)]),
      ),
      'labels.csv': csv('id,label', rows.map(([row, truth]) => [`r${row}`, truth]).reverse()),
    }),
  },
  'stacked models with weights': {
    truthOf: (row) => CLASSES[row % 3],
    label: 'shipping',
    files: (rows) => ({
      'p.csv': csv(
        'model,id,sample_weight,y_true,y_pred',
        [4, 5].flatMap((step) =>
          rows.map(([row, truth]) => [
            `m${step}`,
            `r${row}`,
            1 + (row % 2),
            truth,
            CLASSES[(row + Number(row % step === 0)) % 3],
          ]),
        ),
      ),
    }),
  },
  'lists of labels': {
    truthOf: (row) => CLASSES.filter((_, index) => (row + 1) & (1 << index)),
    label: ['billing', 'login'],
    files: (rows) => ({
      'p.jsonl': jsonLines(rows.map(([row, labels]) => ({ id: `r${row}`, labels, predicted: CLASSES.slice(row % 3) }))),
    }),
  },
  'a column for each label': {
    truthOf: (row) => CLASSES.filter((_, index) => (row + 1) & (1 << index)),
    label: ['login'],
    files: (rows) => ({
      'p.csv': csv(
        ['id', ...CLASSES.map((name) => `true_${name}`), ...CLASSES.map((name) => `score_${name}`)].join(),
        rows.map(([row, labels]) => [
          `r${row}`,
          ...CLASSES.map((name) => Number(labels.includes(name))),
          ...[0, 1, 2].map((shift) => scoreOf(row + shift)),
        ]),
      ),
    }),
  },
  verdicts: {
    truthOf: (row) => (flagOf(row) ? 'fail' : 'pass'),
    label: 'pass',
    files: (rows) => ({
      'p.csv': csv(
        'id,passed',
        rows.map(([row, verdict]) => [`r${row}`, verdict === 'pass']),
      ),
    }),
  },
};

const binaryRun = (rows, scores = scoreOf, truths = flagOf) =>
  csv(
    'id,y_true,y_score',
    rows.map((row) => [`r${row}`, truths(row), scores(row)]),
  );

describe('corrections', () => {
  for (const [name, { truthOf, label, files, readOptions = () => ({}) }] of Object.entries(KINDS))
    it(`give what the edited file would, and keep the uncorrected figures, for ${name}`, async () => {
      const rows = range(40).map((row) => [row, truthOf(row)]);
      const edited = rows.filter(([row]) => row !== 4).map(([row, truth]) => [row, row === 3 ? label : truth]);
      const [at, clean] = [rows, edited].map((own) => folderWith(files(own)));
      const [file] = Object.keys(files(rows));
      const before = await reviewOf(at(file), at(), readOptions(at));
      await before.decide({ key: 'r3', label }, { key: 'r4', exclude: true });
      const [result, expected] = await Promise.all(
        [at, clean].map((folder) => resultOf(folder(file), readOptions(folder))),
      );
      assert.deepEqual(withoutUncorrected(result), withoutUncorrected(expected));
      assert.deepEqual(result.corrections, { relabelled: 1, excluded: 1, stale: 0, tags: [] });
      assert.equal(result.models[0].uncorrected.accuracy, before.result.models[0].accuracy);
      assert.notEqual(result.models[0].accuracy, before.result.models[0].accuracy);
      assert.equal(readFileSync(at(file), 'utf8'), files(rows)[file]);
    });

  it('label a row of a partly labelled file', async () => {
    const at = folderWith({
      'p.csv': binaryRun(range(40), scoreOf, (row) => (row === 5 ? '' : flagOf(row))),
      'f.jsonl': fixes({ id: 'r5', was: '', label: 1 }),
    });
    const { rows, unlabelledRows, models } = await resultOf(at('p.csv'), { corrections: at('f.jsonl') });
    assert.deepEqual([rows, unlabelledRows, models[0].tp + models[0].fn], [40, undefined, 15]);
  });

  it('apply where another run spells the classes in its own way, and not where the label has changed since', async () => {
    const at = folderWith({
      'p.csv': csv(
        'id,y_true,y_pred',
        range(30).map((row) => [`r${row}`, CLASSES[row % 3].toUpperCase(), 'LOGIN']),
      ),
      'f.jsonl': fixes(
        { id: 'r0', was: 'billing', label: 'login' },
        { id: 'r1', was: 'billing', label: 'login' },
        { id: 'r2', was: 'billing', label: 'login', tags: ['old'] },
        { id: 'r5', was: 'billing', exclude: true },
      ),
    });
    const { corrections, problems, models } = await resultOf(at('p.csv'), { corrections: at('f.jsonl') });
    assert.deepEqual(corrections, { relabelled: 1, excluded: 0, stale: 2, tags: [] });
    assert.equal(models[0].accuracy, 11 / 30);
    assert.equal(problems.find(({ code }) => code === 'stale-corrections').line, 4);
  });

  it('refuse a third class in a file with two', async () => {
    const at = folderWith({ 'p.csv': binaryRun(range(40)), 'f.jsonl': fixes({ id: 'r1', was: 0, label: 'other' }) });
    await assert.rejects(resultOf(at('p.csv'), { corrections: at('f.jsonl') }), /line 2: "other" is not "0" or "1"/);
  });

  it('follow the test set into a run that cutoff.json does not name, and into no other test set', async () => {
    const at = folderWith({
      'p.csv': binaryRun(range(40)),
      'runs/next.csv': binaryRun(range(40).reverse(), (row) => scoreOf(row + 3)),
      'other.csv': binaryRun(range(40), scoreOf, (row) => (row < 30 ? flagOf(row) : 1)),
    });
    await (await reviewOf(at('p.csv'), at())).decide({ key: 'r3', label: '0' });
    assert.equal((await resultOf(at('runs/next.csv'))).corrections.relabelled, 1);
    assert.equal((await resultOf(at('runs/next.csv'), { corrections: '' })).corrections, undefined);
    assert.equal((await resultOf(at('other.csv'))).corrections, undefined);
  });

  it('apply to all runs of a comparison if one of them names them', async () => {
    const at = folderWith({
      'a.csv': binaryRun(range(40)),
      'b.csv': binaryRun(range(40), (row) => scoreOf(row + 3)),
      'f.jsonl': fixes({ id: 'r3', was: 1, label: 0 }, { id: 'r4', exclude: true }),
      'cutoff.json': '{ "files": { "a.csv": { "corrections": "f.jsonl" }, "b.csv": { "threshold": 0.4 } } }',
    });
    const { comparisons } = await compare([at('a.csv'), at('b.csv')], { readOptions: {}, options: {} });
    const { sharedRows, unmatchedRows, relabelledRows } = comparisons[0];
    assert.deepEqual([sharedRows, unmatchedRows, relabelledRows], [39, 0, 0]);
  });

  it('are not laid over a validation file that happens to have the same ids', async () => {
    const at = folderWith({
      'p.csv': binaryRun(range(40)),
      'val.csv': binaryRun(range(30)),
      'f.jsonl': fixes(...range(10).map((row) => ({ id: `r${3 * row}`, label: 0 }))),
    });
    const tuned = (readOptions) => resultOf(at('p.csv'), { tuneOn: at('val.csv'), ...readOptions }, { goal: 'f1' });
    assert.equal(
      (await tuned({ corrections: at('f.jsonl') })).models[0].threshold,
      (await tuned({})).models[0].threshold,
    );
  });

  it('change only the verdict of the answer that was reviewed, and exclude the example from every run', async () => {
    const run = (answerOf) =>
      jsonLines(
        range(20).map((row) => ({ id: row + 100, question: `Q ${row}?`, response: answerOf(row), passed: row > 5 })),
      );
    const at = folderWith({
      'a.jsonl': run((row) => `A ${row}`),
      'b.jsonl': run((row) => `${row === 1 ? 'A' : 'B'} ${row}`),
    });
    await (
      await reviewOf(at('a.jsonl'), at())
    ).decide({ key: '101', label: 'pass' }, { key: '102', label: 'pass' }, { key: '103', exclude: true });
    const [a, b] = await Promise.all(['a.jsonl', 'b.jsonl'].map((name) => resultOf(at(name))));
    assert.deepEqual([a.models[0].accuracy, b.models[0].accuracy, b.corrections.stale], [16 / 19, 15 / 19, 0]);
  });

  it("change one model's verdict where a file has several", async () => {
    const at = folderWith({
      'p.csv': csv(
        'id,llama_correct,gpt_correct',
        range(20).map((row) => [`r${row}`, row > 4, row > 9]),
      ),
    });
    await (await reviewOf(at('p.csv'), at(), {}, 1)).decide({ key: 'r0', label: 'pass' });
    assert.deepEqual(
      (await resultOf(at('p.csv'))).models.map(({ passed }) => passed),
      [15, 11],
    );
  });

  describe('name their rows', () => {
    const keyOf = async (header, cellsOf) => {
      const at = folderWith({
        'p.csv': csv(
          `${header},y_true,y_score`,
          range(40).map((row) => [...cellsOf(row), flagOf(row), scoreOf(row)]),
        ),
      });
      return (await reviewOf(at('p.csv'), at())).page.reviewing;
    };

    it('by an id, or else by texts that differ and that no run changes', async () => {
      assert.equal((await keyOf('text,example_id', (row) => [`word ${row}`, row])).key, 'example_id');
      assert.equal(
        (
          await keyOf('user_id,explanation,time,text', (row) => [
            row >> 1,
            `so ${row}`,
            `2026-01-01 10:${row + 10}`,
            `word ${row}`,
          ])
        ).key,
        'text',
      );
    });

    it('never by a position', async () => {
      assert.match((await keyOf(',lang', (row) => [row, 'en'])).whyNot, /write a column with an id/);
    });
  });

  describe('exclude and tag', () => {
    const sentence = (row) => `Ann${row} B-PER ${row % 2 ? 'B-PER' : 'O'}\nleft O O\n\n`;
    const rankings = jsonLines(
      range(12).map((row) => ({ query_id: `q${row}`, retrieved: ['a', 'b', 'c'], relevant: [row % 2 ? 'a' : 'z'] })),
    );
    const trecRun = range(12).flatMap((row) =>
      ['a', 'b'].map((id, rank) => `${row + 1} Q0 ${id} ${rank + 1} ${9 - rank} run\n`),
    );
    const tasks = {
      sentences: { 'p.conll': range(12).map(sentence).join('') },
      queries: { 'p.jsonl': rankings },
      'the queries of a run': {
        'run.txt': trecRun.join(''),
        'qrels.txt': range(12)
          .map((row) => `${row + 1} 0 ${row % 2 ? 'a' : 'z'} 1\n`)
          .join(''),
      },
      images: {},
    };
    for (const [name, files] of Object.entries(tasks))
      it(name, async () => {
        const at = folderWith(files);
        if (name === 'images') cpSync(join(EXAMPLES, 'shapes'), at(), { recursive: true });
        const [file, labels] = name === 'images' ? ['predictions.json', 'annotations.json'] : Object.keys(files);
        const readOptions = { labels: labels && at(labels) };
        const { page, decide, result: before } = await reviewOf(at(file), at(), readOptions);
        assert.equal(page.reviewing.labels, undefined);
        const [first, second] = page.rows.map(({ review }) => review.key);
        await decide({ key: first, exclude: true }, { key: second, addTags: ['hard'] });
        const after = await reviewOf(at(file), at(), readOptions);
        assert.deepEqual([after.result.rows, after.page.total], [before.rows - 1, page.total - 1]);
        assert.deepEqual(after.page.rows[0].review, { key: second, tags: ['hard'], note: undefined });
        const { slices } = (await resultOf(at(file), readOptions, { slice: ['review_tags'] })).models[0];
        assert.deepEqual(
          slices.map(({ value, rows }) => [value, rows]),
          [['hard', 1]],
        );
      });
  });

  it('make tags a column to filter by', async () => {
    const at = folderWith({
      'p.csv': binaryRun(range(40)),
      'f.jsonl': fixes(...range(6).map((row) => ({ id: `r${row}`, tags: ['odd'], exclude: row === 0 }))),
    });
    const rowsWhere = async (test) =>
      (
        await resultOf(at('p.csv'), {
          corrections: at('f.jsonl'),
          where: [{ column: 'review_tags', test, value: 'odd' }],
        })
      ).rows;
    assert.deepEqual([await rowsWhere('is'), await rowsWhere('is-not')], [5, 34]);
  });

  it('are saved for training with every row but the excluded, and without the predictions', async () => {
    const at = folderWith({
      'p.csv': csv(
        'id,split,text,y_true,y_pred',
        range(6).map((row) => [
          `r${row}`,
          row < 2 ? 'train' : 'test',
          row === 5 ? '=1+1' : `t${row}`,
          CLASSES[row % 2],
          'login',
        ]),
      ),
      'f.jsonl': fixes({ id: 'r0', label: 'login' }, { id: 'r2', exclude: true }, { id: 'r3', tags: ['odd'] }),
    });
    const save = (name) =>
      correctedLabels(at('p.csv'), { readOptions: { corrections: at('f.jsonl') }, options: {} }, at(name));
    for (const name of ['out.csv', 'out.csv', 'out.jsonl', 'out.jsonl']) await save(name);
    assert.equal(
      readFileSync(at('out.csv'), 'utf8'),
      `id,split,text,y_true,review_tags\nr0,train,t0,login,[]\nr1,train,t1,login,[]\nr3,test,t3,login,"[""odd""]"\nr4,test,t4,billing,[]\nr5,test,'=1+1,login,[]\n`,
    );
    const last = JSON.parse(readFileSync(at('out.jsonl'), 'utf8').trim().split('\n').at(-1));
    assert.deepEqual(last, { id: 'r5', split: 'test', text: '=1+1', y_true: 'login', review_tags: [] });
    for (const input of ['p.csv', 'f.jsonl']) await assert.rejects(save(input), /never overwritten/);
  });

  describe('against a git base', () => {
    const config = '{ "files": { "p.csv": { "corrections": "f.jsonl" } } }';
    const committed = () => {
      const at = folderWith({
        'p.csv': binaryRun(range(40)),
        'f.jsonl': fixes({ id: 'r3', was: 1, label: 0 }),
        'cutoff.json': config,
      });
      commit(at(), '.');
      return at;
    };

    it('pass if no label has changed, whatever was tagged or kept', async () => {
      const at = committed();
      writeFileSync(at('f.jsonl'), fixes({ id: 'r3', was: 1, label: 0, tags: ['x'] }, { id: 'r6', was: 1, label: 1 }));
      const { passed, said } = await checked(at, 'p.csv --base-ref HEAD');
      assert.deepEqual([passed, /have changed 0 labels since/.test(said)], [true, true]);
    });

    it('fail with the number of changes, unless those are allowed', async () => {
      const at = committed();
      writeFileSync(at('f.jsonl'), fixes({ id: 'r6', was: 1, label: 0 }, { id: 'r7', exclude: true }));
      const { passed, said } = await checked(at, 'p.csv --base-ref HEAD');
      assert.equal(passed, false);
      assert.match(said, /changed 2 labels and 1 exclusion since .*--allow-corrections/);
      assert.equal((await checked(at, 'p.csv --base-ref HEAD --allow-corrections')).passed, true);
    });

    it('fail if they are new, or have been taken away', async () => {
      const at = committed();
      writeFileSync(at('cutoff.json'), '{}');
      assert.match((await checked(at, 'p.csv --base-ref HEAD')).said, /changed 1 label since/);
      commit(at(), '.');
      writeFileSync(at('new.jsonl'), fixes({ id: 'r6', label: 0 }));
      assert.match((await checked(at, 'p.csv --base-ref HEAD --corrections new.jsonl')).said, /changed 1 label since/);
    });
  });
});
