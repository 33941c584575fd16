// Likely wrong labels, beside cleanlab.
import assert from 'node:assert/strict';
import type { Data } from '../data';
import { cutoff, python, race } from '../processes';
import { asFastAs, timingText, type Line } from '../table';

const FILES = [
  ['csv1m', 'Suspect labels in 1M rows of 2 classes'],
  ['noisyLabels', 'Suspect labels in 1M rows of 5 classes'],
] as const;
/** The ratio is near its target, and the median of a few turns varies by a tenth. */
const TURNS = 41;

export function* suspects(data: Data): Generator<Line> {
  for (const [name, work] of FILES) {
    const path = data(name);
    const [own, peer] = race(
      { command: cutoff('errors', path, '--cell', 'suspect', '--json'), runs: TURNS },
      { command: python('peers/cleanlab_peer.py', path), runs: TURNS },
    );
    const { total, rows } = JSON.parse(own.outputs[0]);
    assert.deepEqual({ total, rows: rows.map(({ row }) => row) }, JSON.parse(peer.outputs[0]));
    yield {
      work,
      cutoff: timingText(own),
      beside: [`pandas and cleanlab: ${timingText(peer)}`],
      checks: [asFastAs('cleanlab', own.seconds, peer.seconds, 5)],
    };
  }
}
