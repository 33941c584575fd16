// The search for weak slices, beside evaluating the same file.
import assert from 'node:assert/strict';
import type { Data } from '../data';
import { cutoff, race } from '../processes';
import { memoryUnder, timeWithin, timingText, type Line } from '../table';

export function* weakSlices(data: Data): Generator<Line> {
  const [path, longer] = [data('tickets'), data('tickets2m')];
  const [searched, evaluated, doubled] = race(
    { command: cutoff('evaluate', path, '--find-slices', '--json'), runs: 5 },
    { command: cutoff('evaluate', path, '--json'), runs: 5 },
    { command: cutoff('evaluate', longer, '--find-slices', '--json'), runs: 3 },
  );
  for (const { outputs } of [searched, doubled]) {
    const found = JSON.parse(outputs[0]).models[0].weakSlices.map(({ where }) => where.join(' '));
    assert.deepEqual(found.sort(), ['kind_0=v1 kind_1=v2', 'text~applepay']);
  }
  yield {
    work: 'Weak slices in 1M rows with 20 columns and a text',
    cutoff: timingText(searched),
    beside: [`evaluating: ${timingText(evaluated)}`, `2M rows: ${timingText(doubled)}`],
    checks: [
      // The command also evaluates the file.
      timeWithin('evaluating, for the search alone', searched.seconds - evaluated.seconds, evaluated.seconds, 5),
      timeWithin('1M rows, for 2M', doubled.seconds, searched.seconds, 2.2),
      memoryUnder(searched.bytes, 1e9),
    ],
  };
}
