import fc from 'fast-check';
import assert from 'node:assert/strict';
import { loadFile } from '../../src/engine/load';
import { fileWith, jsonLines } from '../support/files';
import { holds, seeded } from '../support/random';
import { binaryRows, coin, predicted, score, table, truth } from '../support/reading';
import { assertNear, failureOf, resultOf } from '../support/results';

const ROWS = binaryRows(300, 3);
const topic = (flag, { i }) => ['billing', 'login', 'other'][(i + 2 * flag) % 3];

/** Files that are read without a question. */
const FILES = [
  { y_true: truth, y_score: score },
  { label: truth, prob: score, pred: predicted },
  { churned: truth, score },
  { churn: truth, churn_pred: predicted },
  { y_true: truth, xgb: score },
  { target: truth, mine: score },
  { actual: truth, predicted },
  { gold_answer: truth, model_score: score },
  { topic: (row) => topic(row.y, row), prediction: (row) => topic(row.h, row) },
];

/** Unrelated columns with tempting names, each made from a uniform number. */
const flag = (number) => Number(number < 0.4);
const DECOYS = {
  ...Object.fromEntries(
    'gold_member real_estate has_reference is_human class category response expected_churn target_group smoker observed_rain'
      .split(' ')
      .map((name) => [name, flag]),
  ),
  risk_score: (number) => number,
  rain_prob: (number) => number,
  ratio: (number) => number,
  credit_score: (number) => 300 + Math.floor(500 * number),
  real_income: (number) => 1e4 * number,
  label_source: (number) => ['crowd', 'rule', 'expert'][Math.floor(3 * number)],
  reference: (number) => `R${Math.floor(1e9 * number)}`,
};

/** The truth, and the first model with its numbers; or `question`. */
async function outcomeOf(columns) {
  const attempt = await loadFile({ path: fileWith(table(columns, ROWS)), readOptions: {}, options: {} });
  if (attempt.failure?.readings) return 'question';
  assert.ok(attempt.file, attempt.failure?.message);
  const { truth: truthName, models } = attempt.file.result({});
  return [truthName, models[0].name, models[0].accuracy, models[0].rocAuc];
}

describe('the chooser', () => {
  it('gives the same reading in any order of the columns', async () => {
    for (const columns of FILES) {
      const reversed = Object.fromEntries(Object.entries(columns).reverse());
      assert.notEqual(await outcomeOf(columns), 'question');
      assert.deepEqual(await outcomeOf(reversed), await outcomeOf(columns));
    }
  });

  it('gives the same reading or a question beside unrelated columns with tempting names, never another number', () =>
    holds(
      fc.asyncProperty(
        fc.constantFrom(...FILES),
        fc.subarray(Object.keys(DECOYS), { minLength: 1, maxLength: 4 }),
        fc.nat(),
        async (columns, decoys, seed) => {
          const random = seeded(seed);
          const all = [...Object.entries(columns), ...decoys.map((name) => [name, () => DECOYS[name](random())])];
          const mixed = all.map((entry) => ({ entry, place: random() })).sort((a, b) => a.place - b.place);
          const outcome = await outcomeOf(Object.fromEntries(mixed.map(({ entry }) => entry)));
          if (outcome !== 'question') assert.deepEqual(outcome, await outcomeOf(columns));
        },
      ),
      200,
    ));

  it('reports a bad model as bad where the names leave no doubt', async () => {
    const columns = { y_true: coin, y_score: score, gold_member: truth, is_large: predicted, leak: (row) => row.noise };
    assert.deepEqual((await outcomeOf(columns)).slice(0, 2), ['y_true', 'y_score']);
  });

  it('asks no more once any of the offered readings is chosen', async () => {
    const path = fileWith(
      table(
        {
          gold_member: coin,
          churned: truth,
          risk_score: ({ i }) => (i % 7) / 7,
          mine: score,
          correct: ({ i }) => i % 2,
        },
        ROWS,
      ),
    );
    const { readings } = await failureOf(path);
    assert.equal(readings.length, 3);
    for (const { readOptions } of readings) assert.equal((await resultOf(path, readOptions)).truth, readOptions.truth);
  });

  it('takes a column of spans with no counterpart for an extra column of a classifier', async () => {
    const records = ROWS.map(({ y, h }) => ({ y_true: y, y_pred: h, entities: [{ start: 0, end: 3, type: 'PER' }] }));
    assert.equal((await resultOf(fileWith(jsonLines(records)))).task, 'binary');
  });
});

describe('the hits of a retrieval log', () => {
  const QUERIES = Array.from({ length: 12 }, (_, query) => [0, 1, 2].map((place) => `c${3 * query + place}`));
  /** The second hit is the only relevant one. */
  const logWith = (columnsOf, truthName = 'relevant') =>
    fileWith(jsonLines(QUERIES.map((ids) => ({ ...columnsOf(ids), [truthName]: [ids[1]] }))), 'log.jsonl');
  const asRecords = (recordOf) => (ids) => ({ retrieved: ids.map(recordOf) });
  const LAYOUTS = {
    'in a list inside a list': (ids) => ({ retrieved: [ids] }),
    'beside another kind of id': asRecords((id) => ({ doc_id: `d${id}`, chunk_id: id, score: 0.5 })),
    "in each record's metadata": asRecords((id) => ({ page_content: `On ${id}.`, metadata: { key: id } })),
    'beside a list of their texts': (ids) => ({ retrieved: ids, retrieved_texts: ids.map((id) => `On ${id}.`) }),
  };
  for (const [where, columnsOf] of Object.entries(LAYOUTS))
    it(`are found ${where}`, async () => {
      const { models, problems } = await resultOf(logWith(columnsOf));
      assert.equal(models.length, 1);
      assertNear(models[0].meanReciprocalRank, 0.5);
      assert.deepEqual(
        problems.filter(({ severity }) => severity !== 'info'),
        [],
      );
    });

  it('stay a model where they find nothing', async () => {
    const { models } = await resultOf(logWith((ids) => ({ retrieved: ids, reranked: ['x1', 'x2'] })));
    assert.deepEqual(
      models.map((model) => model.meanReciprocalRank),
      [0.5, 0],
    );
  });

  it('are a question where two keys meet the truth, unless the truth is named after one', async () => {
    const columnsOf = asRecords((id, place, ids) => ({ doc_id: ids[(place + 1) % 3], chunk_id: id }));
    const { readings } = await failureOf(logWith(columnsOf));
    const chosen = await Promise.all(readings.map(({ readOptions }) => resultOf(logWith(columnsOf), readOptions)));
    assert.deepEqual(
      chosen.map(({ models }) => models[0].meanReciprocalRank),
      [1, 0.5],
    );
    assertNear((await resultOf(logWith(columnsOf, 'relevant_chunk_ids'))).models[0].meanReciprocalRank, 0.5);
  });
});
