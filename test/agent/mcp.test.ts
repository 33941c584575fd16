import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cutoffIn } from '../support/cli';
import { eventually } from '../support/eventually';
import { csv, folderWith, ROOT } from '../support/files';
import { csvOf, payments } from '../support/policy-rows';
import { assertNear, resultOf } from '../support/results';
import { run, runRows } from '../support/runs';
import { FIRST_TICKET_EXCLUDED, precisionAndRecall, tickets, ticketsCsv, worseOnWeb } from '../support/tickets';

/** The tests of the wheel name its command here. */
const [COMMAND, ...START] = process.env.CUTOFF_COMMAND
  ? [process.env.CUTOFF_COMMAND]
  : [process.execPath, join(ROOT, 'dist', 'cli.js')];

describe('the MCP server', () => {
  const clients = [];
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

  async function connect(folder, temporary = folderWith({})()) {
    const client = new Client({ name: 'test', version: '1' });
    clients.push(client);
    await client.connect(
      new StdioClientTransport({ command: COMMAND, args: [...START, 'mcp', folder], env: { TMPDIR: temporary } }),
    );
    const call = async (tool, input) => {
      const { content, isError } = await client.callTool({ name: `cutoff_${tool}`, arguments: input });
      const [{ text }] = content;
      return { ...JSON.parse(text.slice(text.indexOf('\n'))), isError, text };
    };
    return { client, call };
  }

  it('takes a review band and thresholds by segment', async () => {
    const at = folderWith({ 'val.csv': csvOf(payments()) });
    const { call } = await connect(at());
    const policy = { goal: 'f1', thresholdBy: 'country' };
    const [expected] = (await resultOf(at('val.csv'), {}, { ...policy, review: 0.3 })).models;
    const [{ review, segments }] = (await call('evaluate', { file: 'val.csv', ...policy, review: '0.3' })).models;
    assert.deepEqual([review.rows, segments.length], [expected.review.rows, 3]);
    const listed = await call('errors', { file: 'val.csv', ...policy, review: '0.3', cell: 'band' });
    assert.equal(listed.total, expected.review.rows);
  });

  it('lists the three tools, and calls each', async () => {
    const [at, temporary] = [folderWith({ 'val.csv': run(1) }), folderWith({})()];
    const { client, call } = await connect(at(), temporary);
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map(({ name }) => name).sort(), ['cutoff_compare', 'cutoff_errors', 'cutoff_evaluate']);
    for (const { inputSchema } of tools)
      for (const key of ['file', 'threshold', 'goal', 'where']) assert.ok(key in inputSchema.properties);

    const [expected] = (await resultOf(at('val.csv'))).models;
    assertNear((await call('evaluate', { file: 'val.csv' })).models[0].F1.value, expected.f1, 1e-4);
    const listed = await call('errors', { file: 'val.csv', cell: 'fp', limit: 3 });
    assert.deepEqual([listed.total, listed.rows.length], [expected.fp, 3]);
    writeFileSync(at('val.csv'), run(3));
    assert.equal((await call('compare', { file: 'val.csv' })).verdict, 'better');

    assert.equal(readdirSync(temporary).filter((name) => name.startsWith('cutoff-')).length, 1);
    await client.close();
    await eventually(() => assert.ok(!readdirSync(temporary).some((name) => name.startsWith('cutoff-'))));
  });

  it('takes a threshold, a goal, a filter and a slice, and keeps the pinned filter', async () => {
    const config = JSON.stringify({ files: { 't.csv': { where: { lang: 'de' }, threshold: 0.9 } } });
    const { call } = await connect(folderWith({ 't.csv': ticketsCsv(), 'cutoff.json': config })());
    const chats = tickets().filter(({ lang, channel }) => lang === 'de' && channel === 'chat');
    const filtered = await call('evaluate', { file: 't.csv', threshold: 0.5, where: ['channel=chat'] });
    assert.deepEqual([filtered.rows, filtered.where], [chats.length, ['lang=de', 'channel=chat']]);
    assertNear(filtered.models[0].precision.value, precisionAndRecall(chats)[0], 1e-4);
    const sliced = await call('evaluate', { file: 't.csv', goal: 'recall=0.9', slice: 'channel' });
    assert.ok(sliced.models[0].recall.value >= 0.9);
    assert.deepEqual(
      [sliced.models[0].worstSlices[0].value, sliced.models[0].worstSlices[0].finding],
      ['chat', 'worse'],
    );
    assert.equal((await call('evaluate', { file: 't.csv' })).models[0].threshold, '0.9');
    assert.equal((await call('errors', { file: 't.csv', threshold: 0, cell: 'fn' })).total, 0);
    for (const input of [{ goal: 'best' }, { where: ['lang'] }, { threshold: 0.5, goal: 'f1' }])
      assert.equal((await call('evaluate', { file: 't.csv', ...input })).problems[0].code, 'bad-option');
  });

  it('finds weak slices, whose filters list their errors', async () => {
    const { call } = await connect(folderWith({ 'old.csv': ticketsCsv(), 'new.csv': ticketsCsv(worseOnWeb()) })());
    const [found] = (await call('evaluate', { file: 'old.csv', findSlices: true })).models[0].weakSlices;
    assert.deepEqual(found.where, ['lang=de', 'channel=chat']);
    assert.equal((await call('errors', { file: 'old.csv', where: found.where })).total, found.errors);
    assert.equal((await call('evaluate', { file: 'old.csv' })).models[0].weakSlices, undefined);
    const { weakSlices } = await call('compare', { file: 'new.csv', against: 'old.csv', findSlices: true });
    assert.deepEqual(weakSlices[0].where, ['lang=de', 'channel=web']);
  });

  it('lists suspect labels, and applies only corrections that lie in its folders', async () => {
    const at = folderWith({
      'fixes.jsonl': FIRST_TICKET_EXCLUDED,
      'project/fixes.jsonl': FIRST_TICKET_EXCLUDED,
      ...Object.fromEntries(['', 'pinned/', 'outside/'].map((folder) => [`project/${folder}t.csv`, ticketsCsv()])),
      'project/pinned/cutoff.json': JSON.stringify({ files: { 't.csv': { corrections: '../fixes.jsonl' } } }),
      'project/outside/cutoff.json': JSON.stringify({ files: { 't.csv': { corrections: '../../fixes.jsonl' } } }),
    });
    const { call } = await connect(at('project'));
    const [{ truth, suggested }] = (await call('errors', { file: 't.csv', cell: 'suspect' })).rows;
    assert.deepEqual([truth, suggested].sort(), ['0', '1']);
    for (const input of [{ file: 't.csv', corrections: 'fixes.jsonl' }, { file: 'pinned/t.csv' }]) {
      const { rows, corrections } = await call('evaluate', input);
      assert.deepEqual([rows, corrections.excluded], [2999, 1]);
    }
    assert.equal((await call('evaluate', { file: 'pinned/t.csv', corrections: '' })).rows, 3000);
    for (const input of [{ file: 't.csv', corrections: '../fixes.jsonl' }, { file: 'outside/t.csv' }])
      assert.match((await call('evaluate', input)).problems[0].message, /outside the folders/);
  });

  it('keeps an answer small, however many slices there are', async () => {
    const rows = runRows(2, 4000).map(([, truth, score], row) => [`${'store '.repeat(40)}${row % 200}`, truth, score]);
    const { call } = await connect(folderWith({ 'p.csv': csv('store,label,score', rows) })());
    const { models, text } = await call('evaluate', { file: 'p.csv', slice: 'store' });
    assert.deepEqual([models[0].worstSlices.length, models[0].moreSlices], [10, 190]);
    assert.ok(text.length < 4000);
  });

  it('says what to add to cutoff.json to answer a question', async () => {
    const rows = runRows(2).map(([, truth, score], row) => [row % 2, truth, score]);
    const at = folderWith({ 'p.csv': csv('label,target,score', rows) });
    const { call } = await connect(at());
    const { isError, problems } = await call('evaluate', { file: 'p.csv' });
    const settings = problems[0].readings.map((reading) => JSON.parse(reading.toChooseItAddToCutoffJson));
    assert.equal(isError, true);
    writeFileSync(
      at('cutoff.json'),
      JSON.stringify({ files: { 'p.csv': settings.find(({ truth }) => truth === 'target') } }),
    );
    assert.equal((await call('evaluate', { file: 'p.csv' })).truth, 'target');
  });

  it('reads nothing outside its folders', async () => {
    const entries = {
      'joined.csv': { labels: '../../secret.csv' },
      'linked.csv': { thresholdFrom: { file: '../../secret.py', name: 'T' } },
    };
    const at = folderWith({
      'secret.csv': run(2).replace('label', 'hidden_label'),
      'secret.py': 'T = 0.123\n',
      'project-other/p.csv': run(2),
      'project/p.csv': run(2),
      'project/parts/part-0.csv': run(2),
      ...Object.fromEntries(Object.keys(entries).map((name) => [`project/set/${name}`, run(2)])),
      'project/set/cutoff.json': JSON.stringify({ files: entries }),
    });
    symlinkSync(at('secret.csv'), at('project/link.csv'));
    symlinkSync(at('secret.csv'), at('project/parts/part-1.csv'));
    const { call } = await connect(at('project'));
    const refuses = async (tool, input) => {
      const { isError, text } = await call(tool, input);
      assert.ok(isError && /outside the folders/.test(text) && !/hidden_label|0\.123/.test(text), text);
    };
    for (const file of [
      '../secret.csv',
      at('secret.csv'),
      '../project-other/p.csv',
      'link.csv',
      'parts',
      'set/joined.csv',
      'set/linked.csv',
    ])
      await refuses('evaluate', { file });
    for (const against of ['../secret.csv', 'set/joined.csv']) await refuses('compare', { file: 'p.csv', against });
    assert.equal((await call('evaluate', { file: 'p.csv' })).rows, 400);

    // A commit may name a labels file that lies outside, and so may the settings of a folder above.
    writeFileSync(at('project/cutoff.json'), JSON.stringify({ files: { 'p.csv': { labels: '../secret.csv' } } }));
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd: at(),
        stdio: 'pipe',
      });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First run'], ['rm', 'project/cutoff.json']])
      git(...args);
    await refuses('compare', { file: 'p.csv', against: 'git:HEAD' });
    writeFileSync(at('cutoff.json'), '{}');
    await refuses('evaluate', { file: 'p.csv' });
  });

  it('does not start without a folder', () => {
    for (const folders of [[], ['absent']]) assert.equal(cutoffIn(ROOT, 'mcp', ...folders).status, 2);
  });
});
