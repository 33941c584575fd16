// Times Cutoff's command line against the scripts that it replaces.
import assert from 'node:assert/strict';
import { assertSameAreas } from '../areas';
import type { Data, FileName } from '../data';
import { cutoff, python, race, type Timing } from '../processes';
import { asFastAs, memoryUnder, timeWithin, timingText, type Check, type Line } from '../table';

const RUNS = 5;

interface PeerBenchmark {
  readonly work: string;
  readonly file: FileName;
  /** How many times as fast as pandas with scikit-learn Cutoff must be. */
  readonly times: number;
  readonly pandasRuns: number;
  againstPolars?(own: Timing, polars: Timing): Check[];
}

export const PEER_BENCHMARKS: Readonly<Record<string, PeerBenchmark>> = {
  csv: {
    work: '10M rows, CSV',
    file: 'csv10m',
    times: 12,
    pandasRuns: 2,
    againstPolars: (own, polars) => [
      timeWithin('Polars', own.seconds, polars.seconds, 0.7),
      memoryUnder(own.bytes, polars.bytes, 'Polars'),
    ],
  },
  'csv-1m': { work: '1M rows, CSV', file: 'csv1m', times: 5, pandasRuns: 2 },
  parquet: {
    work: '10M rows, Parquet',
    file: 'parquet',
    times: 6,
    pandasRuns: 1,
    againstPolars: (own, polars) => [timeWithin('Polars', own.seconds, polars.seconds, 1)],
  },
  arrow: { work: '10M rows, Arrow', file: 'arrow', times: 6, pandasRuns: 1 },
  jsonl: { work: '1M rows, JSON Lines', file: 'jsonl', times: 6, pandasRuns: 2 },
  wide: { work: '1M rows, 50 columns, quoted text', file: 'wide', times: 5, pandasRuns: 2 },
  sorted: { work: '10M rows, already sorted', file: 'sorted', times: 5, pandasRuns: 1 },
  tied: { work: '10M rows, all tied', file: 'tied', times: 5, pandasRuns: 1 },
  outlier: { work: '10M rows, one far outlier', file: 'outlier', times: 5, pandasRuns: 1 },
};

export function* againstPeers(
  { work, file, times, pandasRuns, againstPolars }: PeerBenchmark,
  data: Data,
): Generator<Line> {
  const path = data(file);
  const [own, polars, pandas] = race(
    evaluating(path),
    { command: python('peers/polars_numpy.py', path), runs: RUNS },
    { command: python('peers/pandas_sklearn.py', path), runs: pandasRuns },
  );
  assertSameAreas([own, polars, pandas].flatMap(({ outputs }) => outputs));
  yield {
    work,
    cutoff: timingText(own),
    beside: [`pandas: ${timingText(pandas)}`, `Polars: ${timingText(polars)}`],
    checks: [asFastAs('pandas', own.seconds, pandas.seconds, times), ...(againstPolars?.(own, polars) ?? [])],
  };
}

/** pandas with scikit-learn would take minutes here, so Polars alone checks the areas. */
export function* hundredMillion(data: Data): Generator<Line> {
  const path = data('csv100m');
  const [large, small, polars] = race(evaluating(path, 3), evaluating(data('csv10m'), 3), {
    command: python('peers/polars_numpy.py', path),
    runs: 1,
  });
  assertSameAreas([...large.outputs, ...polars.outputs]);
  yield {
    work: '100M rows, CSV',
    cutoff: timingText(large),
    beside: [`10M rows: ${timingText(small)}`, `Polars: ${timingText(polars)}`],
    checks: [timeWithin('10M rows', large.seconds, small.seconds, 12), memoryUnder(large.bytes, 3e9)],
  };
}

export function* manyClasses(data: Data): Generator<Line> {
  const [scores, labels] = [data('classes'), data('labels')];
  const [own, peer] = race(
    { command: cutoff('evaluate', scores, '--labels', labels, '--json'), runs: RUNS },
    { command: python('peers/sklearn_classes.py', scores, labels), runs: 1 },
  );
  assertSameAreas([...own.outputs, ...peer.outputs]);
  yield {
    work: '50,000 rows by 1,000 classes, float32 `.npy`',
    cutoff: timingText(own),
    beside: [`scikit-learn: ${timingText(peer)}`],
    checks: [asFastAs('scikit-learn', own.seconds, peer.seconds, 3), memoryUnder(own.bytes, 1e9)],
  };
}

/** The rows of a group are scattered all over the file, which is the slowest case. */
export function* groups(data: Data): Generator<Line> {
  const path = data('grouped');
  const [grouped, plain] = race(
    { command: cutoff('evaluate', path, '--group', 'patient', '--json'), runs: RUNS },
    { command: cutoff('evaluate', path, '--group', '', '--json'), runs: RUNS },
  );
  yield {
    work: '10M rows in 100,000 groups',
    cutoff: timingText(grouped),
    beside: [`ungrouped: ${timingText(plain)}`],
    checks: [timeWithin('ungrouped', grouped.seconds, plain.seconds, 2.5)],
  };
}

export function* verdict(data: Data): Generator<Line> {
  for (const [where, paths] of [
    ['one file', [data('pair')]],
    ['two files', [data('csv1m'), data('comparedFile')]],
  ] as const) {
    const [compared, ...evaluated] = race(
      { command: cutoff('compare', ...paths, '--json'), runs: RUNS },
      ...paths.map((path) => evaluating(path)),
    );
    assert.ok(JSON.parse(compared.outputs[0]).comparisons[0].verdict, 'There is no verdict');
    const both = evaluated.reduce((sum, { seconds }) => sum + seconds, 0);
    yield {
      work: `Verdict on two models of 1M rows, in ${where}`,
      cutoff: timingText(compared),
      beside: evaluated.map((timing) => `evaluate: ${timingText(timing)}`),
      checks: [timeWithin('evaluating both', compared.seconds, both, 5)],
    };
  }
}

/** Cutoff is not told the columns: finding them is part of its time. */
export function evaluating(path: string, runs = RUNS) {
  return { command: cutoff('evaluate', path, '--json'), runs };
}
