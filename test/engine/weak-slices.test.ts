import assert from 'node:assert/strict';
import { compare, requestOf } from '../../src/engine/api';
import { FileSession } from '../../src/engine/file-session';
import { loadFile } from '../../src/engine/load';
import { findWeakSlices } from '../../src/engine/slices/weak/findings';
import { parseFilter } from '../../src/shared/filter';
import { fileWith, folderWith } from '../support/files';
import { seeded } from '../support/random';
import { evaluationOf, resultOf } from '../support/results';
import { examplesOf, predictionsText, TASK_RUNS } from '../support/task-runs';
import { PLANTED, ticketRows, ticketRowsCsv } from '../support/weak-slices';

const COLUMNS = ['country', 'channel', 'plan', 'age', 'amount', 'text'];
const rowsWeakIn = (isWeak, settings = {}) =>
  ticketRows({ errorRate: (row) => (isWeak(row) ? 0.6 : 0.08), ...settings });
const wheresOf = ({ slices }) => slices.map(({ where }) => where);

/** Also checks that each finding's filters keep exactly its rows. */
async function findingsIn(path, readOptions = {}) {
  const findings = await findWeakSlices({ file: await evaluationOf(path, readOptions), model: 0, options: {} });
  for (const { where, rows } of findings.slices)
    assert.equal((await resultOf(path, { ...readOptions, where: where.map(parseFilter) })).rows, rows);
  return findings;
}

describe('Weak slices', function () {
  this.timeout(60_000);

  it('finds a value, a pair and a word, by their excess errors, and nothing that those explain', async () => {
    const rows = rowsWeakIn((row) => row.plan === 'legacy' || PLANTED.pair(row) || PLANTED.word(row));
    const { slices } = await findingsIn(fileWith(ticketRowsCsv(rows)));
    assert.deepEqual(slices[0].where, ['plan=legacy']);
    assert.deepEqual(wheresOf({ slices: slices.slice(1) }).sort(), [['channel=app', 'plan=trial'], ['text~applepay']]);
    const word = slices.find(({ where }) => where[0] === 'text~applepay');
    const inside = rows.filter(PLANTED.word);
    const errors = inside.filter(({ isWrong }) => isWrong).length;
    assert.match(
      word.text,
      new RegExp(`^Text contains applepay: ${inside.length} rows, ${errors} wrong where \\d+ were expected$`),
    );
  });

  it('finds ranges of numbers, of dates and of lengths', async () => {
    const ofAge = await findingsIn(fileWith(ticketRowsCsv(rowsWeakIn(({ age }) => age >= 70))));
    assert.deepEqual(wheresOf(ofAge), [['age>=70']]);
    const ofLength = await findingsIn(fileWith(ticketRowsCsv(rowsWeakIn(({ text }) => text.length < 25))));
    assert.deepEqual(wheresOf(ofLength), [['length(text)<25']]);
    const day = ({ effect }) => Math.min(28, Math.max(1, Math.round(14 + 6 * effect)));
    const date = (row) => `2026-03-${String(day(row)).padStart(2, '0')}T10:00`;
    const ofDate = await findingsIn(
      fileWith(
        ticketRowsCsv(
          rowsWeakIn((row) => day(row) >= 20),
          { date },
        ),
      ),
    );
    assert.deepEqual(wheresOf(ofDate), [['date>=2026-03-20']]);
  });

  it('counts all rows of a file that is too long to search whole', async () => {
    const rows = rowsWeakIn(PLANTED.value, { count: 45_000 });
    const { slices } = await findingsIn(fileWith(ticketRowsCsv(rows)));
    const errors = rows.filter((row) => PLANTED.value(row) && row.isWrong).length;
    assert.deepEqual(
      slices.map((slice) => [slice.where, slice.errors]),
      [[['country=nz'], errors]],
    );
  });

  it('does not call a slice weak for having more of a hard class', async () => {
    const rows = ticketRows({ errorRate: ({ truth }) => (truth ? 0.6 : 0.02) });
    assert.deepEqual(await findingsIn(fileWith(ticketRowsCsv(rows))), {
      slices: [],
      columns: COLUMNS,
      unread: undefined,
    });
  });

  it('does not take a few hard groups for a weak slice', async () => {
    const rows = ticketRows({ groupSize: 40, errorRate: ({ effect }) => (effect > 1 ? 0.7 : 0.05) });
    const path = fileWith(ticketRowsCsv(rows, { patient_id: (row) => row.patient_id }));
    assert.notDeepEqual((await findingsIn(path, { group: '' })).slices, []);
    assert.deepEqual((await findingsIn(path, { group: 'patient_id' })).slices, []);
  });

  it('leaves out ids, and columns that follow from the truth or the predictions under any name', async () => {
    const random = seeded(3);
    const answer = ({ truth, isWrong }) => Number(truth !== Number(isWrong));
    const more = {
      id: (_, index) => `t${index}`,
      confidence: ({ isWrong }) => (isWrong ? 0.5 : 0.7) + 0.3 * random(),
      answer: () => Math.floor(100 * random()),
      review_tags: ({ isWrong }) => (isWrong && random() < 0.3 ? 'odd' : ''),
      a: ({ isWrong }) => (isWrong ? 'bad' : 'fine'),
      b: ({ truth }) => ['cat', 'dog'][truth],
      c: (row) => ['cat', 'dog'][answer(row)],
      d: ({ isWrong }) => (isWrong ? 0.7 + 3 * random() : 0.69 * random()),
      e: (row) => 0.4 * answer(row) + 0.6 * random(),
      f: (row) => (random() < 0.9 ? answer(row) : 1 - answer(row)),
    };
    const path = fileWith(ticketRowsCsv(ticketRows({ errorRate: () => 0.15 }), more));
    assert.deepEqual((await findingsIn(path, { truth: 'y_true', predicted: ['y_pred'] })).columns, COLUMNS);
  });

  it('counts a line with a count as that many rows', async () => {
    const lines = ['a,1,1,90', 'a,1,0,10', 'a,0,0,100', 'b,1,1,45', 'b,1,0,55', 'b,0,0,100', 'c,1,1,270', 'c,1,0,30'];
    const { slices } = await findingsIn(fileWith(['site,y_true,y_pred,n', ...lines].join('\n')), { count: 'n' });
    assert.deepEqual(
      slices.map(({ text }) => text),
      ['Site is b: 200 rows, 55 wrong where 19 were expected'],
    );
  });

  for (const [name, task] of Object.entries(TASK_RUNS))
    it(`finds where a ${name} model is weak, and where it got worse`, async () => {
      const siteOf = (row) => ['north', 'south', 'east', 'west', 'centre'][row % 5];
      const [good, bad] = [4, -1].map((skill) => examplesOf(task, { skill, size: 400 }));
      const run = (other) =>
        good.map((example, row) => ({ ...(row % 5 === 2 ? other[row] : example), columns: { site: siteOf(row) } }));
      const [before, after] = ['old', 'new'].map((stem) => `${stem}.${task.labels ? 'json' : 'jsonl'}`);
      const at = folderWith({
        [before]: predictionsText(task, run(good)),
        [after]: predictionsText(task, run(bad)),
        'labels.json': task.labels?.(run(good)) ?? '',
      });
      const labels = task.labels && at('labels.json');
      assert.deepEqual(wheresOf(await findingsIn(at(after), { labels })), [['site=east']]);
      const worseIn = async (...files) =>
        (await compare(files.map(at), requestOf('compare', [], { labels, findSlices: true }))).comparisons[0]
          .weakSlices;
      assert.deepEqual(wheresOf({ slices: await worseIn(before, after) }), [['site=east']]);
      assert.deepEqual(await worseIn(after, before), []);
    });

  it('names the columns that do not fit in memory', async () => {
    const path = fileWith(ticketRowsCsv(rowsWeakIn(PLANTED.value)));
    const { file } = await loadFile({ path, readOptions: {}, options: {}, memoryLimit: 500_000 });
    const findings = await findWeakSlices({ file, model: 0, options: {} });
    assert.deepEqual([wheresOf(findings), findings.unread], [[['country=nz']], ['text']]);
  });

  it('stops when it is cancelled', async () => {
    const session = new FileSession(await evaluationOf(fileWith(ticketRowsCsv(rowsWeakIn(PLANTED.value)))));
    const controller = new AbortController();
    const asked = session.ask({ kind: 'findings', model: 0 }, {}, { signal: controller.signal });
    controller.abort();
    await assert.rejects(asked, { name: 'AbortError' });
  });
});

describe('Filters on words and lengths', () => {
  const texts = ['Pay by ApplePay!', 'applepayment', 'ÄRGER mit der App', 'apple-pay', '我想支付', '😀😀'];
  const keptBy = async (filter) => {
    const path = fileWith(
      ['text,y_true,y_pred', ...texts.flatMap((text) => [`${text},1,1`, `${text},0,0`])].join('\n'),
    );
    return (await resultOf(path, { where: [parseFilter(filter)] })).rows / 2;
  };

  it('keeps the rows with a whole word or phrase, in any case', async () => {
    for (const words of ['applepay', 'ärger', 'app', 'apple pay', '支付'])
      assert.equal(await keptBy(`text~${words}`), 1, words);
    assert.equal(await keptBy('text~PAY'), 2);
  });

  it('counts characters', async () => {
    assert.equal(await keptBy('length(text)=2'), 1);
    assert.equal(await keptBy('length(text)>=12'), 3);
  });

  it('reads a tilde as an operator only where there is no other', () => {
    assert.deepEqual(parseFilter('path=~/x'), { column: 'path', test: 'is', value: '~/x' });
    assert.deepEqual(parseFilter('a~b=c'), { column: 'a~b', test: 'is', value: 'c' });
    assert.equal(parseFilter('text~!'), undefined);
  });
});
