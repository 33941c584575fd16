// Rankings, spans and boxes, beside the tools that define their metrics.
import assert from 'node:assert/strict';
import { assertNear } from '../../support/results';
import type { Data } from '../data';
import { besidePython, cutoff, python, race, type Timing } from '../processes';
import { asFastAs, memoryUnder, timingText, type Line } from '../table';
import { evaluating } from './command-line';

export function* ranking(data: Data): Generator<Line> {
  const [run, qrels] = ['run.trec', 'qrels.txt'].map(data.ofTasks);
  const measures = ['map', 'recip_rank', 'P.10', 'recall.10', 'ndcg_cut.10'].flatMap((name) => ['-m', name]);
  const [own, peer] = race(
    { command: cutoff('evaluate', run, '--labels', qrels, '--json'), runs: 5 },
    { command: [besidePython('trec_eval'), ...measures, qrels, run], runs: 2 },
  );
  assert.match(peer.outputs[0], new RegExp(`ndcg_cut_10\\s+all\\s+${modelOf(own).ndcgAtK[10].toFixed(4)}`));
  yield {
    work: '7M ranked lines',
    cutoff: timingText(own),
    beside: [`trec_eval: ${timingText(peer)}`],
    checks: [asFastAs('trec_eval', own.seconds, peer.seconds, 3), memoryUnder(own.bytes, peer.bytes, 'trec_eval')],
  };
}

export function* spans(data: Data): Generator<Line> {
  const path = data.ofTasks('tagged.txt');
  const [own, peer] = race(evaluating(path), { command: python('peers/seqeval_peer.py', path), runs: 1 });
  assertNear(modelOf(own).f1, JSON.parse(peer.outputs[0]).f1);
  yield {
    work: '2M tagged tokens',
    cutoff: timingText(own),
    beside: [`seqeval: ${timingText(peer)}`],
    checks: [asFastAs('seqeval', own.seconds, peer.seconds, 20)],
  };
}

function modelOf({ outputs }: Timing) {
  return JSON.parse(outputs[0]).models[0];
}
