import { jsonLines } from './files';
import { seeded } from './random';

// Seeded runs of a model of some skill, for every task. A prediction is a list of items, each with a `label` and a `score`.

const logistic = (value) => Number((1 / (1 + Math.exp(-value))).toFixed(5));
const LABELS = [0, 1, 2];
const TYPES = ['PER', 'LOC', 'ORG'];
const pick = (random, count) => Math.floor(random() * count);
const scoreFor = (isTrue, skill, noise) => logistic(skill * (Number(isTrue) - 0.5) + noise());
const byLabel = (prefix, items) => Object.fromEntries(items.map(({ label, score }) => [`${prefix}${label}`, score]));

function tagsOf(spans) {
  const tags = new Array(9).fill('O');
  for (const { place, label } of spans) tags.splice(3 * place, 2, `B-${TYPES[label]}`, `I-${TYPES[label]}`);
  return tags;
}

/** `metric` is the task's main one. `records` gives the lines of one example. */
export const TASK_RUNS = {
  binary: {
    metric: 'f1',
    size: 400,
    truth: (random) => Number(random() < 0.3),
    predict: (truth, skill, noise) => [{ label: 0, score: scoreFor(truth, skill, noise) }],
    records: ({ id, truth, items }) => [{ id, y_true: truth, y_score: items[0].score }],
  },
  multiclass: {
    metric: 'macro.f1',
    size: 400,
    truth: (random) => pick(random, 3),
    predict: (truth, skill, noise) =>
      LABELS.map((label) => ({ label, score: scoreFor(label === truth, skill, noise) })),
    records({ id, truth, items }) {
      const total = items.reduce((sum, { score }) => sum + score, 0);
      const shares = items.map(({ label, score }) => ({ label, score: score === null ? null : score / total }));
      return [{ id, y_true: truth, ...byLabel('prob_', shares) }];
    },
  },
  multilabel: {
    metric: 'macro.f1',
    size: 300,
    truth: (random) => LABELS.map(() => Number(random() < 0.35)),
    predict: (truth, skill, noise) => LABELS.map((label) => ({ label, score: scoreFor(truth[label], skill, noise) })),
    records: ({ id, truth, items }) => [
      {
        id,
        ...Object.fromEntries(truth.map((flag, label) => [`true_tag${label}`, flag])),
        ...byLabel('score_tag', items),
      },
    ],
  },
  ranking: {
    metric: 'ndcgAtK.10',
    size: 100,
    truth: (random) => [pick(random, 8), 8 + pick(random, 8)],
    predict: (truth, skill, noise) =>
      Array.from({ length: 16 }, (_, label) => ({ label, score: scoreFor(truth.includes(label), skill / 2, noise) })),
    records: ({ id, truth, items }) =>
      items.map(({ label, score }) => ({
        query_id: id,
        doc_id: `d${label}`,
        score,
        relevance: Number(truth.includes(label)),
      })),
  },
  spans: {
    metric: 'f1',
    size: 150,
    truth: (random) => LABELS.filter(() => random() < 0.6).map((place) => ({ place, label: pick(random, 3) })),
    predict: (truth, skill, noise) =>
      LABELS.map((place) => {
        const span = truth.find((other) => other.place === place);
        return { place, label: span?.label ?? place, score: scoreFor(span !== undefined, skill, noise) };
      }),
    records: ({ id, truth, items }) => [
      {
        id,
        tokens: tagsOf([]).map((_, place) => `w${place}`),
        true_tags: tagsOf(truth),
        pred_tags: items[0].score === null ? null : tagsOf(items.filter(({ score }) => score >= 0.5)),
      },
    ],
  },
  detection: {
    metric: 'f1',
    size: 100,
    truth: (random) => TASK_RUNS.spans.truth(random),
    predict: (truth, skill, noise) => TASK_RUNS.spans.predict(truth, skill, noise),
    records: ({ id, items }) => items.map((item) => ({ ...boxOf(id, item), score: item.score })),
    labels: (examples) =>
      JSON.stringify({
        images: [
          ...new Map(examples.map(({ id, columns }) => [id, { id, width: 400, height: 300, ...columns }])).values(),
        ],
        categories: LABELS.map((label) => ({ id: label + 1, name: TYPES[label] })),
        annotations: [...new Map(examples.map(({ id, truth }) => [id, truth]))].flatMap(([id, truth]) =>
          truth.map((item) => boxOf(id, item)),
        ),
      }),
  },
};

function boxOf(id, { place, label }) {
  return { image_id: id, category_id: label + 1, bbox: [10 + 120 * place, 100 + (id % 50), 60, 50] };
}

/**
 * The examples of one test set, with one model's predictions. Models on one test set share half of their noise. With
 * `groups`, each model is better on some patients and worse on others.
 */
export function examplesOf(task, { skill, testSet = 1, model = 1, size = task.size, groups = 0 }) {
  const [shared, ofModel] = [seeded(7919 * testSet), seeded(104_729 * testSet + 1_299_709 * model)];
  const noise = () => (shared.normal() + ofModel.normal()) * Math.SQRT1_2;
  const leads = Array.from({ length: groups }, () => 0.7 * ofModel.normal());
  return Array.from({ length: size }, (_, row) => {
    const truth = task.truth(shared);
    // The square makes the groups uneven.
    const group = Math.floor(groups * shared() ** 2);
    const items = task.predict(truth, skill + (leads[group] ?? 0), noise);
    return { id: row + 1, truth, items, columns: groups > 0 ? { patient_id: `p${group}` } : {} };
  });
}

/** The text of a prediction file. An example's `columns` go on each of its lines. */
export function predictionsText(task, examples) {
  const records = examples.flatMap((example) =>
    task.records(example).map((record) => ({ ...record, ...example.columns })),
  );
  return task.labels ? JSON.stringify(records) : jsonLines(records);
}
