import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { csv, folderWith } from '../support/files';
import { checked } from '../support/gate';
import { commit } from '../support/git';
import { assertNear } from '../support/results';
import { run, runRows } from '../support/runs';
import { examplesOf, predictionsText, TASK_RUNS } from '../support/task-runs';

async function gives(at, line, passes, message = /./) {
  const { passed, said } = await checked(at, line);
  assert.equal(passed, passes, said);
  assert.match(said, message);
}

/** Each case is a line, whether it passes, and what it says. */
function table(files, cases) {
  const at = folderWith(files);
  for (const [line, passes, message] of cases)
    it(`${passes ? 'passes' : 'fails'} "${line}"`, () => gives(at, line, passes, message));
}

const [good, weak] = [runRows(4), runRows(0.5)];
const withColumns = (header, cellsOf) =>
  csv(
    `id,label,${header}`,
    good.map(([id, truth, score], row) => [id, truth, ...cellsOf(score, weak[row][2], row)]),
  );
const scoresOf = (rows) =>
  csv(
    'id,score',
    rows.map(([id, , score]) => [id, score]),
  );
const labelsOf = (rows) =>
  csv(
    'id,label',
    rows.map(([id, truth]) => [id, truth]),
  );
const config = (files) => JSON.stringify({ files });

describe('a doubt', () => {
  table(
    {
      'twice.csv': run(4, (rows) => [...rows, ...rows.slice(0, 3)]),
      'pets.csv': run(4, (rows) => rows.map(([id, truth, score]) => [id, ['dog', 'cat'][truth], score])),
      'odd.csv': run(4, ([[id, truth], ...rest]) => [[id, truth, -1], ...rest]),
      'negatives.csv': run(4, (rows) => rows.filter(([, truth]) => truth === 0)),
      'positives.csv': run(4, (rows) => rows.filter(([, truth]) => truth === 1)),
      'all.csv': scoresOf(good),
      'most.csv': scoresOf(good.slice(5)),
      'labels.csv': labelsOf(good),
    },
    [
      ['twice.csv --min f1=0.5', false, /--group ID/],
      ['twice.csv --min f1=0.5 --group id', true],
      ['pets.csv --min f1=0.5', false, /--positive LABEL/],
      ['pets.csv --min f1=0.5 --positive cat', true],
      ['odd.csv --min f1=0.5', false, /--as-written/],
      ['odd.csv --min f1=0.5 --as-written', true],
      ['positives.csv --min precision=0.5', false, /only positives/],
      ['positives.csv --min recall=0.5', true],
      ['negatives.csv --min specificity=0.5', true],
      ['negatives.csv --min accuracy=0.5', false, /only negatives/],
      ['positives.csv --base positives.csv', false, /--max-drop fn=N/],
      ['negatives.csv --base negatives.csv --max-drop specificity=0.01', true],
      ['most.csv --labels labels.csv --min f1=0.5 --missing skip', false, /--min rows=N/],
      ['most.csv --labels labels.csv --min f1=0.5 --missing skip --min rows=390', true],
      ['all.csv --labels labels.csv --base most.csv --allow-new-rows', true],
    ],
  );
});

describe('the models that a check judges', () => {
  table(
    {
      'one.csv': run(4),
      'same.csv': withColumns('score,y_pred', (score) => [score, Number(score >= 0.9)]),
      'other.csv': withColumns('score,y_pred', (score, poor) => [score, Number(poor >= 0.5)]),
      'two.csv': withColumns('baseline_score,score', (score, poor) => [poor, score]),
      'renamed.csv': withColumns('baseline_score,new_score', (score, poor) => [poor, score]),
      'lost.csv': withColumns('baseline_score', (_, poor) => [poor]),
      'weak.csv': withColumns('new_score', (_, poor) => [poor]),
    },
    [
      ['same.csv --min recall=0.9 --threshold 0.5', true],
      ['other.csv --min f1=0.8', false, /"y_pred" is 0\.\d+, below/],
      ['other.csv --min rocAuc=0.8', true],
      ['other.csv --model y_pred --min rocAuc=0.8', false, /undefined/],
      ['renamed.csv --base two.csv', true, /"new_score".*\(score\): identical/],
      ['lost.csv --base two.csv', false, /\(score\): worse/],
      ['weak.csv --base two.csv', false, /\(score\): worse/],
    ],
  );
});

describe('a limit that cannot fail', () => {
  const runOf = (task) => predictionsText(task, examplesOf(task, { skill: 4, size: 40 }));
  table({ 'p.csv': run(4), 'classes.jsonl': runOf(TASK_RUNS.multiclass), 'lists.jsonl': runOf(TASK_RUNS.ranking) }, [
    ...['--min f1=0', '--max recall=1', '--min rows=0', '--min mcc=-1', '--min fp=0'].map((limit) => [
      `p.csv ${limit}`,
      false,
      /cannot fail/,
    ]),
    ['p.csv --base p.csv --max-drop recall=2', false, /cannot fail.*For 2%, write 0\.02/],
    ['p.csv --min f1=80', false, /For 80%, write 0\.8\./],
    ['p.csv --min mcc=0 --max logLoss=2 --max fp=50 --base p.csv --max-drop fn=2', true],
    ['classes.jsonl --min topKAccuracy.3=0.9', false, /only 3 classes/],
    ['classes.jsonl --min topKAccuracy.2=0.9', true],
    ['lists.jsonl --min recallAtK.16=0.9', false, /only the listed documents/],
    ['lists.jsonl --min hitRateAtK.15=0.9', true],
  ]);
});

describe('a model that finds nothing', () => {
  const flagging = (flags) =>
    csv(
      'y_true,y_pred',
      Array.from({ length: 200 }, (_, row) => [Number(row < 2), flags(row)]),
    );
  table({ 'old.csv': flagging((row) => Number(row === 0)), 'new.csv': flagging(() => 0) }, [
    ['new.csv --base old.csv', false, /finds nothing/],
    ['old.csv --base new.csv', true],
  ]);
});

describe('--each', () => {
  const many = runRows(4, 2000);
  const by = (valueOf, isBroken) =>
    csv(
      'store,label,score',
      many.map(([, truth, score], row) => [valueOf(row), truth, isBroken(row, truth) ? 0.99 : score]),
    );
  table(
    {
      'stores.csv': by(
        (row) => row % 40,
        (row) => row % 40 === 7,
      ),
      'rare.csv': by(
        (row) => (row < 50 ? 7 : row),
        (row) => row < 50,
      ),
      'negatives.csv': by(
        (row) => (row < 50 && many[row][1] === 0 ? 'b' : 'a'),
        (row) => row < 50,
      ),
    },
    [
      ['stores.csv --min f1=0.7 --each store', false, /"store" is "7"/],
      ['rare.csv --min f1=0.7 --each store', false, /"store" is "7"/],
      ['negatives.csv --min specificity=0.8 --each store', false, /"store" is "b"/],
      ['negatives.csv --min recall=0.8 --each store', true, /Too small to judge: "b"/],
    ],
  );

  const METRICS = {
    binary: ['mcc', 'logLoss', 'precisionAtK.20'],
    multiclass: ['macro.recall', 'classes.1.averagePrecision', 'topKAccuracy.2'],
    multilabel: ['micro.f1', 'classes.tag1.recall', 'meanAveragePrecision'],
    ranking: ['meanReciprocalRank', 'ndcgAtK.5'],
    spans: ['macro.f1', 'classes.LOC.recall'],
    detection: ['coco.ap', 'classes.LOC.precision', 'averagePrecision'],
  };
  for (const [kind, task] of Object.entries(TASK_RUNS))
    it(`gives a ${kind} slice the numbers of a file with only its rows`, async () => {
      const examples = examplesOf(task, { skill: 1, size: 200 }).map((example, row) => ({
        ...example,
        columns: { site: row % 3 === 1 ? 'east' : 'west' },
      }));
      const limits = METRICS[kind].map((metric) => (metric === 'logLoss' ? '--max logLoss=0.01' : `--min ${metric}=1`));
      const checksOf = async (rows, flags) => {
        const name = task.labels ? 'p.json' : 'p.jsonl';
        const at = folderWith({ [name]: predictionsText(task, rows), 'labels.json': task.labels?.(rows) ?? '' });
        const reading = task.labels ? ['--labels labels.json --threshold 0.6'] : [];
        return (await checked(at, [name, ...reading, ...limits, ...flags].join(' '))).checks;
      };
      const sliced = (await checksOf(examples, ['--each site'])).filter(({ slice }) => slice === 'east');
      const alone = await checksOf(
        examples.filter(({ columns }) => columns.site === 'east'),
        [],
      );
      assert.equal(sliced.length, limits.length);
      sliced.forEach(({ value }, index) => assertNear(value, alone[index].value, 1e-9));
    });
});

describe('a commit', () => {
  /** Commits some files, and then writes others. */
  function repository(committed, written) {
    const at = folderWith(committed);
    commit(at(), '.');
    for (const [name, content] of Object.entries(written)) writeFileSync(at(name), content);
    return at;
  }
  const labels = labelsOf(good);
  const sum = (algorithm) => createHash(algorithm).update(labels).digest('hex');
  const line = 'p.csv --labels labels.csv --base-ref HEAD';

  it('cannot be judged without its labels', () =>
    gives(repository({ 'p.csv': scoresOf(good) }, { 'labels.csv': labels }), line, false, /--base FILE/));

  for (const [name, pointer] of Object.entries({
    'labels.csv.dvc': `outs:\n- md5: ${sum('md5')}\n  path: labels.csv\n`,
    'dvc.lock': `stages:\n  label:\n    outs:\n    - path: labels.csv\n      md5: ${sum('md5')}\n`,
    'labels.csv': `version https://git-lfs.github.com/spec/v1\noid sha256:${sum('sha256')}\nsize 9\n`,
  }))
    it(`takes today's labels only if the pointer in ${name} shows that they are the same`, async () => {
      const at = repository({ 'p.csv': scoresOf(good), [name]: pointer }, { 'labels.csv': labels });
      await gives(at, line, true);
      writeFileSync(at('labels.csv'), labels.replace(',0\n', ',1\n'));
      await gives(at, line, false, /another name/);
    });

  it('cannot be judged without its linked file', () => {
    const linked = config({ 'p.csv': { thresholdFrom: { file: '.env', name: 'T' } } });
    const at = repository({ 'p.csv': run(4), 'cutoff.json': linked }, { '.env': 'T=0.9' });
    return gives(at, 'p.csv --base-ref HEAD', false, /has no "\.env"/);
  });

  it('keeps the rows that a new filter drops', () => {
    const at = repository(
      { 'p.csv': run(4) },
      { 'cutoff.json': config({ 'p.csv': { where: { id: { not: 'r1' } } } }) },
    );
    return gives(at, 'p.csv --base-ref HEAD', false, /1 row is in only one/);
  });

  it('keeps the model that it pinned', () => {
    const pinned = (model) => ({ 'cutoff.json': config({ 'p.csv': { model } }) });
    const file = withColumns('a_score,b_score', (score, poor) => [score, poor]);
    const at = repository({ 'p.csv': file, ...pinned('a_score') }, pinned('b_score'));
    return gives(at, 'p.csv --base-ref HEAD', false, /\(a_score\): worse/);
  });
});

describe('a linked threshold', () => {
  const link = { thresholdFrom: { file: 'serve.py', name: 'T' } };
  it('is not displaced by a flag', () => {
    const at = folderWith({ 'p.csv': run(4), 'serve.py': 'T = 0.99', 'cutoff.json': config({ 'p.csv': link }) });
    return gives(at, 'p.csv --min recall=0.8 --threshold 0.5', false, /remove --threshold/);
  });

  for (const later of [{ threshold: 0.5 }, { threshold: { score: 0.5 } }, { goal: 'f1' }])
    it(`wins over a later pattern's ${JSON.stringify(later)}`, () => {
      const at = folderWith({
        'p.csv': run(4),
        'serve.py': 'T = 0.99',
        'cutoff.json': config({ 'p.csv': link, '*.csv': later }),
      });
      return gives(at, 'p.csv --min recall=0.8', false, /at threshold 0\.99/);
    });
});
