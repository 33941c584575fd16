import assert from 'node:assert/strict';
import { compare, errors, evaluate, open } from '../../src/engine/api';
import { csv, fileWith, folderWith } from '../support/files';
import { checked } from '../support/gate';
import { seeded } from '../support/random';

const OFFSETS = { BR: 1.5, DE: 0, US: -1, XX: 0 };

/** Scores mean the same within a country, and are shifted between countries. Three digits leave many ties. */
function month(seed, count = 2400, offsets = OFFSETS) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, id) => {
    const country = id % 100 === 0 ? 'XX' : ['BR', 'DE', 'US'][id % 3];
    const truth = Number(random() < 0.15);
    const score = Number((1 / (1 + Math.exp(1.5 - 2.2 * truth - random.normal() - offsets[country]))).toFixed(3));
    return {
      id,
      date: `2026-03-${String(1 + Math.floor(random() * 20)).padStart(2, '0')}`,
      country,
      y_true: truth,
      y_score: score,
    };
  });
}

const textOf = (rows) => csv(Object.keys(rows[0]).join(), rows.map(Object.values));
const resultOf = async (path, options, readOptions = {}) => (await evaluate(path, { readOptions, options })).result;
const modelOf = async (rows, options, readOptions) =>
  (await resultOf(fileWith(textOf(rows)), options, readOptions)).models[0];
const positivesIn = (rows) => rows.filter(({ y_true }) => y_true === 1).length;
const ROWS = month(1);

/** The rule as the manual states it. */
function decisionsOf({ threshold, review, segments = [] }, rows) {
  const thresholdOf = ({ country }) => segments.find(({ value }) => value === country)?.threshold ?? threshold;
  const flagged = rows.filter((row) => row.y_score >= thresholdOf(row));
  return { flagged, band: rows.filter((row) => row.y_score < thresholdOf(row) && row.y_score >= review?.threshold) };
}

const daysOver = (rows, capacity) =>
  [...new Set(ROWS.map(({ date }) => date))].filter((day) => rows.filter(({ date }) => date === day).length > capacity)
    .length;
const nextBelow = (rows, threshold) => Math.max(...rows.flatMap(({ y_score }) => (y_score < threshold ? y_score : [])));

describe('a review band', () => {
  for (const [name, rules] of Object.entries({
    'one threshold': { threshold: 0.8 },
    'thresholds by segment': { goal: 'precision=0.8', thresholdBy: 'country' },
  }))
    describe(`below ${name}`, () => {
      it('counts its rows, its positives and the recall with them', async () => {
        const model = await modelOf(ROWS, { ...rules, review: 0.6 });
        const { flagged, band } = decisionsOf(model, ROWS);
        assert.deepEqual(
          [model.tp + model.fp, model.review.rows, model.review.positives],
          [flagged.length, band.length, positivesIn(band)],
        );
        assert.equal(model.review.recall, positivesIn([...flagged, ...band]) / positivesIn(ROWS));
        assert.deepEqual([model.perDay.days, model.perDay.reviewed.mean], [20, band.length / 20]);
      });

      it('is the smallest that reaches a recall', async () => {
        const model = await modelOf(ROWS, { ...rules, review: 'recall=0.9' });
        const { flagged, band } = decisionsOf(model, ROWS);
        const lowest = Math.min(...band.map(({ y_score }) => y_score));
        assert.ok(model.review.recall >= 0.9);
        assert.ok(
          positivesIn([...flagged, ...band.filter(({ y_score }) => y_score > lowest)]) < 0.9 * positivesIn(ROWS),
        );
      });

      it('is the widest that keeps a capacity on 19 of 20 days', async () => {
        const model = await modelOf(ROWS, { ...rules, review: 'top=12/day' });
        const wider = { ...model, review: { threshold: nextBelow(ROWS, model.review.threshold) } };
        assert.ok(daysOver(decisionsOf(model, ROWS).band, 12) <= 1 && model.perDay.reviewed.busy <= 12);
        assert.ok(daysOver(decisionsOf(wider, ROWS).band, 12) > 1);
      });

      it('is empty while its goal is out of reach', async () => {
        const { review } = await modelOf(ROWS, { ...rules, review: 'recall=0.9999@0.95' });
        assert.deepEqual([review.goal.reached, review.rows], [false, 0]);
      });

      it('lists its rows', async () => {
        const options = { ...rules, review: 'top=50' };
        const { total, rows } = await errors(fileWith(textOf(ROWS)), {
          readOptions: {},
          options,
          cell: 'band',
          limit: 99,
        });
        const { band } = decisionsOf(await modelOf(ROWS, options), ROWS);
        assert.ok(total <= 50 && total > 40);
        assert.deepEqual(
          rows.map(({ cells }) => Number(cells.id)).sort((a, b) => a - b),
          band.map(({ id }) => id),
        );
      });
    });

  it('is empty where the flagged rows alone meet its goal', async () => {
    const { review } = await modelOf(ROWS, { threshold: 0.3, review: 'recall=0.5' });
    assert.deepEqual([review.rows, review.threshold, review.goal.reached], [0, 0.3, true]);
  });

  it('lies above the threshold where lower scores are positive', async () => {
    const negated = ROWS.map((row) => ({ ...row, y_score: -row.y_score }));
    const [usual, turned] = await Promise.all([
      modelOf(ROWS, { threshold: 0.8, review: 'top=12/day' }),
      modelOf(negated, { threshold: -0.8, review: 'top=12/day' }, { lowerIsPositive: true }),
    ]);
    assert.deepEqual({ ...turned.review, threshold: -turned.review.threshold }, usual.review);
  });

  it('gives counts what it gives repeated rows', async () => {
    const counted = ROWS.map((row) => ({ ...row, count: 1 + (row.id % 2) }));
    const repeated = counted.flatMap(({ count, id, ...row }) => (id % 2 ? Array(count).fill(row) : row));
    const options = { threshold: 0.8, review: 'top=20/day' };
    const [a, b] = await Promise.all([modelOf(counted, options, { count: 'count' }), modelOf(repeated, options)]);
    assert.deepEqual([a.review, a.perDay], [b.review, b.perDay]);
  });

  it('leaves room for the rows that have no label yet', async () => {
    const partly = ROWS.map((row) => ({ ...row, y_true: row.id % 2 ? '' : row.y_true }));
    const options = { threshold: 0.8, review: 'top=12/day' };
    const [a, b] = await Promise.all([modelOf(partly, options), modelOf(ROWS, options)]);
    assert.deepEqual([a.review.threshold, a.perDay], [b.review.threshold, b.perDay]);
  });

  it('fails a limit by day while some rows have no date', async () => {
    const at = folderWith({ 'p.csv': textOf(ROWS.map((row) => (row.id % 4 ? row : { ...row, date: '' }))) });
    const line = 'p.csv --review top=12/day --max perDay.reviewed.busy=12';
    const { passed, said } = await checked(at, line);
    assert.deepEqual([passed, /600 rows have no date/.test(said)], [false, true]);
    assert.equal((await checked(at, `${line} --where date!=`)).passed, true);
  });

  const errorOf = async (rows, options) =>
    (await resultOf(fileWith(textOf(rows)), options)).problems.find(({ severity }) => severity === 'error');
  const undated = ROWS.map(({ y_true, y_score }) => ({ y_true, y_score }));
  for (const [name, rows, options, code, cause] of [
    ['is upside down', ROWS, { threshold: 0.2, review: 0.8 }, 'bad-option', /upside down.*--review below/],
    [
      'has a goal out of reach',
      ROWS,
      { review: 'recall=0.9999@0.95' },
      'goal-unreachable',
      /out of reach.*band is empty/,
    ],
    ['has a capacity and no dates', undated, { review: 'top=5/day' }, 'goal-unreachable', /no column of dates/],
    [
      'has a capacity and two dates',
      ROWS.map((row) => ({ ...row, paid: row.date })),
      { review: 'top=5/day' },
      'goal-unreachable',
      /--date-column/,
    ],
    [
      'has a capacity that ties exceed',
      ROWS.map((row) => ({ ...row, y_score: Math.round(row.y_score) / 2 + 0.1 })),
      { threshold: 0.9, review: 'top=2/day' },
      'goal-unreachable',
      /2 reviewed a day.*highest score alone/,
    ],
  ])
    it(`says so if it ${name}`, async () => {
      const found = await errorOf(rows, options);
      assert.equal(found.code, code);
      assert.match(found.message, cause);
    });
});

describe('a daily capacity as the goal', () => {
  it('flags as much as 19 of 20 days allow, by the column that is named', async () => {
    const rows = ROWS.map((row) => ({ paid: '2026-04-01', ...row }));
    const model = await modelOf(rows, { goal: 'top=10/day', dateColumn: 'date' });
    assert.ok(daysOver(decisionsOf(model, ROWS).flagged, 10) <= 1);
    assert.ok(daysOver(decisionsOf({ threshold: nextBelow(ROWS, model.threshold) }, ROWS).flagged, 10) > 1);
  });
});

describe('thresholds by segment', () => {
  const options = { goal: 'precision=0.8', thresholdBy: 'country' };
  const countsOf = ({ tp, fp, fn, tn }) => ({ tp, fp, fn, tn });

  it('are those of each segment alone, and the shared one where positives are few', async () => {
    const model = await modelOf(ROWS, options);
    const shared = await modelOf(ROWS, { goal: options.goal });
    for (const segment of model.segments.slice(0, 3)) {
      const alone = await modelOf(
        ROWS.filter(({ country }) => country === segment.value),
        { goal: options.goal },
      );
      assert.deepEqual([segment.threshold, countsOf(segment)], [alone.threshold, countsOf(alone)]);
    }
    assert.deepEqual(
      [model.segments[3].value, model.segments[3].threshold, model.threshold],
      ['XX', shared.threshold, shared.threshold],
    );
    assert.equal(model.averagePrecision, shared.averagePrecision);
  });

  it('give the errors, the slices, a narrowed panel and a comparison the same decisions', async () => {
    const at = folderWith({ 'p.csv': textOf(ROWS), 'shuffled.csv': textOf(ROWS.toReversed()) });
    const request = { readOptions: {}, options };
    const model = (await resultOf(at('p.csv'), { ...options, slice: ['country'] })).models[0];
    assert.equal((await errors(at('p.csv'), request)).total, model.fp + model.fn);
    const { session } = await open({ path: at('p.csv'), ...request });
    for (const segment of model.segments) {
      const { result } = await session.view({ ...options, narrow: { column: 'country', value: segment.value } }, true);
      const slice = model.slices.find(({ value }) => value === segment.value);
      assert.deepEqual([countsOf(slice), countsOf(result.models[0])], [countsOf(segment), countsOf(segment)]);
    }
    const [{ fixed, broken, delta }] = (await compare([at('shuffled.csv'), at('p.csv')], request)).comparisons;
    assert.deepEqual([fixed, broken, delta.f1], [0, 0, 0]);
  });

  it('are limited in each slice', async () => {
    const at = folderWith({ 'p.csv': textOf(ROWS) });
    const line = 'p.csv --goal precision=0.8 --min precision=0.8 --each country';
    assert.deepEqual(
      [(await checked(at, line)).passed, (await checked(at, `${line} --threshold-by country`)).passed],
      [false, true],
    );
  });

  it('are taken from a validation file, where an unseen value gets the shared one', async () => {
    const next = month(2).map((row) => ({ ...row, country: row.country === 'US' ? 'CA' : row.country }));
    const at = folderWith({ 'val.csv': textOf(ROWS), 'next.csv': textOf(next) });
    const tuned = await modelOf(ROWS, options);
    const model = (await resultOf(at('next.csv'), options, { tuneOn: at('val.csv') })).models[0];
    assert.equal(model.tp + model.fp, decisionsOf(tuned, next).flagged.length);
    assert.equal(model.segments.find(({ value }) => value === 'CA').threshold, tuned.threshold);
  });

  it('can be given as numbers', async () => {
    const model = await modelOf(ROWS, { threshold: 0.5, thresholdBy: 'country', segmentThresholds: [['BR', 0.9]] });
    assert.equal(
      model.tp + model.fp,
      ROWS.filter(({ country, y_score }) => y_score >= (country === 'BR' ? 0.9 : 0.5)).length,
    );
  });

  it('gain on new data only where the segments differ', async () => {
    const alike = month(1, 2400, { BR: 0, DE: 0, US: 0, XX: 0 });
    const gains = await Promise.all([ROWS, alike].map((rows) => modelOf(rows, { goal: 'f1', thresholdBy: 'country' })));
    assert.deepEqual(
      gains.map(({ segmentGain }) => segmentGain.isClear),
      [true, false],
    );
    assert.ok(gains.every(({ goal, f1 }) => goal.expected.f1 < f1));
  });

  it('name a segment in which the goal is out of reach', async () => {
    const rows = ROWS.map((row) => (row.country === 'DE' ? { ...row, y_score: 0.3 } : row));
    const { problems } = await resultOf(fileWith(textOf(rows)), options);
    assert.match(problems.find(({ code }) => code === 'goal-unreachable').message, /"country" is "DE"/);
  });

  it('are refused without a goal, or by a column of scores', async () => {
    await assert.rejects(modelOf(ROWS, { thresholdBy: 'country' }), /needs a goal/);
    await assert.rejects(modelOf(ROWS, { ...options, thresholdBy: 'y_score' }), /another column/);
  });
});
