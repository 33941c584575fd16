// Rankings, spans and boxes, beside the tools that define their metrics.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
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
    checks: [asFastAs('trec_eval', own.seconds, peer.seconds, 6), memoryUnder(own.bytes, peer.bytes, 'trec_eval')],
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

export function* detection(data: Data): Generator<Line> {
  const [results, truth] = ['results.json', 'instances.json'].map(data.ofTasks);
  const evaluate = (labels: string, runs: number) => ({
    command: cutoff('evaluate', results, '--labels', labels, '--json'),
    runs,
  });
  const [own, peer, large] = race(
    evaluate(truth, 5),
    { command: python('peers/coco_peer.py', results, truth), runs: 1 },
    evaluate(withPolygons(truth), 1),
  );
  for (const timing of [own, large]) assertNear(modelOf(timing).coco.ap, JSON.parse(peer.outputs[0]).ap, 1e-9);
  yield {
    work: '500,000 detections',
    cutoff: timingText(own),
    beside: [`pycocotools: ${timingText(peer)}`],
    checks: [asFastAs('pycocotools', own.seconds, peer.seconds, 30), memoryUnder(own.bytes, 500e6)],
  };
  yield {
    work: 'The same, with 500 MB of polygons in the annotations',
    cutoff: timingText(large),
    checks: [memoryUnder(large.bytes, 1e9)],
  };
}

function withPolygons(path: string): string {
  const large = path.replace('.json', '-polygons.json');
  if (existsSync(large)) return large;
  const { annotations, ...rest } = JSON.parse(readFileSync(path, 'utf8'));
  const segmentation = [
    Array.from({ length: Math.ceil(500e6 / annotations.length / 7) }, (_, at) => 100.25 + (at % 500)),
  ];
  writeFileSync(large, JSON.stringify({ ...rest, annotations: annotations.map((own) => ({ segmentation, ...own })) }));
  return large;
}

function modelOf({ outputs }: Timing) {
  return JSON.parse(outputs[0]).models[0];
}
