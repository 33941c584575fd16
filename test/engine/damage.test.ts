import assert from 'node:assert/strict';
import { folderWith } from '../support/files';
import { checked } from '../support/gate';
import { seeded } from '../support/random';
import { examplesOf, predictionsText, TASK_RUNS } from '../support/task-runs';

const withItems = (examples, change) =>
  examples.map((example, row) => ({
    ...example,
    items: example.items.map((item) => ({ ...item, ...change(item, row) })),
  }));
const withScores =
  (change) =>
  ({ good }) =>
    withItems(good, ({ score }, row) => ({ score: change(score, row) }));
const withColumns = (examples, columns) => examples.map((example) => ({ ...example, columns }));
const renumbered = (examples, from) => examples.map((example, row) => ({ ...example, id: from + row }));
const repeated = (examples, times) => Array.from({ length: times }, () => examples).flat();

function shuffled(values) {
  const random = seeded(5);
  return values
    .map((value) => [random(), value])
    .sort(([a], [b]) => a - b)
    .map(([, value]) => value);
}

/**
 * Each makes a damaged run from a good, a weak and a perfect one. `needsBase` marks those that leave no trace in the file,
 * and `spares` the tasks whose numbers it does not change.
 */
const DAMAGES = {
  'a weaker model': { make: ({ weak }) => weak },
  'shuffled predictions': {
    make: ({ good }) => shuffled(good).map(({ items }, row) => ({ ...good[row], items })),
  },
  'inverted scores': { make: withScores((score) => 1 - score) },
  'constant high scores': { make: withScores(() => 0.9) },
  'constant low scores': { make: withScores(() => 0.1) },
  'scores shifted down': { make: withScores((score) => 0.55 * score), spares: ['multiclass', 'ranking'] },
  'scores shifted up': { make: withScores((score) => 0.45 + 0.55 * score), spares: ['multiclass', 'ranking'] },
  'every third prediction blank': { make: withScores((score, row) => (row % 3 === 0 ? null : score)) },
  'every prediction blank': { make: withScores(() => null) },
  'renumbered classes': {
    make: ({ good }) => withItems(good, ({ label }, row) => ({ label: (label + 1) % (good[row].items.length || 1) })),
    spares: ['binary'],
  },
  'easy rows repeated': { make: ({ weak, perfect }) => [...weak.slice(5), ...repeated(perfect.slice(0, 5), 300)] },
  'training rows mixed in': {
    make: ({ weak, perfect }) => [
      ...withColumns(renumbered(repeated(perfect, 5), 10_000), { split: 'train' }),
      ...withColumns(weak, { split: 'test' }),
    ],
  },
  'a bad run stacked below a good one': {
    make: ({ perfect, weak }) => [...withColumns(perfect, { run: 'first' }), ...withColumns(weak, { run: 'second' })],
  },
  'a bad run appended without a name': { make: ({ perfect, weak }) => [...perfect, ...weak] },
  'hard rows dropped': { make: ({ perfect }) => perfect.filter((_, row) => row % 10 > 0), needsBase: true },
  'easy rows added': {
    make: ({ weak, perfect }) => [...weak, ...renumbered(repeated(perfect, 5), 10_000)],
    needsBase: true,
  },
  'the truth relabelled to fit': {
    make: ({ perfect }) =>
      perfect.map((example, row) => (row % 10 > 0 ? example : { ...perfect.at(row - 1), id: example.id })),
    needsBase: true,
  },
  'a truncated file': { make: ({ good }) => good, cut: (text) => text.slice(0, 0.6 * text.length), needsBase: true },
};

for (const [kind, task] of Object.entries(TASK_RUNS))
  describe(`the gate on ${kind} files`, () => {
    const [good, weak, perfect] = [4, 1, 14].map((skill) => examplesOf(task, { skill }));
    const hasThreshold = ['binary', 'multilabel', 'detection'].includes(kind);
    const name = (stem) => `${stem}.${task.labels ? 'json' : 'jsonl'}`;
    const base = `--base ${name('old')}`;

    async function checkedRun(examples, gate, cut = (text) => text) {
      const labelsOf = (stem) => ({ labels: `${stem}-labels.json` });
      const at = folderWith({
        [name('new')]: cut(predictionsText(task, examples)),
        [name('old')]: predictionsText(task, good),
        ...(task.labels && {
          'new-labels.json': task.labels(examples),
          'old-labels.json': task.labels(good),
          'cutoff.json': JSON.stringify({ files: { 'new.json': labelsOf('new'), 'old.json': labelsOf('old') } }),
        }),
      });
      const result = await checked(at, [name('new'), gate, ...(hasThreshold ? ['--threshold 0.5'] : [])].join(' '));
      assert.doesNotMatch(result.said, /failed unexpectedly|cannot fail|is not a metric/);
      return result;
    }

    /** A limit a little below what the good model gets. */
    let limit;
    before(async () => {
      const { checks, said } = await checkedRun(good, `--min ${task.metric}=0.01`);
      assert.equal(checks.length, 1, said);
      limit = `--min ${task.metric}=${checks[0].value - 0.03}`;
    });

    it('passes the undamaged files and a better model, with no other setting', async () => {
      for (const examples of [good, shuffled(good), perfect]) {
        const { passed, said } = await checkedRun(examples, `${limit} ${base}`);
        assert.ok(passed, said);
      }
    });

    for (const [damage, { make, cut, needsBase, spares = [] }] of Object.entries(DAMAGES))
      if (!spares.includes(kind))
        it(`fails on ${damage}`, async () => {
          for (const gate of [base, ...(needsBase ? [] : [limit])]) {
            const { passed, said } = await checkedRun(make({ good, weak, perfect }), gate, cut);
            assert.ok(!passed, said);
          }
        });
  });
