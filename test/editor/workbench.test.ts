import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { csv, jsonLines } from '../support/files';
import { png, wav } from '../support/media';

const LONG = `First line\nSecond line, which ${'goes on and on '.repeat(30)}to the needle`;

describe('the workbench for errors', () => {
  let editor, panel, page, size;
  before(function () {
    ({ panel, page } = editor = this.editor);
    size = page.viewportSize();
  });
  afterEach(() => page.setViewportSize(size));
  const button = (name) => panel.getByRole('button', { name, exact: true });
  const lines = () => panel.locator('.rows td.line').allTextContents();
  const listIs = (expected) => eventually(async () => assert.deepEqual(await lines(), expected));
  /** Each even row is a false positive, and the scores fall with the line. */
  const chats = (count) =>
    jsonLines(
      Array.from({ length: count }, (_, row) => ({
        messages: [
          { role: 'user', content: row % 100 === 50 ? LONG : `Question ${row}` },
          { role: 'assistant', content: '<b>No.</b>' },
        ],
        site: row < 100 ? 'north' : 'south',
        y_true: row % 2,
        score: (row % 2 ? 0.99 : 0.9) - row / 10_000,
      })),
    );

  it('shows eight errors in 520 by 800 pixels with the curve folded, and keeps the slider in view', async () => {
    editor.write('fold.jsonl', chats(300));
    await editor.evaluate('fold.jsonl');
    await page.setViewportSize({ ...size, height: 890 });
    await editor.panelWidth(520);
    await button('Fold the curve away').click();
    const inView = (selector) =>
      panel
        .locator(selector)
        .evaluateAll(
          (all) =>
            all
              .map((own) => own.getBoundingClientRect())
              .filter(({ top, bottom }) => top >= 0 && bottom > 0 && bottom <= 800).length,
        );
    await eventually(async () => assert.ok((await inView('.rows td.line')) >= 8));
    await button('Next').scrollIntoViewIfNeeded();
    assert.deepEqual([await inView('.figure strong'), await inView('.slider')], [3, 1]);
    await button('Show the curve').click();
    await panel.locator('.top canvas').waitFor();
  });

  it('shows very small scores whole', async () => {
    editor.write('small.csv', 'label,score\n0,0.00001234\n0,2.345e-12\n0,0.25\n0,0.75\n1,0.9\n');
    await editor.evaluate('small.csv');
    await editor.panelWidth(440);
    await panel.getByRole('button', { name: /true negatives$/ }).click();
    await listIs(['3', '2', '4']);
    const scores = await panel
      .locator('.rows td.line + td')
      .evaluateAll((all) => all.map((own) => [own.textContent, own.scrollWidth <= own.clientWidth]));
    assert.deepEqual(scores, [
      ['2.345e-12', true],
      ['0.00001234', true],
      ['0.25', true],
    ]);
  });

  it('searches every page, reads a long text in a narrow panel, and keeps its place', async () => {
    editor.write('chats.jsonl', chats(300));
    await editor.evaluate('chats.jsonl');
    await editor.panelWidth(440);
    await panel.getByRole('tab', { name: 'More' }).click();
    await page.keyboard.press('Control+f');
    await panel.locator('.rows input:focus').waitFor();
    await page.keyboard.type('NEEDLE');
    await listIs(['51', '151', '251']);

    await button('Show the whole of row 51').click();
    await panel.locator('.turns mark', { hasText: 'needle' }).waitFor();
    assert.deepEqual(await panel.locator('.turns li').allInnerTexts(), [`user\n${LONG}`, 'assistant\n<b>No.</b>']);
    const { left, right } = await panel.locator('.whole').evaluate((own) => own.getBoundingClientRect().toJSON());
    assert.ok(left >= 0 && right <= 440 && right - left > 380, `${left} to ${right}`);
    await page.keyboard.press('ArrowDown');
    await panel.locator('tr.selected', { hasText: '151' }).waitFor();

    await button('Filter').click();
    await panel.getByLabel('Only rows where').selectOption('site');
    await panel.getByLabel('Value').selectOption('south');
    await panel.locator('.rows th').getByRole('button', { name: 'score' }).click();
    await listIs(['251', '151']);
    editor.write('chats.jsonl', chats(400));
    await listIs(['351', '251', '151']);
    await editor.evaluate('spam.csv');
    await editor.evaluate('chats.jsonl');
    await listIs(['351', '251', '151']);

    await button('Show the whole of row 251').press('Enter');
    await page.locator('.statusbar-item', { hasText: 'Ln 251, Col 1' }).waitFor();
  });

  it('shows local images and sounds, loads only those in view, and requests no address', async () => {
    const odd = [
      `${new URL(page.url()).origin}/remote.png`,
      '<img src=x.png>.png',
      'pictures/missing.png',
      'pictures/cut.png',
    ];
    const rows = Array.from({ length: 100 }, (_, row) => [
      odd[row] ?? 'pictures/a.png',
      'pictures/a.wav',
      +(row >= 50),
      0.99 - (row % 50) / 1000,
    ]);
    editor.write(
      'pictures/a.png',
      png(1024, 256, () => 200),
    );
    editor.write('pictures/cut.png', png(8, 8).subarray(0, 20));
    editor.write('pictures/a.wav', wav());
    editor.write('pictures.csv', csv('image,sound,label,score', rows));
    const requested = [];
    const record = (request) => /remote\.png|x\.png/.test(request.url()) && requested.push(request.url());
    page.on('request', record);
    await editor.evaluate('pictures.csv');
    await panel.locator('.rows audio').first().waitFor();
    await eventually(async () =>
      assert.equal(
        await panel
          .locator('.rows audio')
          .first()
          .evaluate((own) => own.duration),
        1,
      ),
    );
    assert.ok((await panel.locator('.rows canvas').count()) < 40);

    await button('Gallery').click();
    await eventually(async () => assert.equal(await panel.locator('.gallery .missing').count(), 4));
    const drawn = (own) => ({
      isReduced: own.width >= own.clientWidth && own.width <= 2 * own.clientWidth,
      ratio: Math.round(own.width / own.height),
      pixel: [...own.getContext('2d').getImageData(own.width - 1, own.height - 1, 1, 1).data],
    });
    await eventually(async () =>
      assert.deepEqual(await panel.locator('.gallery canvas').first().evaluate(drawn), {
        isReduced: true,
        ratio: 4,
        pixel: [200, 200, 200, 255],
      }),
    );
    await panel.locator('.gallery .opener').nth(4).click();
    await eventually(async () =>
      assert.equal(await panel.locator('.whole img').evaluate((own) => own.naturalWidth), 1024),
    );
    await panel.locator('.gallery .opener').nth(1).click();
    await panel.locator('.whole dd', { hasText: odd[1] }).waitFor();
    await button('Choose their folder…').waitFor();
    page.off('request', record);
    assert.deepEqual(requested, []);
  });
});
