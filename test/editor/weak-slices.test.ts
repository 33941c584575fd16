import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { metricText } from '../../src/shared/text';
import { eventually } from '../support/eventually';
import { precisionAndRecall, tickets, ticketsCsv, worseOnWeb } from '../support/tickets';

const isGermanChat = ({ lang, channel }) => lang === 'de' && channel === 'chat';
const wrongIn = (rows, threshold = 0.5) =>
  rows.filter(({ label, score }) => Number(score >= threshold) !== label).length;

describe('the weak slices in a panel', () => {
  let editor, panel, page;
  before(function () {
    ({ panel, page } = editor = this.editor);
  });
  const button = (name) => panel.getByRole('button', { name, exact: true });
  const findings = () => panel.getByRole('region', { name: 'Weak slices' });
  const finding = (text) => findings().getByRole('button', { name: text });
  async function openSlices(name, rows) {
    editor.write(name, ticketsCsv(rows));
    await editor.evaluate(name);
    await panel.getByRole('tab', { name: 'Slices' }).click();
  }

  it('narrows to a finding by keyboard, slices it further, and names it in a copy', async () => {
    const chats = tickets().filter(isGermanChat);
    await openSlices('chats.csv', tickets());
    await finding(`200 rows, ${wrongIn(chats)} wrong`).press('Enter');
    await editor.shows(...precisionAndRecall(chats).map(metricText));
    await findings().locator('[aria-current=true] button:focus').waitFor();
    await findings().getByText('in the whole file').waitFor();

    await editor.exportItem('Copy as Markdown');
    await eventually(async () =>
      assert.match(await page.evaluate('navigator.clipboard.readText()'), /200 rows where lang = de, channel = chat\n/),
    );
    await panel.getByLabel('Slice by').selectOption('channel');
    await button('web').click();
    const web = tickets().filter(({ lang, channel }) => lang === 'de' && channel === 'web');
    await editor.shows(...precisionAndRecall(web).map(metricText));
    await button('Show every channel').click();
    await button('600 rows').waitFor();
  });

  it('follows the threshold and the file, and can be cancelled', async () => {
    const chats = tickets().filter(isGermanChat);
    await openSlices('moving.csv', tickets());
    await finding(`200 rows, ${wrongIn(chats)} wrong`).waitFor();

    // The click is made in the page, because a search of so few rows could end before one from outside arrives.
    await findings().evaluate((section) => {
      const observer = new MutationObserver(() => {
        const cancel = [...section.querySelectorAll('button')].find(({ textContent }) => textContent === 'Cancel');
        if (!cancel) return;
        observer.disconnect();
        cancel.click();
      });
      observer.observe(section, { childList: true, subtree: true });
    });
    await editor.typeThreshold('0.7');
    await findings().getByText('was cancelled').waitFor();
    assert.equal(await findings().getByRole('listitem').count(), 0);
    await button('Search again').click();
    await finding(`200 rows, ${wrongIn(chats, 0.7)} wrong`).waitFor();

    const evenly = tickets().map((row, index) => (isGermanChat(row) ? { ...tickets()[index + 1], id: row.id } : row));
    editor.write('moving.csv', ticketsCsv(evenly));
    await findings()
      .getByText(/A search of .*"lang".* found no weak slice\./)
      .waitFor();
  });

  it('finds a word where a text is the only other column, and puts it in a report only while it is on show', async () => {
    const rows = tickets().map(({ label, score, ...row }) => ({
      text: `Ticket ${row.id} about ${isGermanChat(row) ? 'applepay' : ['cards', 'cash', 'bills'][row.length % 3]}`,
      label,
      score,
    }));
    await openSlices('words.csv', rows);
    await finding(/contains applepay: 200 rows/).waitFor();
    const exported = async (name) => {
      await editor.exportItem('Export report');
      await editor.pick('Numbers and charts only');
      return String(await editor.saveAs(name));
    };
    await panel.getByRole('tab', { name: 'Errors' }).click();
    assert.ok(!(await exported('report.html')).includes('applepay'));
    rmSync(editor.path('report.html'));

    await panel.getByRole('tab', { name: 'Slices' }).click();
    await finding(/contains applepay/).click();
    await button('200 rows').waitFor();
    await exported('report.html');
    const report = await editor.browser.newPage();
    await report.goto(pathToFileURL(editor.path('report.html')).href);
    await report.getByText('Only text contains applepay of 3,000 rows').waitFor();
    await report.getByText(/contains applepay: 200 rows/).waitFor();
    await report.getByRole('slider').press('PageUp');
    await report.getByText('its weak slices only at the threshold that it was made with').waitFor();
    await report.close();
  });

  it('shows where a model got worse than another', async () => {
    const before = tickets();
    const rows = worseOnWeb().map(({ score, ...row }, index) => ({
      ...row,
      score_new: score,
      score_old: before[index].score,
    }));
    editor.write('pair.csv', ticketsCsv(rows));
    await editor.evaluate('pair.csv');
    await panel.getByRole('tab', { name: 'Compare' }).click();
    await panel.getByRole('region', { name: 'Where it got worse' }).getByRole('button', { name: /web/ }).click();
    await button('200 rows').waitFor();
  });
});
