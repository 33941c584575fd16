import { float32, float64, tableFromArrays, tableToIPC, utf8 } from '@uwdata/flechette';
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { policyToSave } from '../../src/engine/commands/policy';
import { loadBase } from '../../src/engine/compare/load-base';
import { linkedNumbers } from '../../src/engine/linked-numbers';
import { saveChoices } from '../../src/engine/pin';
import { pinStatus } from '../../src/engine/pin-status';
import { check, policy } from '../../src/library';
import { applyIntent } from '../../src/shared/intents';
import { NO_PREFERENCES } from '../../src/shared/state';
import { summarise } from '../../src/shared/summary';
import { folderWith } from '../support/files';
import { commit } from '../support/git';
import { csvOf, payments } from '../support/policy-rows';
import { evaluationOf, failureOf, resultOf } from '../support/results';

const ROWS = payments();
const WHOLE = { goal: 'precision=0.7', thresholdBy: 'country', review: 'top=10/day', dateColumn: 'day' };
const CODE = 'BLOCK = 0.6\nREVIEW = 0.45\n';
const [thresholdFrom, reviewFrom] = ['BLOCK', 'REVIEW'].map((name) => ({ file: 'serve.py', name }));

function project(files = {}, others = {}) {
  const at = folderWith({
    'p.csv': csvOf(ROWS),
    'serve.py': CODE,
    'cutoff.json': JSON.stringify({ files }),
    ...others,
  });
  const shown = async (options = {}) => (await resultOf(at('p.csv'), {}, options)).models[0];
  const numbers = async (options = {}) => {
    const { threshold, tp, fp, review, segments } = await shown(options);
    return [threshold, tp, fp, review?.threshold, review?.rows, segments?.map((segment) => segment.threshold)];
  };
  /** Does what a button does, checks that no number changes, and returns what is left of the user's options. */
  const act = async (action, options = {}) => {
    const before = await numbers(options);
    const left = await saveChoices(await evaluationOf(at('p.csv'), {}, options), {
      folder: at(),
      preferences: { readOptions: {}, options },
      action: typeof action === 'string' ? { type: action, shown: [{ model: 0, value: before[0] }] } : action,
    });
    assert.deepEqual(await numbers(left.options), before);
    return left.options;
  };
  const entry = () => JSON.parse(readFileSync(at('cutoff.json'), 'utf8')).files['p.csv'];
  return { at, shown, act, entry };
}

const between = (from, to) => ROWS.filter(({ score }) => score >= from && score < to).length;

describe('pinning a policy', () => {
  it('moves all of it to cutoff.json, and Unpin moves it back', async () => {
    const { act, entry } = project();
    assert.deepEqual(await act('pin', WHOLE), {});
    assert.deepEqual(entry(), WHOLE);
    assert.equal((await act('unpin')).review, WHOLE.review);
    assert.deepEqual(entry(), {});
  });

  it("pins each segment's number and the band's in place of the goals", async () => {
    const { act, entry, shown } = project({ 'p.csv': WHOLE });
    const { threshold, review, segments } = await shown();
    assert.deepEqual(await act('pin-number'), {});
    const segmentThresholds = { DE: segments[0].threshold, US: segments[2].threshold };
    const expected = { thresholdBy: 'country', dateColumn: 'day', review: review.threshold, threshold };
    assert.deepEqual(entry(), { ...expected, segmentThresholds });
    await act('pin', { goal: 'f1' });
    assert.equal(entry().segmentThresholds, undefined);
  });

  it('removes a band and segments that the user has removed', async () => {
    const pinned = { threshold: 0.6, review: 0.4, thresholdBy: 'country', segmentThresholds: { DE: 0.7 } };
    const [own, wide] = [project({ 'p.csv': pinned }), project({ '*.csv': pinned })];
    for (const { act } of [own, wide]) assert.deepEqual(await act('pin', { review: '', thresholdBy: '' }), {});
    assert.deepEqual([own.entry(), wide.entry()], [{ threshold: 0.6 }, { review: '', thresholdBy: '' }]);
  });

  it("keeps the validation file for a band's goal beside a plain threshold", async () => {
    for (const pattern of ['p.csv', 'p*.csv']) {
      const files = { [pattern]: { goal: 'f1', review: 'recall=0.95', tuneOn: 'v.csv' } };
      const { at, act } = project(files, { 'v.csv': csvOf(payments(2)) });
      await act('pin', { threshold: 0.7 });
      assert.equal((await resultOf(at('p.csv'))).reading.tuneOn, at('v.csv'));
    }
  });

  it('counts as pinned only with the same band', async () => {
    const file = await evaluationOf(project({ 'p.csv': { threshold: 0.6, review: 0.4 } }).at('p.csv'));
    const isSame = async (review) => (await pinStatus(file, 0, { review })).isSame;
    assert.deepEqual([await isSame(0.4), await isSame(0.3), await isSame('')], [true, false, false]);
  });

  it('forgets its numbers, but not its goals, when the direction changes', () => {
    const flipped = (options) =>
      applyIntent({ ...NO_PREFERENCES, options }, { type: 'choose', readOptions: { lowerIsPositive: true } }).options;
    assert.deepEqual(flipped(WHOLE), WHOLE);
    assert.deepEqual(flipped({ review: 0.4, segmentThresholds: [['DE', 0.7]] }), {});
  });
});

describe("a band's end in code", () => {
  it('is linked and unlinked without changing what is on show', async () => {
    const { at, act, entry, shown } = project();
    const link = { path: at('serve.py'), name: 'REVIEW' };
    const left = await act({ type: 'link', key: 'reviewFrom', link }, { threshold: 0.7, review: 0.3 });
    assert.deepEqual([entry(), left.review], [{ threshold: 0.7, reviewFrom }, 0.3]);
    const { review } = await shown();
    assert.deepEqual([review.thresholdSource, review.rows], ['code', between(0.45, 0.7)]);
    assert.equal((await act({ type: 'unlink', key: 'reviewFrom' })).review, 0.45);
  });

  it('has a lens that follows both numbers as they are typed', async () => {
    const { at } = project({ 'p.csv': { thresholdFrom, reviewFrom, max: { 'review.rows': 5 } } });
    const file = await evaluationOf(at('p.csv'));
    const lens = (text, key = 'reviewFrom') => linkedNumbers(file, text, { review: 0.3 }, { key });
    const typed = await lens('BLOCK = 0.7\nREVIEW = 0.5\n');
    assert.ok(typed.ratesText.startsWith(`${between(0.5, 0.7)} rows reviewed`));
    assert.deepEqual([typed.other.value, typed.brokenLimits.length], [0.3, 1]);
    assert.deepEqual((await lens(CODE, 'thresholdFrom')).brokenLimits, []);
    assert.match((await lens('BLOCK = 0.4\nREVIEW = 0.5\n')).brokenLimits.join(), /upside down/);
  });

  it('names its own key when it is broken, and cannot be overridden in a check', async () => {
    const { at } = project({ 'p.csv': { reviewFrom } });
    const { problems } = await check(at('p.csv'), { review: 0.3, min: { f1: 0.1 } });
    assert.match(problems[0].message, /band's end is linked to "REVIEW".*remove --review/);
    writeFileSync(at('serve.py'), 'OTHER = 1\n');
    assert.deepEqual((await failureOf(at('p.csv'))).fix, { kind: 'link', key: 'reviewFrom' });
  });
});

describe('a linked threshold', () => {
  it('is one number for all rows, so pinned segments fail the check', async () => {
    const { at, shown } = project({
      'p.csv': { thresholdFrom, thresholdBy: 'country', segmentThresholds: { DE: 0.9 } },
    });
    const { tp, fp } = await shown();
    assert.equal(tp + fp, between(0.6, 2));
    assert.equal((await check(at('p.csv'), { min: { f1: 0.1 } })).passed, false);
  });

  it('keeps segments from being pinned, and says so', async () => {
    const { act } = project({ 'p.csv': { thresholdFrom } });
    await assert.rejects(act('pin', WHOLE), /unlink it first/);
  });

  it('is refused while segments are on show', async () => {
    const { at, act } = project();
    await assert.rejects(act({ type: 'link', link: { path: at('serve.py'), name: 'BLOCK' } }, WHOLE), /not one number/);
  });
});

describe('a saved policy', () => {
  const decide = (saved, row) => {
    const reaches = (limit) => (saved.lowerIsPositive ? row.score <= limit : row.score >= limit);
    const segment = saved.segments.find(({ value }) => value === row[saved.thresholdBy]);
    if (reaches(segment?.threshold ?? saved.threshold)) return 'flagged';
    return saved.review !== null && reaches(saved.review) ? 'reviewed' : 'passed';
  };

  for (const lowerIsPositive of [false, true])
    for (const type of ['float64', 'float32'])
      it(`gives the counts on show, with ${type} and ${lowerIsPositive ? 'lower' : 'higher'} scores positive`, async () => {
        const turned = (score) => (lowerIsPositive ? Number((1 - score).toFixed(2)) : score);
        const stored = type === 'float32' ? Math.fround : Number;
        const rows = ROWS.map((row) => ({ ...row, score: stored(turned(row.score)) }));
        const columns = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
        const types = { score: type === 'float32' ? float32() : float64(), country: utf8(), day: utf8() };
        const at = folderWith({ 'p.arrow': tableToIPC(tableFromArrays(columns, { types }), { format: 'file' }) });
        const segmentThresholds = [['DE', turned(0.7)]];
        const fixed = { threshold: turned(0.65), review: turned(0.45), thresholdBy: 'country', segmentThresholds };
        for (const options of [WHOLE, fixed]) {
          const file = await evaluationOf(at('p.arrow'), { lowerIsPositive }, options);
          const saved = JSON.parse(JSON.stringify(policyToSave(file, undefined, options)));
          const count = (decision, label) =>
            rows.filter((row) => decide(saved, row) === decision && row.label === label).length;
          const { tp, fp, review } = file.result(options).models[0];
          assert.deepEqual(
            [count('flagged', 1), count('flagged', 0), count('reviewed', 1), count('reviewed', 0)],
            [tp, fp, review.positives, review.rows - review.positives],
          );
        }
      });

  it('has these fields and no others', async () => {
    assert.deepEqual(await policy(project({ 'p.csv': { thresholdFrom, reviewFrom } }).at('p.csv')), {
      version: 1,
      model: 'score',
      positive: '1',
      lowerIsPositive: false,
      threshold: 0.6,
      review: 0.45,
      thresholdBy: null,
      segments: [],
    });
  });

  it('comes from a file without labels too, once it is pinned there', async () => {
    const { at, act } = project({ 'p.csv': { noTruth: true } }, { 'p.csv': csvOf(ROWS, ['score', 'country', 'day']) });
    assert.deepEqual(await act('pin', { threshold: 0.6, review: 0.4 }), {});
    const { positive, threshold, review } = await policy(at('p.csv'));
    assert.deepEqual([positive, threshold, review], [null, 0.6, 0.4]);
  });

  it('is refused while a goal is out of reach or the band is upside down', async () => {
    const path = project({}, { 'p.csv': csvOf(ROWS, ['label', 'score']) }).at('p.csv');
    await assert.rejects(policy(path, { goal: 'top=5/day' }), { code: 'goal-unreachable' });
    await assert.rejects(policy(path, { review: 'top=5/day' }), /band's goal top=5\/day is out of reach/);
    await assert.rejects(policy(path, { threshold: 0.4, review: 0.5 }), /upside down/);
  });
});

describe('the policy of a base', () => {
  const baseOf = async (at, source) => (await loadBase(await evaluationOf(at('p.csv')), source)).result({}).models[0];

  it('is the one that a commit shipped with', async () => {
    const { at } = project({ 'p.csv': { thresholdFrom, reviewFrom } });
    commit(at(), 'p.csv', 'serve.py', 'cutoff.json');
    writeFileSync(at('serve.py'), 'BLOCK = 0.6\nREVIEW = 0.3\n');
    const { checks } = await check(at('p.csv'), { baseRef: 'HEAD', maxDrop: { 'review.rows': 10 } });
    const drop = checks.find(({ kind }) => kind === 'drop');
    assert.deepEqual([drop.passed, drop.value], [false, between(0.3, 0.45)]);
    assert.match(drop.message, /band from 0.3 .* band from 0.45/);
    writeFileSync(at('cutoff.json'), JSON.stringify({ files: { 'p.csv': WHOLE } }));
    const { segments, review } = await baseOf(at, { kind: 'git', ref: 'HEAD' });
    assert.deepEqual([segments, review.threshold], [undefined, 0.45]);
  });

  it("is another file's own, or else the candidate's", async () => {
    const bandOf = async (own) => {
      const { at } = project({ 'p.csv': { threshold: 0.6, review: 0.4 }, 'b.csv': own }, { 'b.csv': csvOf(ROWS) });
      return (await baseOf(at, { kind: 'file', path: at('b.csv') })).review?.threshold;
    };
    assert.deepEqual(
      [await bandOf({}), await bandOf({ review: 0.2 }), await bandOf({ threshold: 0.3 })],
      [0.4, 0.2, undefined],
    );
  });

  it('is told apart from other segments, so that a trend never mixes them', async () => {
    const { shown } = project();
    const at = (threshold) => ({ threshold: 0.6, thresholdBy: 'country', segmentThresholds: [['DE', threshold]] });
    const policies = [{ threshold: 0.6 }, at(0.7), at(0.8), { goal: 'f1' }, { goal: 'f1', thresholdBy: 'country' }];
    const keys = await Promise.all(
      policies.map(async (options) => summarise('binary', await shown(options)).thresholdKey),
    );
    assert.equal(new Set(keys).size, policies.length);
  });

  it('gets a warning where a threshold for both sides turns it upside down', async () => {
    const { at } = project({ 'p.csv': { review: 0.2 }, 'b.csv': { review: 0.45 } }, { 'b.csv': csvOf(ROWS) });
    const { problems } = await check(at('p.csv'), { base: at('b.csv'), threshold: 0.4 });
    assert.match(problems.map(({ message }) => message).join(), /b\.csv: The review band is upside down/);
  });
});

describe('limits on a policy', () => {
  it('apply to each slice, however few positives it has', async () => {
    const options = {
      threshold: 0.6,
      review: 0.4,
      max: { 'review.rows': 1, 'perDay.reviewed.busy': 500 },
      each: 'country',
    };
    const { checks } = await check(project().at('p.csv'), options);
    const inBand = (country) =>
      ROWS.filter((row) => row.country === country && row.score >= 0.4 && row.score < 0.6).length;
    assert.deepEqual(
      checks.filter(({ slice }) => slice).map(({ slice, value }) => [slice, value]),
      ['DE', 'LU', 'US'].map((country) => [country, inBand(country)]),
    );
    assert.equal(checks.at(-1).passed, true);
  });

  it('say so where there is no band', async () => {
    const { problems } = await check(project().at('p.csv'), { min: { 'review.recall': 0.9 } });
    assert.match(problems[0].message, /"score" has no review band/);
  });

  it('say which ends were tuned on the same rows', async () => {
    const { at } = project(
      {},
      {
        'v.csv': csvOf(
          payments(2).filter(({ country }) => country !== 'US'),
          ['label', 'score', 'country'],
        ),
      },
    );
    const said = async (options) =>
      (await check(at('p.csv'), { ...options, min: { f1: 0.1, 'review.recall': 0.1 } })).checks.map(
        ({ message }) => message,
      );
    const [ofF1, ofBand] = await said({ threshold: 0.7, review: 'recall=0.95' });
    assert.doesNotMatch(ofF1, /tuned/);
    assert.match(ofBand, /The review band was tuned on these same rows/);
    assert.match((await said(WHOLE))[1], /by segment of "country".*The thresholds and the review band were tuned/);
    // The validation file has no dates, and lacks one country.
    const elsewhere = await said({ ...WHOLE, review: 'recall=0.95', tuneOn: at('v.csv') });
    assert.deepEqual(
      elsewhere.map((message) => [/by segment/.test(message), /tuned/.test(message)]),
      [
        [true, false],
        [true, false],
      ],
    );
  });
});
