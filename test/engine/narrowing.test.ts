import assert from 'node:assert/strict';
import { join } from 'node:path';
import { FileSession } from '../../src/engine/file-session';
import { parseFilter } from '../../src/shared/filter';
import { parseGoal } from '../../src/shared/goal';
import { narrowOption, scopeText } from '../../src/shared/scope';
import { goalInSlice } from '../../src/shared/slice-goal';
import { fromStored, toStored } from '../../src/shared/stored-preferences';
import { EXAMPLES, fileWith } from '../support/files';
import { evaluationOf } from '../support/results';
import { examplesOf, predictionsText, TASK_RUNS } from '../support/task-runs';
import { precisionAndRecall, tickets, ticketsCsv } from '../support/tickets';

const GERMAN = { column: 'lang', value: 'de' };
const CHAT = { column: 'channel', value: 'chat' };
const REFUND = parseFilter('text~refund');
const withTexts = () =>
  tickets().map((row, index) => ({ ...row, text: ['A Refund please', 'Not refunded'][Number(index % 7 > 1)] }));
const sessionOf = async (path, readOptions = {}) => new FileSession(await evaluationOf(path, readOptions));
const ticketSession = (readOptions = {}) => sessionOf(fileWith(ticketsCsv()), readOptions);
const germanChats = () => tickets().filter(({ lang, channel }) => lang === 'de' && channel === 'chat');

/** Clicks each slice of a column, and checks that the panel then has the numbers of the slice's row. */
async function assertClicksMatch(session, column, options) {
  const { slices, within } = await session.slices(column, 0, options);
  assert.ok(slices.length > 1);
  for (const slice of slices) {
    const { result } = await session.view({ ...options, narrow: narrowOption([...within, slice]) }, true);
    const numbers = ({ f1, accuracy, ndcgAtK }) => (f1 === undefined ? (accuracy ?? ndcgAtK) : f1);
    assert.deepEqual([result.rows, numbers(result.models[0])], [slice.rows, numbers(slice)], slice.value);
  }
  return slices;
}

describe('a narrowed panel', () => {
  it('slices only its own rows, and judges the slices against those', async () => {
    const { slices, within } = await (await ticketSession()).slices('channel', 0, { narrow: GERMAN });
    const [{ value, rows, finding, precision, recall }] = slices;
    assert.deepEqual(
      [value, rows, finding, precision, recall],
      ['chat', 200, 'worse', ...precisionAndRecall(germanChats())],
    );
    assert.deepEqual(narrowOption(within), GERMAN);
  });

  it('lists the other values of a column that it is narrowed by', async () => {
    const { slices } = await (await ticketSession()).slices('lang', 0, { narrow: narrowOption([GERMAN, CHAT]) });
    assert.deepEqual(
      slices.map(({ value, rows }) => [value, rows]),
      [
        ['de', 200],
        ['en', 800],
      ],
    );
  });

  it('shows the numbers of the range or period that was clicked, at the threshold of a goal', async () => {
    const session = await ticketSession();
    for (const column of ['length', 'date', 'lang'])
      await assertClicksMatch(session, column, { goal: 'precision=0.9', narrow: narrowOption([GERMAN, CHAT]) });
  });

  for (const [name, task] of Object.entries(TASK_RUNS))
    it(`shows the numbers of the slice that was clicked, in a ${name} file`, async () => {
      const examples = examplesOf(task, { skill: 2, size: 60 }).map((example, row) => ({
        ...example,
        columns: { lang: ['de', 'en'][row % 2], channel: ['chat', 'mail', 'web'][row % 3] },
      }));
      const path = fileWith(predictionsText(task, examples), `predictions.${task.labels ? 'json' : 'jsonl'}`);
      const session = await sessionOf(path, { labels: task.labels && fileWith(task.labels(examples), 'labels.json') });
      const slices = await assertClicksMatch(session, 'channel', { narrow: GERMAN });
      assert.deepEqual(
        slices.map(({ rows }) => rows),
        [10, 10, 10],
      );
    });

  for (const [name, task] of Object.entries(TASK_RUNS))
    it(`shows the rows of the finding that was clicked, which stays listed, in a ${name} file`, async () => {
      const [good, bad] = [5, -1].map((skill) => examplesOf(task, { skill, size: 300 }));
      const examples = good.map((example, row) => ({
        ...(row % 5 === 0 ? bad[row] : example),
        columns: { lang: row % 5 === 0 ? 'de' : 'en' },
      }));
      const path = fileWith(predictionsText(task, examples), `predictions.${task.labels ? 'json' : 'jsonl'}`);
      const session = await sessionOf(path, { labels: task.labels && fileWith(task.labels(examples), 'labels.json') });
      const query = { kind: 'findings', model: 0 };
      const findings = await session.ask(query, {});
      const narrow = narrowOption(findings.slices[0].filters);
      const { result } = await session.view({ narrow }, true);
      assert.deepEqual([findings.slices[0].rows, result.rows], [60, 60]);
      assert.deepEqual(result.models, (await session.view({ narrow: GERMAN }, true)).result.models);
      assert.deepEqual(await session.ask(query, { narrow }), findings);
    });

  it('combines a class of boxes with their size', async () => {
    const [path, labels] = ['predictions.json', 'annotations.json'].map((name) => join(EXAMPLES, 'shapes', name));
    const session = await sessionOf(path, { labels });
    for (const [first, second] of [
      ['class', 'box_size'],
      ['box_size', 'class'],
    ]) {
      const [outer] = (await session.slices(first, 0, {})).slices;
      const inner = await assertClicksMatch(session, second, { narrow: narrowOption([outer]) });
      assert.equal(
        inner.reduce((sum, { tp, fn }) => sum + tp + fn, 0),
        outer.tp + outer.fn,
      );
    }
  });

  it('ignores a slice that the file no longer has, and keeps the others', async () => {
    const narrow = narrowOption([{ column: 'gone', value: '1' }, GERMAN, { column: 'channel', value: 'fax' }]);
    const { result, narrowed } = await (await ticketSession()).view({ narrow }, true);
    assert.deepEqual([result.rows, narrowOption(narrowed.slices)], [600, GERMAN]);
  });

  for (const texts of [
    ['text~refund'],
    ['lang=de', 'length>=100', 'length<300'],
    ['channel=chat', 'channel=web', 'date>=2026-03-01'],
    ['length(text)>13', 'lang!=de'],
  ])
    it(`has the rows that --where gives for ${texts.join(' and ')}`, async () => {
      const [path, where] = [fileWith(ticketsCsv(withTexts())), texts.map(parseFilter)];
      const { result, narrowed } = await (await sessionOf(path)).view({ narrow: narrowOption(where) }, true);
      const filtered = (await evaluationOf(path, { where })).result({});
      const counts = ({ rows, models: [{ tp, fp, fn, tn }] }) => [rows, tp, fp, fn, tn];
      assert.ok(result.rows < 3000);
      assert.deepEqual(counts(result), counts(filtered));
      assert.equal(scopeText({ name: 't', result, narrowed }), scopeText({ name: 't', result: filtered }));
    });

  it("combines a filter with slices, at the whole file's threshold", async () => {
    const session = await sessionOf(fileWith(ticketsCsv(withTexts())));
    const options = { goal: 'precision=0.9', narrow: narrowOption([REFUND, GERMAN]) };
    await assertClicksMatch(session, 'channel', options);
    const { result, narrowed } = await session.view(options, true);
    const [{ threshold }] = session.file.result(options).models;
    const rows = withTexts().filter(({ text, lang }) => text === 'A Refund please' && lang === 'de');
    assert.deepEqual([result.models[0].precision, result.models[0].recall], precisionAndRecall(rows, threshold));
    assert.equal(
      scopeText({ name: 't.csv', result, narrowed }),
      `t.csv: ${rows.length} rows where text contains refund, lang = de`,
    );
  });

  it('weighs the unlabelled rows that pass a filter, as it does those of a slice', async () => {
    const rows = tickets().map((row, index) => (row.score < 0.5 && index % 4 > 0 ? { ...row, label: '' } : row));
    const session = await sessionOf(fileWith(ticketsCsv(rows)));
    const { result } = await session.view({ narrow: { ...GERMAN, test: 'is' } }, true);
    assert.equal(result.unlabelledRows, rows.filter(({ lang, label }) => lang === 'de' && label === '').length);
    assert.deepEqual(result.models, (await session.view({ narrow: GERMAN }, true)).result.models);
  });

  it('ignores a filter that keeps no row', async () => {
    const gone = ['gone=1', 'channel=fax', 'channel~fax', 'length>9000'].map(parseFilter);
    const { result, narrowed } = await (await ticketSession()).view({ narrow: narrowOption([...gone, GERMAN]) }, true);
    assert.deepEqual([result.rows, narrowOption(narrowed.slices)], [600, GERMAN]);
  });

  it('is remembered, with one slice as before', () => {
    for (const narrow of [GERMAN, narrowOption([GERMAN, CHAT]), narrowOption([REFUND, CHAT])])
      assert.deepEqual(fromStored(toStored({ readOptions: {}, options: { narrow } })).options, { narrow });
  });

  it('says where a goal was met, and what the slice gets', async () => {
    const options = { goal: 'precision=0.9', narrow: narrowOption([GERMAN, CHAT]) };
    const { result, narrowed } = await (await ticketSession()).view(options, true);
    const [{ threshold, goal }] = result.models;
    const [precision] = precisionAndRecall(germanChats(), threshold);
    assert.ok(precisionAndRecall(tickets(), threshold)[0] >= 0.9);
    assert.equal(
      goalInSlice(parseGoal(goal.text), result, 0, narrowed, goal),
      `The goal was met on all 3,000 rows. At that threshold, this slice gets a precision of ${precision.toFixed(3)}, which misses the target.`,
    );
  });

  it('names its filters, slices, groups and weights', async () => {
    const where = ['chat', 'web'].map((value) => ({ column: 'channel', test: 'is', value }));
    const session = await ticketSession({ where, weight: 'length', group: 'channel' });
    const week = { column: 'date', value: '2026-01-05' };
    const { result, narrowed } = await session.view({ narrow: narrowOption([GERMAN, week]) }, true);
    const rows = tickets().filter(
      ({ lang, channel, date }) => lang === 'de' && channel !== 'mail' && date < '2026-01-12',
    );
    assert.equal(
      scopeText({ name: 't.csv', result, narrowed }),
      `t.csv: ${rows.length} rows in 2 groups where channel = chat or web, lang = de, date = the week of 2026-01-05; weighted by length`,
    );
  });
});
