// Files that are large in labels, classes, ids or slices, and not only in rows.
import assert from 'node:assert/strict';
import { assertNear } from '../../support/results';
import type { Data } from '../data';
import { cutoff, python, race } from '../processes';
import { asFastAs, type Line, memoryUnder, timeWithin, timingText } from '../table';
import { evaluating } from './command-line';

const RUNS = 3;

export function* labelLists(data: Data): Generator<Line> {
  const path = data('labelLists');
  const [own, peer] = race(evaluating(path, RUNS), { command: python('python/sparse_labels.py', path), runs: RUNS });
  assertNear(JSON.parse(own.outputs[0]).models[0].macro.f1, JSON.parse(peer.outputs[0]).f1, 1e-9);
  yield {
    work: '500,000 JSON lists of two labels out of 4,000',
    cutoff: timingText(own),
    beside: [`pandas: ${timingText(peer)}`],
    checks: [asFastAs('pandas', own.seconds, peer.seconds, 4)],
  };
}

export function* compareClasses(data: Data): Generator<Line> {
  for (const [work, base, candidate] of [
    ['100,000 rows of 2,000 classes', data('manyClasses'), data('manyClassesRival')],
    ['3,000 rows by 1,000 scored labels', data('scoredLabels'), data('scoredLabelsRival')],
  ]) {
    const [compared, evaluated] = race(
      { command: cutoff('compare', base, candidate, '--json'), runs: RUNS },
      evaluating(base, RUNS),
    );
    assert.ok(JSON.parse(compared.outputs[0]).comparisons[0].verdict, 'There is no verdict');
    yield {
      work: `Verdict on ${work}`,
      cutoff: timingText(compared),
      beside: [`evaluate: ${timingText(evaluated)}`],
      checks: [timeWithin('evaluate', compared.seconds, evaluated.seconds, 4)],
    };
  }
}

export function* textIds(data: Data): Generator<Line> {
  const paths = [data('textIds'), data('textIdsRival')];
  const [own, peer] = race(
    { command: cutoff('compare', ...paths, '--json'), runs: RUNS },
    { command: python('python/merge_ids.py', ...paths), runs: RUNS },
  );
  assertNear(JSON.parse(own.outputs[0]).comparisons[0].delta.averagePrecision, JSON.parse(peer.outputs[0]).delta, 1e-9);
  yield {
    work: 'Verdict on 2M rows with shuffled text ids',
    cutoff: timingText(own),
    beside: [`pandas: ${timingText(peer)}`],
    checks: [asFastAs('pandas', own.seconds, peer.seconds, 2)],
  };

  const refusal = [
    'sh',
    '-c',
    '"$@" 2>/dev/null || [ $? = 2 ]',
    'sh',
    ...cutoff('evaluate', paths[0], '--slice', 'id', '--json'),
  ];
  const [refused, evaluated] = race({ command: refusal, runs: RUNS }, evaluating(paths[0], RUNS));
  yield {
    work: 'Refusing to slice by 2M ids',
    cutoff: timingText(refused),
    beside: [`evaluate: ${timingText(evaluated)}`],
    checks: [timeWithin('evaluate', refused.seconds, evaluated.seconds, 2)],
  };
}

export function* manySlices(data: Data): Generator<Line> {
  const path = data('manySlices');
  const [sliced, whole] = race(
    { command: cutoff('evaluate', path, '--slice', 'store', '--json'), runs: RUNS },
    evaluating(path, RUNS),
  );
  yield {
    work: '400,000 rows in 40,000 slices',
    cutoff: timingText(sliced),
    beside: [`unsliced: ${timingText(whole)}`],
    checks: [memoryUnder(sliced.bytes, 200e6)],
  };
}
