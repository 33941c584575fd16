import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { cutoff, cutoffIn } from '../support/cli';
import { example, EXAMPLES, fileWith, folderWith, jsonLines, recorded } from '../support/files';
import { holds } from '../support/random';
import { assertNear, evaluationOf, failureOf, resultOf } from '../support/results';

const tag = fc.constantFrom('O', 'O', ...[...'BIES'].flatMap((part) => [`${part}-X`, `${part}-Y`]));
const sentences = fc
  .array(fc.array(fc.tuple(tag, tag), { minLength: 1, maxLength: 7 }), { maxLength: 6 })
  .map((all) => [
    [
      ['B-X', 'B-X'],
      ['O', 'O'],
    ],
    ...all,
  ]);

/** Tries every range of tokens. */
function spansByDefinition(tags) {
  const continues = (at) =>
    at > 0 &&
    at < tags.length &&
    /^[BI]/.test(tags[at - 1]) &&
    /^[IE]/.test(tags[at]) &&
    tags[at].slice(2) === tags[at - 1].slice(2);
  return tags.flatMap((first, start) =>
    tags.flatMap((_, last) => {
      const isWhole = last >= start && tags.every((_, at) => at <= start || at > last || continues(at));
      return first !== 'O' && isWhole && !continues(start) && !continues(last + 1)
        ? { start, end: last + 1, label: first.slice(2) }
        : [];
    }),
  );
}

function countsByDefinition(all) {
  const counts = { tp: 0, wrongType: 0, wrongBoundary: 0, spurious: 0, missed: 0, support: 0 };
  for (const tokens of all) {
    const [truth, predicted] = [0, 1].map((side) => spansByDefinition(tokens.map((own) => own[side])));
    const overlap = (a, b) => a.start < b.end && b.start < a.end;
    for (const span of predicted) {
      const same = truth.find(({ start, end }) => start === span.start && end === span.end);
      counts[
        same
          ? same.label === span.label
            ? 'tp'
            : 'wrongType'
          : truth.some((own) => overlap(own, span))
            ? 'wrongBoundary'
            : 'spurious'
      ]++;
    }
    counts.missed += truth.filter((own) => !predicted.some((span) => overlap(own, span))).length;
    counts.support += truth.length;
  }
  return counts;
}

const side = (tokens, index) => tokens.map((own) => own[index]);
const LAYOUTS = {
  CoNLL: (all) =>
    all.map((tokens) => tokens.map(([t, p], at) => `${['"', '#', 'NA'][at % 3]} ${t} ${p}\n`).join('')).join('\n'),
  'lists of tags': (all) =>
    jsonLines([...all, [['O', 'O']]].map((own) => ({ labels: side(own, 0), predictions: side(own, 1) }))),
  offsets: (all) =>
    jsonLines(
      [...all, []].map((own) => ({
        gold: spansByDefinition(side(own, 0)),
        predicted: spansByDefinition(side(own, 1)),
      })),
    ),
};

const ENTITIES = join(EXAMPLES, 'entities.conll');

describe('spans', () => {
  for (const [layout, write] of Object.entries(LAYOUTS)) {
    it(`have the counts of a brute-force search: ${layout}`, () =>
      holds(
        fc.asyncProperty(sentences, async (all) => {
          const [{ tp, fn, errors }] = (await resultOf(fileWith(write(all), 'tagged'))).models;
          assert.deepEqual({ tp, ...errors, support: tp + fn }, countsByDefinition(all));
        }),
        60,
      ));
  }

  it('agree with seqeval', async () => {
    for (const { text, values } of recorded('spans')) {
      const [own] = (await resultOf(fileWith(text, 'tagged.conll'))).models;
      const averages = { 'micro avg': own, 'macro avg': own.macro, 'weighted avg': own.weighted };
      for (const [name, expected] of Object.entries(values)) {
        const { precision, recall, f1 } = averages[name] ?? own.classes.find(({ label }) => label === name);
        [precision, recall, f1].forEach((value, index) => assertNear(value ?? 0, expected[index]));
      }
    }
  });

  it('have a curve with the exact counts of each threshold, which ends below a recall of 1', async () => {
    const file = await evaluationOf(ENTITIES);
    const [{ curve, histogram }] = file.evaluation.plots(file.resolve({})).models;
    assert.deepEqual([curve.missed, histogram.positives.reduce((a, b) => a + b)], [9, 40]);
    for (const [index, threshold] of curve.thresholds.entries()) {
      const [{ tp, fp }] = file.result({ threshold }).models;
      assert.deepEqual([tp, fp], [curve.tp[index], curve.fp[index]]);
    }
  });

  it('give a type its own threshold only where a rule names it, or each is to have one', async () => {
    const file = await evaluationOf(ENTITIES);
    const thresholds = (options) => {
      const [{ threshold, classes }] = file.result(options).models;
      return [threshold, ...classes.map((own) => own.threshold)];
    };
    assert.deepEqual(thresholds({ threshold: 0.5, thresholds: [['LOC', 0.8]] }), [
      0.5,
      undefined,
      0.8,
      undefined,
      undefined,
    ]);
    const [each] = file.result({ perClass: true, goal: 'precision=1' }).models;
    assert.deepEqual(
      [each.threshold, each.fp, each.classes.map(({ goal }) => goal.reached)],
      [undefined, 0, [true, true, true, true]],
    );
    assert.equal(file.focusedResult({ focus: 'LOC', threshold: 0.5 }).models[0].fp, 3);
  });

  it('are listed by kind of error, with their words', () => {
    const { total, rows } = JSON.parse(cutoff('errors', 'entities.conll', '--cell', 'wrongType', '--json').stdout);
    assert.deepEqual([total, rows[0].truth, rows[0].predicted], [3, 'ORG "Valencia"', 'LOC "Valencia"']);
  });

  it('fail the gate against a base that found them', () => {
    const text = example('entities.conll');
    const path = folderWith({ 'old.conll': text, 'new.conll': text.replace(/(?<=-LOC) [BI]-LOC /g, ' O ') });
    const { status, stdout } = cutoffIn(path(), 'check', 'new.conll', '--base', 'old.conll');
    assert.deepEqual([status, /: worse\. F1 −/.test(stdout)], [1, true]);
  });

  it('fail the gate where they fall in groups that are too few for a verdict', () => {
    const runWith = (first) =>
      jsonLines(
        Array.from({ length: 40 }, (_, id) => ({
          id,
          site: `s${id % 4}`,
          labels: ['B-X', 'O', 'B-Y'],
          predictions: [first, 'O', 'B-Y'],
        })),
      );
    const path = folderWith({ 'good.jsonl': runWith('B-X'), 'bad.jsonl': runWith('O') });
    const check = (candidate, base) => cutoffIn(path(), 'check', candidate, '--base', base, '--group', 'site');
    assert.match(check('bad.jsonl', 'good.jsonl').stdout, /FAIL.*too few groups/);
    assert.equal(check('good.jsonl', 'bad.jsonl').status, 0);
  });

  it('are refused where the tags are numbers', async () => {
    const path = fileWith(
      jsonLines([
        { tokens: ['Visit', 'Graz'], ner_tags: [0, 5], predictions: [0, 3] },
        { tokens: ['Bank', 'of', 'Lisbon'], ner_tags: [3, 4, 4], predictions: [3, 4, 0] },
      ]),
      'tags.jsonl',
    );
    assert.match((await failureOf(path)).message, /write the tags by name/);
  });

  it('are refused with more than 5,000 types', async () => {
    const text = Array.from({ length: 5100 }, (_, type) => `a B-T${type} O\nb O O\n`).join('\n');
    assert.match((await failureOf(fileWith(text, 'tagged.conll'))).message, /5,000 types/);
  });
});
