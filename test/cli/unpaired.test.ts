import assert from 'node:assert/strict';
import { unpairedDifference } from '../../src/core/compare/unpaired';
import { wilson } from '../../src/core/wilson';
import { cutoffIn } from '../support/cli';
import { csv, folderWith } from '../support/files';
import { seeded } from '../support/random';
import { monthRows } from '../support/months';

const HEADER = 'id,label,score';
const withoutIds = (rows) =>
  csv(
    'label,score',
    rows.map(([, ...rest]) => rest),
  );
const folderOf = (base, candidate) => folderWith({ 'a.csv': base, 'b.csv': candidate })();
const compare = (base, candidate) =>
  JSON.parse(cutoffIn(folderOf(base, candidate), 'compare', 'a.csv', 'b.csv', '--json').stdout).comparisons[0];

describe('comparing files with different rows', () => {
  const may = monthRows(1);
  const june = monthRows(2, { shift: 0.7, rows: 1500, prevalence: 0.1 });

  it("gives the interval of Newcombe's example, 56 of 70 against 48 of 80", () => {
    const share = (hits, rows) => ({ value: hits / rows, interval: wilson(hits / rows, rows) });
    const { interval } = unpairedDifference(share(48, 80), share(56, 70));
    assert.deepEqual(
      interval.map((end) => end.toFixed(4)),
      ['0.0524', '0.3339'],
    );
  });

  it('gives an unpaired verdict, with or without ids, and leaves the paired one null', () => {
    const { verdict, unpaired, delta } = compare(csv(HEADER, may), csv(HEADER, june));
    assert.deepEqual([verdict, unpaired.verdict, unpaired.delta], [null, 'worse', delta.averagePrecision]);
    const shareOf = (rows) => rows.filter(([, label]) => label).length / rows.length;
    assert.deepEqual(unpaired.prevalence, { base: shareOf(may), candidate: shareOf(june) });
    assert.deepEqual(compare(withoutIds(may), withoutIds(june)).unpaired, unpaired);
  });

  it('finds no difference, and names no shares, in another month of the same kind', () => {
    const { unpaired } = compare(csv(HEADER, monthRows(3)), csv(HEADER, monthRows(4)));
    assert.deepEqual([unpaired.verdict, unpaired.prevalence], ['unclear', undefined]);
  });

  it('names the comparison as unpaired, and sets neither file aside', () => {
    const folder = folderOf(csv(HEADER, may), csv(HEADER, june));
    for (const format of [[], ['--format', 'markdown']]) {
      const { stdout } = cutoffIn(folder, 'compare', 'a.csv', 'b.csv', ...format);
      assert.match(stdout, /worse in an unpaired comparison[^]*may come from the rows[^]*share of positives went from/);
      assert.doesNotMatch(stdout, /set aside|not comparable/);
    }
  });

  it('still fails check and errors, even where the candidate is better', () => {
    const folder = folderOf(csv(HEADER, june), csv(HEADER, may));
    assert.equal(cutoffIn(folder, 'check', 'b.csv', '--base', 'a.csv').status, 1);
    assert.match(cutoffIn(folder, 'errors', 'b.csv', '--base', 'a.csv').stderr, /do not have the same rows/);
  });

  for (const [name, base, candidate] of [
    ['an unfinished run', withoutIds(may), withoutIds(may.slice(0, 600))],
    ['files that partly overlap', csv(HEADER, may.slice(0, 1200)), csv(HEADER, may.slice(800))],
    ['the same rows in another order', withoutIds(may), withoutIds(may.toReversed())],
    [
      'the same rows under other ids',
      csv(HEADER, may),
      csv(
        HEADER,
        may.map(([id, ...rest]) => [`x${id}`, ...rest]),
      ),
    ],
  ])
    it(`gives no verdict on ${name}`, () => {
      const { verdict, unpaired } = compare(base, candidate);
      assert.deepEqual([verdict, unpaired], [null, undefined]);
    });

  it('compares several classes by macro F1, or by accuracy where the classes differ', () => {
    const month = (seed, skill, classes) => {
      const random = seeded(seed);
      const draw = () => classes[Math.floor(random() * classes.length)];
      const truths = Array.from({ length: 600 }, draw);
      return csv(
        'id,label,prediction',
        truths.map((truth, row) => [`m${seed}-${row}`, truth, random() < skill ? truth : draw()]),
      );
    };
    const pets = ['cat', 'dog', 'fox'];
    const found = [pets, [...pets, 'owl']].map(
      (classes) => compare(month(1, 0.5, pets), month(2, 0.9, classes)).unpaired,
    );
    assert.deepEqual(
      found.map(({ metric, verdict }) => `${metric} ${verdict}`),
      ['macro.f1 better', 'accuracy better'],
    );
  });
});
