// How often does the whole check with a base fail a model that is as good as that base?
import { writeFileSync } from 'node:fs';
import { check, requestOf } from '../../src/engine/api';
import { folderWith } from '../support/files';
import { examplesOf, predictionsText, TASK_RUNS } from '../support/task-runs';

const RUNS = 400;
const GROUPS = 40;

export async function simulateGate(report) {
  const results = [];
  for (const [name, task] of Object.entries(TASK_RUNS))
    results.push({ name, alone: await failures(task, 0), grouped: await failures(task, GROUPS) });
  const cell = (name, { verdict, whole }) => [
    [`${name}: verdict`, `${((100 * verdict) / RUNS).toFixed(1)}%`, true],
    [`${name}: whole check`, `${((100 * whole) / RUNS).toFixed(1)}%`, whole <= 0.05 * RUNS],
  ];
  report.table('Checks that fail on two equally good models', results, ({ alone, grouped }) => [
    ...cell('no groups', alone),
    ...cell(`${GROUPS} groups`, grouped),
  ]);
}

async function failures(task, groups) {
  const at = folderWith();
  const [base, candidate] = ['old', 'new'].map((stem) => at(`${stem}.${task.labels ? 'json' : 'jsonl'}`));
  const options = { base, labels: task.labels && at('labels.json'), group: groups > 0 ? 'patient_id' : undefined };
  const failed = { verdict: 0, whole: 0 };
  for (let testSet = 1; testSet <= RUNS; testSet++) {
    const runs = [1, 2].map((model) => examplesOf(task, { skill: 2, testSet, model, groups, size: task.size / 2 }));
    [base, candidate].forEach((path, side) => writeFileSync(path, predictionsText(task, runs[side])));
    if (task.labels) writeFileSync(options.labels, task.labels(runs[0]));
    const { passed, comparisons, problems } = await check([candidate], { base, ...requestOf('check', [], options) });
    if (comparisons.length === 0) throw new Error(problems[0].message);
    failed.verdict += Number(comparisons[0].verdict === 'worse');
    failed.whole += Number(!passed);
  }
  return failed;
}
