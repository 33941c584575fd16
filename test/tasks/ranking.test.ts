import fc from 'fast-check';
import assert from 'node:assert/strict';
import { cutoff, cutoffIn } from '../support/cli';
import { example, folderWith, jsonLines, recorded } from '../support/files';
import { holds } from '../support/random';
import { assertNear, evaluationOf, failureOf, resultOf } from '../support/results';

const withQrels = (run, qrels, options = {}) => {
  const path = folderWith({ run, qrels });
  return resultOf(path('run'), { labels: path('qrels') }, options);
};

const ids = fc.uniqueArray(fc.constantFrom(...'abcdefghij'), { minLength: 1 });
const numbered = (most) => ids.chain((own) => fc.tuple(...own.map((id) => fc.tuple(fc.constant(id), fc.nat(most)))));
const queries = fc.array(fc.record({ scores: numbered(3), grades: numbered(2) }), { minLength: 2, maxLength: 5 });

function byDefinition({ scores, grades }, k) {
  const gradeOf = new Map(grades);
  const gains = scores.toSorted((a, b) => b[1] - a[1] || (a[0] < b[0] ? 1 : -1)).map(([id]) => gradeOf.get(id) ?? 0);
  const relevant = grades.filter(([, grade]) => grade > 0).length;
  const found = (places) => gains.slice(0, places).filter(Boolean).length;
  const dcg = (own) => own.slice(0, k).reduce((sum, gain, place) => sum + gain / Math.log2(place + 2), 0);
  return [
    found(k) / k,
    found(k) / relevant,
    Number(found(k) > 0),
    dcg(gains) / dcg([...gradeOf.values()].sort((a, b) => b - a)),
    gains.reduce((sum, gain, place) => sum + (gain ? found(place + 1) / (place + 1) : 0), 0) / relevant,
    gains.some(Boolean) ? 1 / (gains.findIndex(Boolean) + 1) : 0,
  ].map((value) => value || 0);
}

const linesOf = (all, key, lineOf) =>
  all
    .flatMap((own, query) => own[key].map(([id, value], place) => `${lineOf(`q${query}`, id, value, place + 1)}\n`))
    .join('');
const mapOf = (all, key) =>
  JSON.stringify(Object.fromEntries(all.map((own, query) => [`q${query}`, Object.fromEntries(own[key])])));

const LAYOUTS = {
  TREC: (all) => [
    linesOf(all, 'scores', (query, id, score, place) => `${query} Q0 ${id} ${place} ${score}.5 tag`),
    linesOf(all, 'grades', (query, id, grade) => `${query} 0 ${id} ${grade}`),
  ],
  tables: (all) => [
    `qid,doc_id,score\n${linesOf(all, 'scores', (query, id, score) => `${query},${id},${score}.5`)}`,
    `query-id\tcorpus-id\tscore\n${linesOf(all, 'grades', (query, id, grade) => `${query}\t${id}\t${grade}`)}`,
  ],
  'maps of maps': (all) => [mapOf(all, 'scores'), mapOf(all, 'grades')],
};

describe('a ranking', () => {
  for (const [layout, write] of Object.entries(LAYOUTS)) {
    it(`has the metrics of a brute-force count, in its result and on its curve: ${layout}`, () =>
      holds(
        fc.asyncProperty(queries, fc.integer({ min: 1, max: 10 }), async (all, k) => {
          const [run, qrels] = write(all);
          const path = folderWith({ run, qrels });
          const file = await evaluationOf(path('run'), { labels: path('qrels'), task: 'ranking' });
          const [own] = file.result({ top: [k] }).models;
          const mean = (index) => all.reduce((sum, query) => sum + byDefinition(query, k)[index], 0) / all.length;
          for (const [index, key] of ['precisionAtK', 'recallAtK', 'hitRateAtK', 'ndcgAtK'].entries()) {
            assertNear(own[key][k], mean(index));
            assertNear(file.evaluation.rankCurve(0)[key][k - 1], mean(index));
          }
          assertNear(own.meanAveragePrecision, mean(4));
          assertNear(own.meanReciprocalRank, mean(5));
        }),
        60,
      ));
  }

  it('agrees with the four decimals of trec_eval', async () => {
    const names = { P: 'precisionAtK', recall: 'recallAtK', success: 'hitRateAtK', ndcg_cut: 'ndcgAtK' };
    for (const { run, qrels, values } of recorded('ranking')) {
      const [own] = (await withQrels(run, qrels, { top: [3, 10] })).models;
      assertNear(own.meanAveragePrecision, values.map, 5.1e-5);
      assertNear(own.meanReciprocalRank, values.recip_rank, 5.1e-5);
      for (const [name, key] of Object.entries(names))
        for (const k of [3, 10]) assertNear(own[key][k], values[`${name}_${k}`], 5.1e-5);
    }
  });

  describe('with judged queries that it lacks', () => {
    const run = (count) =>
      Array.from({ length: count }, (_, query) => `${query} Q0 a 1 2.5 t\n${query} Q0 b 2 1.5 t\n`).join('');
    const qrels = Array.from({ length: 8 }, (_, query) => `${query} 0 a 1\n`).join('');
    const path = folderWith({ more: run(9), most: run(6), few: run(5), qrels });
    const read = async (name, missing) => {
      const { rows, models } = await resultOf(path(name), { labels: path('qrels'), missing });
      return [rows, models[0].meanReciprocalRank];
    };

    it('scores them 0, and leaves out a query that nobody judged', async () => {
      assert.deepEqual(await read('most'), [8, 6 / 8]);
      assert.deepEqual(await read('more'), [8, 1]);
    });

    it('asks if it has under three quarters of them', async () => {
      assert.equal((await failureOf(path('few'), { labels: path('qrels') })).code, 'unmatched-ids');
      assert.deepEqual(await read('few', 'wrong'), [8, 5 / 8]);
      assert.deepEqual(await read('few', 'skip'), [5, 1]);
    });
  });

  it('counts only grades from the least grade as relevant', async () => {
    const path = folderWith({ run: '1 Q0 a 1 2.5 t\n1 Q0 b 2 1.5 t\n', qrels: '1 0 a 1\n1 0 b 2\n' });
    const rank = async (minGrade) =>
      (await resultOf(path('run'), { labels: path('qrels'), minGrade })).models[0].meanReciprocalRank;
    assert.deepEqual([await rank(undefined), await rank(2)], [1, 1 / 2]);
  });

  it('is the default for query and document ids beside a score, and says what the judgements cannot show', async () => {
    const rows = Array.from(
      { length: 40 },
      (_, row) => `q${row >> 2},d${row},${Number(row % 4 === 1 && row > 8)},${1 - (row % 4) / 4}\n`,
    );
    const path = folderWith({ 'p.csv': `query_id,doc_id,label,score\n${rows.join('')}` })('p.csv');
    const { task, models, problems } = await resultOf(path);
    assert.deepEqual([task, models[0].meanReciprocalRank], ['ranking', 8 / 2 / 10]);
    assert.match(problems.find(({ code }) => code === 'unanswerable-queries').message, /^2 /);
    assert.ok(problems.some(({ code }) => code === 'recall-by-construction'));
    assert.equal((await resultOf(path, { task: 'binary' })).rows, 40);
  });

  it('lists the worst query first, with its ranked and its missed documents', () => {
    const { task, rows } = JSON.parse(cutoff('errors', 'search.jsonl', '--json').stdout);
    assert.deepEqual([task, rows[0].cells.question], ['ranking', 'undo a deletion']);
    const relevant = rows[0].documents.filter(({ grade }) => grade > 0).map(({ id, place }) => [id, place]);
    assert.deepEqual(relevant, [
      ['version-history', 6],
      ['restore-file', null],
    ]);
  });

  it('calls reversed rankings worse, and writes a report of both', () => {
    const records = example('search.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const path = folderWith({
      'a.jsonl': jsonLines(records),
      'b.jsonl': jsonLines(records.map((own) => ({ ...own, retrieved: own.retrieved.toReversed() })).reverse()),
    });
    const { comparisons, leaderboard } = JSON.parse(cutoffIn(path(), 'compare', 'a.jsonl', 'b.jsonl', '--json').stdout);
    assert.deepEqual(
      [comparisons[0].verdict, comparisons[0].sharedRows, leaderboard[1].againstBest],
      ['worse', 36, 'worse'],
    );
    assert.match(cutoffIn(path(), 'report', 'a.jsonl', 'b.jsonl', '--rows', '3', '-o', '-').stdout, /undo a deletion/);
  });

  it('warns where the ranks put low scores first, and orders distances when told to', async () => {
    const run = [1, 2].flatMap((query) => [1, 2, 3].map((rank) => `${query} Q0 d${rank} ${rank} ${rank}.5 mine\n`));
    const path = folderWith({ run: run.join(''), qrels: '1 0 d1 1\n2 0 d1 1\n' });
    const read = async (lowerIsPositive) => {
      const { models, problems } = await resultOf(path('run'), { labels: path('qrels'), lowerIsPositive });
      return [models[0].meanReciprocalRank, problems.some(({ code }) => code === 'inverted-scores')];
    };
    assert.deepEqual(await read(undefined), [1 / 3, true]);
    assert.deepEqual(await read(true), [1, false]);
  });

  it('evaluates each run in one TREC file as a model', async () => {
    const run = [...'abc'].map((tag) => `1 Q0 ${tag}1 1 0.9 ${tag}\n1 Q0 ${tag}2 2 0.4 ${tag}\n`).join('');
    const { models } = await withQrels(run, '1 0 a1 1\n1 0 b2 1\n');
    assert.deepEqual(Object.fromEntries(models.map(({ name, meanReciprocalRank }) => [name, meanReciprocalRank])), {
      a: 1,
      b: 0.5,
      c: 0,
    });
  });

  it('refuses a query with more than a million documents', async () => {
    const run = Array.from({ length: 1_000_001 }, (_, place) => `1 Q0 ${place} ${place + 1} ${-place} t\n`).join('');
    const path = folderWith({ run, qrels: '1 0 7 1\n' });
    assert.match((await failureOf(path('run'), { labels: path('qrels') })).message, /1,000,000 documents/);
  });
});
