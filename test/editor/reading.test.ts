import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { csv, FIXTURES, jsonLines } from '../support/files';
import { seeded } from '../support/random';
import { binaryRows, countsOf, score, table, truth } from '../support/reading';
import { tags } from '../support/runs';

const SCORES = [0.9, 0.8, 0.6, 0.4, 0.3, 0.1];
const FIRST = [1, 1, 0, 1, 0, 0];
const SECOND = [1, 0, 0, 0, 0, 1];
const unclear = (header = 'first,second,score') =>
  csv(
    header,
    SCORES.map((score, row) => [FIRST[row], SECOND[row], score]),
  );

describe('choosing how a file is read', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const choose = (name, label) => panel.getByRole('combobox', { name, exact: true }).selectOption({ label });

  it('asks when unsure, remembers the answer across rewrites, and reports one that no longer fits', async () => {
    editor.write('unclear.csv', unclear());
    await editor.evaluate('unclear.csv');
    await panel.getByRole('button', { name: 'Choose the truth' }).click();
    await panel.getByRole('group', { name: 'First rows' }).getByText('0.8').waitFor();
    await choose('Truth', 'second');
    await editor.shows('0.333', '0.500');
    await panel.getByRole('button', { name: 'Done' }).click();

    editor.write('unclear.csv', `${unclear()}0,1,0.7\n`);
    await editor.shows('0.500', '0.667');
    editor.write('unclear.csv', unclear('first,third,score'));
    await panel.getByRole('alert').getByText('There is no column "second"').waitFor();
    await panel.getByRole('button', { name: 'Choose the truth' }).click();
    await choose('Truth', 'first');
    await editor.shows('0.667', '0.667');
  });

  it("reads Parquet with the zstd of the editor's own Node", async () => {
    editor.write('arrow.parquet', readFileSync(join(FIXTURES, 'arrow-lists.parquet')));
    await editor.evaluate('arrow.parquet');
    await editor.shows('0.667', '0.667');
  });

  it('opens the picker from the header, and turns the direction with the positive class', async () => {
    editor.write(
      'turn.csv',
      csv('label,score', [
        [1, 0.9],
        [1, 0.6],
        [0, 0.7],
        [0, 0.2],
        [0, 0.1],
      ]),
    );
    await editor.evaluate('turn.csv');
    await panel.getByRole('button', { name: 'label = 1' }).click();
    await choose('Positive class', '0');
    await editor.shows('1.000', '0.667');
    const direction = panel.getByRole('combobox', { name: 'Direction' }).locator(':checked');
    assert.equal(await direction.textContent(), 'lower scores are positive');
  });

  it('takes the truth from a labels file, offers it first, and watches it too', async () => {
    const solution = (truth) => csv('id,target', truth.map((label, row) => [`r${row}`, label]).reverse());
    editor.write(
      'entry.csv',
      csv(
        'id,target',
        SCORES.map((score, row) => [`r${row}`, score]),
      ),
    );
    editor.write('solution.csv', solution(FIRST));
    await editor.evaluate('entry.csv');
    await panel.getByRole('button', { name: 'Choose a labels file' }).click();
    const offered = page.locator('.quick-input-list .monaco-list-row').first();
    await eventually(async () => assert.match(await offered.textContent(), /solution\.csv/));
    await panel.locator('.picker').waitFor();
    await offered.click();
    await editor.shows('0.667', '0.667');
    await panel.locator('.picker').waitFor({ state: 'detached' });
    editor.write('solution.csv', solution(SECOND));
    await editor.shows('0.333', '0.500');
  });

  it('gives the curve, the slider and F1 for thousands of comments with several paragraphs', async () => {
    const random = seeded(1);
    const rows = binaryRows(3000);
    const sentences = [
      'Thanks, much better.',
      'Read it, then write, and we can talk.',
      'She said "no", and left.',
      'Stop.',
    ];
    const some = (make, joint) => Array.from({ length: 1 + random() * 4 }, make).join(joint);
    const comment = () => some(() => some(() => sentences[Math.floor(random() * 4)], ' '), '\n\n');
    editor.write('comments.csv', table({ id: ({ i }) => i, comment, y_true: truth, y_score: score }, rows));
    await editor.evaluate('comments.csv');
    await panel.getByRole('button', { name: '3,000 rows' }).waitFor();
    await panel.locator('.top canvas').first().waitFor();
    await panel.getByRole('slider').waitFor();
    const { tp, fp, fn } = countsOf(rows);
    await editor.statusIs(`F1 ${((2 * tp) / (2 * tp + fp + fn)).toFixed(3)}`);
  });

  it('names the lists of a ranking, and the key of the id in its hits', async () => {
    const hit = (chunk) => ({ id: `hit-${chunk}`, metadata: { chunk_id: chunk } });
    const queries = [0, 1, 2].map((n) => ({ wanted: [`c${n}`], shown: [hit(`c${n}`), hit('c9')] }));
    editor.write('hits.jsonl', jsonLines(queries));
    await editor.evaluate('hits.jsonl');
    await panel.getByRole('region', { name: 'How the file is read' }).waitFor();
    assert.equal(await panel.getByRole('combobox', { name: 'Id of a hit' }).count(), 0);
    await choose('Task', 'ranking');
    await choose('Truth', 'wanted');
    await choose('Score', 'shown');
    await choose('Id of a hit', 'metadata.chunk_id');
    await editor.shows('0.100', '1.000', '1.000');
  });

  it('names the lists of spans, and their text', async () => {
    const spans = [{ start: 0, end: 3, label: 'PER' }];
    const sentence = { text: 'Bob is away.', original: 'Ada is here.', gold: spans };
    editor.write(
      'spans.jsonl',
      jsonLines([
        { ...sentence, predicted: spans, other: [] },
        { ...sentence, predicted: [], other: [] },
      ]),
    );
    await editor.evaluate('spans.jsonl');
    await panel.locator('.reading button').first().click();
    await choose('Truth', 'gold');
    await choose('Score', 'predicted');
    await choose('Text', 'original');
    await editor.shows('1.000', '0.500');
    await panel.locator('.rows').getByText('is here.').first().waitFor();
  });

  it('takes the names of the classes of boxes from a file, and watches it', async () => {
    const header = 'image,class,xmin,ymin,xmax,ymax';
    editor.write('boxes.csv', `${header},score\na.png,0,0,0,20,20,0.9\nb.png,2,5,5,40,40,0.8\n`);
    editor.write('true-labels.csv', `${header}\na.png,0,0,0,20,20\nb.png,2,5,5,40,40\n`);
    editor.write('pets.names', 'cat\nowl\ndog\n');
    await editor.evaluate('boxes.csv');
    await panel.getByRole('button', { name: 'Choose a labels file' }).click();
    await editor.pick('true-labels.csv');
    await panel.locator('.picker').waitFor({ state: 'detached' });
    await panel.locator('.reading button').first().click();
    const names = panel.getByRole('group', { name: 'Class names' });
    await names.getByRole('button', { name: 'Choose…' }).click();
    await editor.pick('pets.names');
    await panel.getByRole('tab', { name: 'Classes' }).click();
    await panel.getByRole('button', { name: 'dog', exact: true }).waitFor();
    editor.write('pets.names', 'cat\nowl\nfox\n');
    await panel.getByRole('button', { name: 'fox', exact: true }).waitFor();
    editor.write('pets.names', '');
    await panel.getByRole('alert').getByText('holds no class names').waitFor();
    await names.getByRole('button', { name: 'Remove' }).click();
    await panel.getByRole('button', { name: '2', exact: true }).waitFor();
  });

  it('meets a goal on a validation file, and on its own rows again', async () => {
    editor.write('tuned.csv', table({ label: truth, score }));
    editor.write('validation.csv', table({ label: truth, score }, binaryRows(120, 2)));
    await editor.evaluate('tuned.csv');
    await choose('Goal', 'The best F1');
    await panel.getByRole('button', { name: 'Tune on another file…' }).click();
    await editor.pick('validation.csv');
    await panel.getByText('Tuned on validation.csv').waitFor();
    await panel.getByRole('button', { name: 'Tune on this file' }).click();
    await panel.getByRole('button', { name: 'Tune on another file…' }).waitFor();
  });

  it('leaves out training rows, brings them back when their filter is removed, and filters by any column', async () => {
    editor.write(
      'mixed.csv',
      csv(
        'split,site,label,score',
        SCORES.map((score, row) => [row < 2 ? 'train' : 'test', row % 2 ? 'a' : 'b', FIRST[row], score]),
      ),
    );
    await editor.evaluate('mixed.csv');
    await panel.getByRole('button', { name: '4 rows where split=test' }).click();
    const remove = (filter) => panel.getByRole('button', { name: `${filter} ×` }).click();
    await remove('split=test');
    await panel.getByRole('button', { name: '6 rows where' }).waitFor();
    await remove('split=train');
    await choose('Only rows where', 'site');
    await choose('Value', 'a');
    await panel.getByRole('button', { name: '2 rows where split=test, site=a' }).waitFor();
  });

  it('maps the predicted classes in the picker, and takes them as written again', async () => {
    const rows = Array.from({ length: 60 }, (_, row) => [
      ['cat', 'dog', 'fox'][row % 3],
      ['dog', 'cat', 'fox'][row % 3],
    ]);
    editor.write('swapped.csv', csv('y_true,y_pred', rows));
    await editor.evaluate('swapped.csv');
    await panel.getByRole('button', { name: /as written/i }).click();
    await editor.statusIs('Macro F1 0.333');
    await panel.getByRole('button', { name: '60 rows' }).click();
    await panel.getByLabel('Predicted classes').fill('dog=cat; cat=dog');
    await page.keyboard.press('Enter');
    await editor.statusIs('Macro F1 1.000');
  });

  it('writes read options to cutoff.json, keeping its comments, and follows edits to it', async () => {
    const config = editor.path('cutoff.json');
    editor.write(
      'cutoff.json',
      '{\n  // Agreed on Monday.\n  "version": 1,\n  "files": {\n    "other.csv": { "truth": "y" } /* keep */\n  }\n}\n',
    );
    editor.write('team.csv', unclear());
    try {
      await editor.evaluate('team.csv');
      await panel.getByRole('button', { name: 'Choose the truth' }).click();
      await choose('Truth', 'first');
      await panel.getByRole('button', { name: 'Remember for the team' }).click();
      await panel.getByRole('button', { name: 'Open cutoff.json' }).waitFor();
      const written = readFileSync(config, 'utf8');
      assert.match(written, /\/\/ Agreed on Monday\.[^]*"other\.csv"[^]*"team\.csv": {\s*"truth": "first"/);
      assert.match(written, /\/\* keep \*\//);
      await editor.shows('0.667', '0.667');
      editor.write('cutoff.json', written.replace('"first"', '"second"'));
      await editor.shows('0.333', '0.500');
    } finally {
      rmSync(config);
    }
  });

  it('shows the whole row where there is no line to open, with markup as text', async () => {
    const markup = '<img src=x onerror="document.title=1"> **b**';
    editor.write(
      'records.json',
      JSON.stringify(SCORES.map((score, row) => ({ note: markup, y_true: FIRST[row], score }))),
    );
    await editor.evaluate('records.json');
    await panel.locator('.rows tbody tr').first().click();
    await eventually(async () =>
      assert.deepEqual(await panel.locator('.whole dd').allTextContents(), [markup, '0', '0.6']),
    );
    assert.equal(await panel.locator('img').count(), 0);
  });

  it('follows several truth columns that are ticked in the picker', async () => {
    editor.write(
      'ticked.csv',
      tags(3, 1)
        .replace(/^.*/, 'bug,docs,p_bug,p_docs')
        .replace(/\n(?=.)/g, '\n1,')
        .replace('bug', 'label,bug'),
    );
    await editor.evaluate('ticked.csv');
    await panel.getByRole('button', { name: 'Choose the truth' }).click();

    await panel.getByLabel('Truth', { exact: true }).selectOption({ label: 'several columns, one for each label…' });
    for (const name of ['bug', 'docs']) await panel.getByRole('checkbox', { name }).check();

    await panel.getByText('have 2 labels').waitFor();
  });

  it('shows a row of a file over 50 MB in the panel, and at its line once the editor may open the file', async () => {
    const filler = 'x'.repeat(1000);
    editor.write(
      'large.csv',
      csv(
        'note,label,score',
        Array.from({ length: 53_000 }, (_, row) => [filler, row % 2, row === 52_000 ? 0.9 : (row % 2) * 0.8]),
      ),
    );
    await editor.evaluate('large.csv');
    await panel.getByRole('button', { name: 'Show the whole of row 52001' }).click();
    await panel.locator('.whole dd').getByText('0.9').waitFor();
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Open Anyway' }).click();
    await page.locator('.statusbar-item', { hasText: 'Ln 52002, Col 1' }).waitFor({ timeout: 40_000 });
  });
});
