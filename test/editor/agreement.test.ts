// Seeded sequences of actions in the panel. After each, everything that shows a number is compared with a count of the rows.
import { parse } from 'csv-parse/sync';
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { groupBy } from '../../src/core/group-by';
import { metricText, plural } from '../../src/shared/text';
import { cutoffIn } from '../support/cli';
import { eventually } from '../support/eventually';
import { seeded } from '../support/random';
import { scansCsv } from '../support/runs';

const SEEDS = (process.env.CUTOFF_PANEL_SEEDS ?? '1').split(',').map(Number);
const CONTENT = scansCsv().replace(
  /^(p(\d+)|patient_id),/gm,
  (cell, _, id) => `${cell}${id ? ['ct', 'mri', 'pet'][id % 3] : 'scanner'},`,
);
const SCANS = parse(CONTENT, { columns: true });

/** The numbers of the rows that the panel says it shows. */
function counted({ isFiltered, isByPatient, slice, model, threshold, bySite, band }) {
  const kept = SCANS.filter(({ site, scanner }) => (!isFiltered || site === 'north') && (slice ?? scanner) === scanner);
  const units = isByPatient ? [...groupBy(kept, (scan) => scan.patient_id).values()] : kept.map((scan) => [scan]);
  const reaches = (scans, least) => scans.some((scan) => Number(scan[model]) >= least);
  const flagged = units.filter((scans) => reaches(scans, bySite?.[scans[0].site] ?? threshold));
  const reviewed = units.filter((scans) => band !== undefined && !flagged.includes(scans) && reaches(scans, band));
  const passed = units.filter((scans) => !flagged.includes(scans) && !reviewed.includes(scans));
  const positivesIn = (some) => some.filter(([{ label }]) => label === '1').length;
  const [tp, positives] = [positivesIn(flagged), positivesIn(units)];
  const rates = [flagged.length ? tp / flagged.length : null, tp / positives, (2 * tp) / (flagged.length + positives)];
  const lineOf = (some) => `${plural(some.length, 'row')}, ${positivesIn(some)} positive`;
  const lines = band === undefined ? [] : [flagged, reviewed, passed].map(lineOf);
  return { rows: units.length, tp, fp: flagged.length - tp, fn: positives - tp, figures: rates.map(metricText), lines };
}

describe('after any actions in the panel', () => {
  let editor, panel, page, reportPage;
  before(async function () {
    ({ panel, page } = editor = this.editor);
    reportPage = await editor.browser.newPage();
  });
  after(() => reportPage?.close());

  const button = (name) => panel.getByRole('button', { name, exact: true });
  const has = async (locator) => (await locator.count()) > 0;
  const becomes = (key, value) => eventually(async () => assert.deepEqual((await shown())[key], value));

  async function shown() {
    const reading = await panel.locator('.reading').textContent();
    const narrowed = await panel.locator('.narrowed strong').allTextContents();
    const segments = await panel
      .locator('.segments tbody tr')
      .evaluateAll((rows) => rows.map(({ cells }) => [cells[0].textContent, Number(cells[1].textContent)]));
    const [band] = await panel.locator('#band-end').evaluateAll((boxes) => boxes.map(({ value }) => Number(value)));
    return {
      band,
      hasSegments: segments.length > 0,
      // A value at the shared threshold has no number in the table.
      bySite: Object.fromEntries(segments.filter(([, threshold]) => !Number.isNaN(threshold))),
      isFiltered: reading.includes('where site'),
      isByPatient: reading.includes('by max'),
      model: /score_[abc]/.exec(reading)[0],
      slice: narrowed.at(0),
      threshold: Number(await panel.getByRole('textbox', { name: 'Threshold' }).inputValue()),
      goal: await panel.getByLabel('Goal', { exact: true }).locator(':checked').textContent(),
      isLinked: await has(button('Write')),
    };
  }

  /** Each waits for its own effect. */
  const ACTIONS = {
    async filter({ isFiltered }) {
      await panel.getByTitle('Filter the rows').click();
      if (isFiltered) await panel.getByTitle('Remove this filter').click();
      else {
        await panel.locator('.picker').getByLabel('Only rows where').selectOption('site');
        await panel.locator('.picker').getByLabel('Value').selectOption('north');
      }
      await becomes('isFiltered', !isFiltered);
      await button('Done').click();
    },
    async group({ isByPatient }) {
      await button(isByPatient ? 'each row' : 'each patient by max').click();
      await becomes('isByPatient', !isByPatient);
    },
    async model({ model }) {
      const other = model === 'score_a' ? 'score_b' : 'score_a';
      await panel.getByRole('group', { name: 'Model' }).getByTitle(other).click();
      await becomes('model', other);
    },
    async narrow({ slice }) {
      await panel.getByRole('tab', { name: 'Slices' }).click();
      await panel.getByLabel('Slice by').selectOption('scanner');
      await (slice ? panel.getByRole('button', { name: /^Show all/ }) : button('mri')).click();
      await becomes('slice', slice ? undefined : 'mri');
    },
    async goal({ goal }) {
      const label = goal === 'The best F1' ? 'At least this recall' : 'The best F1';
      await panel.getByLabel('Goal', { exact: true }).selectOption({ label });
      await panel.getByText(label === 'The best F1' ? 'Recall counts' : 'Recall at least').waitFor();
    },
    async threshold({ threshold }) {
      await editor.typeThreshold(threshold === 0.62 ? '0.45' : '0.62');
      await becomes('goal', 'Goal…');
      await becomes('hasSegments', false);
    },
    async band({ band }) {
      if (band === undefined) await panel.getByLabel('Goal', { exact: true }).selectOption('band');
      const next = band === 0.15 ? 0.2 : 0.15;
      await panel.getByRole('textbox', { name: 'Review from' }).fill(String(next));
      await page.keyboard.press('Enter');
      await panel.locator(`[role=slider][aria-valuetext^="${next}: recall"]`).waitFor();
    },
    async segments(state) {
      if (state.goal === 'Goal…') await ACTIONS.goal(state);
      await panel.getByLabel('Segments').selectOption('site');
      await becomes('hasSegments', true);
    },
    async pin(state) {
      const { isLinked, hasSegments } = state;
      // Segments cannot be pinned while any model's threshold comes from code, so they are dropped first.
      if (hasSegments && readFileSync(editor.path('cutoff.json'), 'utf8').includes('thresholdFrom'))
        await ACTIONS.threshold(state);
      if (!isLinked) await panel.locator('button.pin').click();
      else if (await button('Write').isEnabled()) await button('Write').click();
      await (isLinked ? button('Write').and(panel.locator(':disabled')) : button('Pinned')).waitFor();
    },
    async link({ isLinked }) {
      // The link may be that of another model.
      if (!(await has(button(isLinked ? 'Unlink' : 'Link to code…')))) return;
      await button(isLinked ? 'Unlink' : 'Link to code…').click();
      if (!isLinked) await editor.pick('THRESHOLD =');
      await becomes('isLinked', !isLinked);
    },
    async reload() {
      await editor.reload();
      await panel.getByRole('slider').first().waitFor({ timeout: 60_000 });
    },
  };

  /** Returns the state of the panel, and whether the command line gives its numbers. */
  async function assertPanelAndCommand(name) {
    const state = await shown();
    const { figures, lines } = counted(state);
    assert.deepEqual(await panel.locator('.policy-lines dd').allTextContents(), lines);
    assert.deepEqual(await panel.locator('.figure strong').allTextContents(), figures);
    assert.deepEqual((await editor.statusBar.textContent()).trim(), `F1 ${figures[2]}`);

    const result = JSON.parse(cutoffIn(editor.folder, 'evaluate', name, '--json').stdout);
    const ofTeam = result.models.find((model) => model.name === result.model) ?? result.models[0];
    // A slice moves no threshold, so it is the whole file that must agree.
    const { rows, tp, fp } = counted({ ...state, slice: undefined });
    const agrees =
      [state.model, state.threshold, rows, tp, fp, state.band, state.hasSegments].join() ===
      [
        ofTeam.name,
        ofTeam.threshold,
        result.rows,
        ofTeam.tp,
        ofTeam.fp,
        ofTeam.review?.threshold,
        'segments' in ofTeam,
      ].join();
    if (state.isLinked) assert.equal(await has(panel.locator('.override')), !agrees);
    else {
      assert.equal(await panel.locator('button.pin').getAttribute('aria-busy'), 'false');
      const goal = { 'Goal…': undefined, 'The best F1': 'f1', 'At least this recall': 'recall=0.9' }[state.goal];
      assert.equal(await has(button('Pinned')), agrees && goal === ofTeam.goal?.text);
    }
    return { state, agrees };
  }

  async function assertExports(name, state) {
    const { figures, fn, lines: policyLines } = counted(state);
    await editor.exportItem('Copy as Markdown');
    await eventually(async () => {
      const [scope, ...lines] = (await page.evaluate('navigator.clipboard.readText()')).split('\n');
      const cells = lines.find((line) => line.startsWith(`| ${state.model} `)).split(' | ');
      assert.deepEqual(
        cells.slice(1, 5).map((cell) => cell.split(' (')[0]),
        [state.hasSegments ? 'by site' : String(state.threshold), ...figures],
      );
      const ofBand = lines.slice(lines.findIndex((line) => line.includes(`${state.model} has a review band`)));
      assert.deepEqual(
        ofBand.slice(2, 5).map((line) => line.split(': ')[1]),
        policyLines,
      );
      assert.deepEqual(
        [name, 'site = north', 'by max', 'scanner = mri'].map((part) => scope.includes(part)),
        [true, state.isFiltered, state.isByPatient, state.slice !== undefined],
      );
    });

    await editor.exportItem('Export report');
    await editor.pick('Numbers and charts only');
    await editor.saveAs('report.html');
    await reportPage.goto(pathToFileURL(editor.path('report.html')).href);
    assert.deepEqual(await reportPage.locator('.figure strong').allTextContents(), figures);
    assert.deepEqual(await reportPage.locator('.policy-lines dd').allTextContents(), policyLines);
    assert.equal(await has(reportPage.locator('.segments')), state.hasSegments);
    rmSync(editor.path('report.html'));

    if (fn === 0) return;
    await panel.getByRole('tab', { name: 'Errors' }).click();
    await panel.getByRole('button', { name: /false negative/ }).click();
    await button('Save as CSV').click();
    const saved = parse(await editor.saveAs('false-negatives.csv'), { columns: true, bom: true });
    assert.equal(saved.length, fn);
    const isMissed = (row) => Number(row.score ?? row[state.model]) < (state.bySite[row.site] ?? state.threshold);
    assert.ok(saved.every((row) => row.label === '1' && isMissed(row)));
    rmSync(editor.path('false-negatives.csv'));
  }

  for (const seed of SEEDS)
    it(`the panel, the status bar, the exports and the command line agree, with the seed ${seed}`, async function () {
      this.timeout(600_000);
      const name = `scans${seed}.csv`;
      editor.write(name, CONTENT);
      editor.write('serve.py', 'THRESHOLD = 0.55\n');
      editor.write('cutoff.json', JSON.stringify({ files: { [name]: { threshold: 0.4 } } }));
      await editor.evaluate(name);
      await button('Pinned').waitFor();

      const random = seeded(seed);
      const keyed = [...Object.keys(ACTIONS), 'pin', 'link', 'band', 'segments'].map((action) => [random(), action]);
      const done = [];
      const outcomes = new Set();
      for (const [, action] of keyed.sort(([a], [b]) => a - b)) {
        done.push(action);
        try {
          await ACTIONS[action](await shown());
          const { state, agrees } = await eventually(() => assertPanelAndCommand(name), 30_000);
          outcomes.add(agrees);
          await assertExports(name, state);
        } catch (error) {
          throw new Error(`After ${done.join(', ')}: ${error.message}`, { cause: error });
        }
      }
      assert.equal(outcomes.size, 2, 'The command line always agreed, or never');
    });
});
