import assert from 'node:assert/strict';
import { compareText } from '../../src/cli/comparison-text';
import { evaluationMarkdown } from '../../src/cli/markdown';
import { resultText } from '../../src/cli/result-text';
import { compare, errors, evaluate } from '../../src/engine/api';
import { csv, fileWith, folderWith } from '../support/files';
import { checked } from '../support/gate';
import { seeded } from '../support/random';
import { failureOf } from '../support/results';

/** `lifts` raises the scores of some countries. */
function month(seed, lifts = {}, countries = ['BR', 'DE', 'US']) {
  const random = seeded(seed);
  return Array.from({ length: 3000 }, (_, index) => {
    const country = countries[index % countries.length];
    const truth = Number(random() < 0.15);
    const logit = 2.2 * truth + random.normal() - 1.5 + (lifts[country] ?? 0);
    return {
      date: `2026-0${seed}-${String(1 + Math.floor(random() * 20)).padStart(2, '0')}`,
      country,
      amount: Number((100 * random()).toFixed(2)),
      y_true: truth,
      y_score: Number((1 / (1 + Math.exp(-logit))).toFixed(3)),
    };
  });
}

const without = (rows, name) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => key !== name)));
const textOf = (rows) => csv(Object.keys(rows[0]).join(), rows.map(Object.values));
const countFrom = (rows, threshold) => rows.filter(({ y_score }) => y_score >= threshold).length;
const inCountry = (rows, wanted) => rows.filter(({ country }) => country === wanted);

const MARCH = month(3);
const APRIL = without(month(4, { DE: 1 }), 'y_true');

function folder(files = {}) {
  return folderWith({ 'march.csv': textOf(MARCH), 'april.csv': textOf(APRIL), ...files });
}
const volumes = (path, options = {}, readOptions = {}) =>
  evaluate(path, { readOptions: { noTruth: true, ...readOptions }, options });
const modelOf = async (...args: Parameters<typeof volumes>) => (await volumes(...args)).result.models[0];

describe('scores without labels', () => {
  it('is an error by default, which offers the reading, also where the truth is blank', async () => {
    for (const rows of [APRIL, APRIL.map((row) => ({ ...row, y_true: '' }))]) {
      const path = fileWith(textOf(rows));
      const { code, fix } = await failureOf(path);
      assert.deepEqual([code, fix], ['no-truth', { kind: 'labels-file', hasScores: true }]);
      assert.equal((await modelOf(path, { threshold: 0.8 })).flagged, countFrom(APRIL, 0.8));
    }
  });

  it('counts the flagged, reviewed and passed rows, by day and by slice, and prints no metric that needs labels', async () => {
    const output = await volumes(folder()('april.csv'), { threshold: 0.8, review: 0.5, slice: ['country'] });
    const [{ flagged, review, passed, perDay, slices, precision, recall }] = output.result.models;
    const [high, taken] = [countFrom(APRIL, 0.8), countFrom(APRIL, 0.5)];
    assert.deepEqual([flagged, review.rows, passed, precision, recall], [high, taken - high, 3000 - taken, null, null]);
    assert.equal(perDay.flagged.mean, high / 20);
    assert.deepEqual([slices[0].value, slices[0].flagged], ['DE', countFrom(inCountry(APRIL, 'DE'), 0.8)]);
    const printed = resultText('april.csv', output) + evaluationMarkdown('april.csv', output.result);
    assert.doesNotMatch(printed, /precision|recall|F1|worst|positive/i);
  });

  it('meets a capacity on its own rows, and applies thresholds by segment', async () => {
    const path = folder()('april.csv');
    const top = await modelOf(path, { goal: 'top=100' });
    assert.ok(top.flagged <= 100 && countFrom(APRIL, top.threshold - 0.0015) > 100);
    assert.ok((await modelOf(path, { goal: 'top=10/day' })).perDay.flagged.busy <= 10);
    const given = { threshold: 0.8, thresholdBy: 'country', segmentThresholds: [['DE', 0.9]] };
    const expected = APRIL.filter(({ country, y_score }) => y_score >= (country === 'DE' ? 0.9 : 0.8));
    assert.equal((await modelOf(path, given)).flagged, expected.length);
  });

  it('takes the whole policy from a labelled file, and tunes nothing without one', async () => {
    const at = folder();
    const options = { goal: 'precision=0.7', review: 'recall=0.95', thresholdBy: 'country' };
    const thresholdsOf = ({ threshold, review, segments }) => [
      threshold,
      review.threshold,
      segments.map((segment) => segment.threshold),
    ];
    const [labelled] = (await evaluate(at('march.csv'), { readOptions: {}, options })).result.models;
    assert.deepEqual(
      thresholdsOf(await modelOf(at('april.csv'), options, { tuneOn: at('march.csv') })),
      thresholdsOf(labelled),
    );

    const { models, problems } = (await volumes(at('april.csv'), options)).result;
    assert.deepEqual([models[0].threshold, models[0].goal.reached, models[0].review], [0.5, false, undefined]);
    assert.equal(problems.filter(({ message }) => /needs labels.*--tune-on/.test(message)).length, 2);
  });

  it("takes the positive class's score, and refuses a confidence", async () => {
    const pair = APRIL.map(({ y_score }) => ({ prob_0: (1 - y_score).toFixed(3), prob_1: y_score }));
    assert.equal((await modelOf(fileWith(textOf(pair)))).flagged, countFrom(APRIL, 0.5));
    const sure = APRIL.map(({ y_score }) => ({
      prediction: Number(y_score >= 0.5),
      score: Math.max(y_score, 1 - y_score),
    }));
    assert.match((await failureOf(fileWith(textOf(sure)), { noTruth: true })).message, /confidence/);
  });

  it('lists no errors', async () => {
    await assert.rejects(
      errors(folder()('april.csv'), { readOptions: { noTruth: true }, options: {} }),
      /no row is right or wrong/,
    );
  });

  it('passes limits on volumes only, and never passes with a base', async () => {
    const at = folder();
    const passes = async (line) => (await checked(at, line)).passed;
    const flagged = countFrom(APRIL, 0.5);
    assert.equal(await passes(`april.csv --no-truth --max flagged=${flagged} --max perDay.flagged.max=500`), true);
    for (const line of [
      `april.csv --no-truth --max flagged=${flagged - 1}`,
      'april.csv --no-truth --min recall=0.1',
      'april.csv --no-truth --max fp=5000',
      'april.csv --no-truth --goal recall=0.9 --max flagged=2999',
      'april.csv --no-truth --base march.csv',
      'april.csv --no-truth --base april.csv',
      'march.csv --base april.csv',
    ])
      assert.equal(await passes(line), false, line);
  });
});

describe('a comparison with a file without labels', () => {
  const compared = (at, names, options = {}, readOptions = {}) => compare(names.map(at), { readOptions, options });
  const shiftsOf = async (later, options = {}, readOptions = {}, earlier = MARCH) => {
    const at = folder({ 'march.csv': textOf(earlier), 'april.csv': textOf(later) });
    return (await compared(at, ['march.csv', 'april.csv'], options, readOptions)).comparisons[0];
  };

  it('has no verdict, meets the goal on the labelled file in either order, and names the slice that moved', async () => {
    const [at, options] = [folder(), { goal: 'precision=0.7' }];
    const [{ threshold }] = (await evaluate(at('march.csv'), { readOptions: {}, options })).result.models;
    const rates = [MARCH, APRIL].map((rows) => countFrom(inCountry(rows, 'DE'), threshold) / 1000);
    for (const [names, expected, readOptions] of [
      [['march.csv', 'april.csv'], rates, {}],
      [['march.csv', 'april.csv'], rates, { noTruth: true }],
      [['april.csv', 'march.csv'], rates.toReversed(), {}],
    ]) {
      const result = await compared(at, names, options, readOptions);
      const [{ verdict, shifts }] = result.comparisons;
      assert.equal(verdict, null);
      assert.deepEqual(
        shifts.map(({ column, value, base, now }) => [column, value, base, now]),
        [['country', 'DE', ...expected]],
      );
      assert.doesNotMatch(compareText(result), /precision|recall|better|worse/);
    }
  });

  it('recognises the file where the truth is named for both, and is absent or blank in one', async () => {
    for (const later of [APRIL, APRIL.map((row) => ({ ...row, y_true: '' }))]) {
      const pinned = JSON.stringify({ files: { '*.csv': { truth: 'y_true', goal: 'recall=0.8' } } });
      const at = folder({ 'april.csv': textOf(later), 'cutoff.json': pinned });
      assert.equal((await compared(at, ['march.csv', 'april.csv'])).comparisons[0].shifts[0].value, 'DE');
      assert.equal((await failureOf(at('april.csv'))).fix.hasScores, true);
    }
    assert.equal((await failureOf(folder()('march.csv'), { truth: 'y_ture' })).fix.hasScores, undefined);
  });

  it('still reports the missing labels where neither file has any', async () => {
    await assert.rejects(compared(folder(), ['april.csv', 'april.csv']), /No column holds the true labels/);
  });

  it('never takes a feature for the truth that the later file lacks', async () => {
    for (const name of ['is_mobile', 'gold_member', 'flag']) {
      const withFeature = (rows) => rows.map((row, index) => ({ ...row, [name]: Number(index % 7 === 0) }));
      const { shifts } = await shiftsOf(withFeature(APRIL), {}, {}, withFeature(MARCH));
      assert.equal(shifts?.[0].value, 'DE', name);
    }
  });

  it('lists the values that are new or gone, and finds no shift in dates or in unchanged amounts', async () => {
    const later = without(month(4, {}, ['BR', 'DE', 'FR']), 'y_true');
    const found = await shiftsOf(later, { slice: ['country', 'date', 'amount'] });
    const values = [found.newValues, found.goneValues].map((list) => list.map(({ value }) => value));
    assert.deepEqual([found.shifts, values, found.slicesTested], [[], [['FR'], ['US']], 7]);
  });

  it('counts the unlabelled rows of a partly labelled base', async () => {
    const partly = MARCH.map((row, index) => (row.y_score < 0.5 && index % 5 > 0 ? { ...row, y_true: '' } : row));
    assert.equal((await shiftsOf(APRIL, {}, {}, partly)).flagRate.base, countFrom(MARCH, 0.5) / 3000);
  });

  it('takes a count for that many rows, but not the copies within a group', async () => {
    const [earlier, later] = [MARCH, without(month(4), 'y_true')].map((rows) => rows.slice(0, 150));
    const copied = (rows) => rows.flatMap((row, owner) => Array(40).fill({ ...row, owner: `o${owner}` }));
    const counted = (rows) => rows.map((row) => ({ ...row, n: 40 }));
    const options = { slice: ['country'] };
    const { shifts } = await shiftsOf(copied(later), options, { group: '' }, copied(earlier));
    assert.ok(shifts.length > 0);
    assert.deepEqual((await shiftsOf(counted(later), options, { count: 'n' }, counted(earlier))).shifts, shifts);
    assert.deepEqual((await shiftsOf(copied(later), options, { group: 'owner' }, copied(earlier))).shifts, []);
  });
});
