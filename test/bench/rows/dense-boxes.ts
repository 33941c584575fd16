// One image with very many boxes, as in aerial pictures and microscopy.
import assert from 'node:assert/strict';
import { fileWith } from '../../support/files';
import { seeded } from '../../support/random';
import { cutoff, race } from '../processes';
import { timeWithin, timingText, type Line } from '../table';

export function* denseBoxes(): Generator<Line> {
  const [twice, once] = race(...[20_000, 10_000].map((boxes) => ({ command: evaluatingBoxes(boxes), runs: 5 })));
  for (const { outputs } of [twice, once])
    assert.ok(JSON.parse(outputs[0]).models[0].recall > 0.9, 'Boxes were not matched');
  yield {
    work: '20,000 boxes on one image',
    cutoff: timingText(twice),
    beside: [`10,000 boxes: ${timingText(once)}`],
    checks: [timeWithin('10,000 boxes', twice.seconds, once.seconds, 2.2)],
  };
}

/** Each true box has one detection near it. The image grows with their number, so they lie equally close together. */
function evaluatingBoxes(count: number) {
  const random = seeded(1);
  const side = Math.ceil(40 * Math.sqrt(count));
  const annotations = Array.from({ length: count }, (_, id) => ({
    id,
    image_id: 1,
    category_id: 1 + (id % 3),
    bbox: [side * random(), side * random(), 20 + 10 * random(), 20 + 10 * random()],
  }));
  const results = annotations.map(({ image_id, category_id, bbox }) => ({
    image_id,
    category_id,
    bbox: bbox.map((value) => value + 4 * random()),
    score: random(),
  }));
  const images = [{ id: 1, file_name: '1.jpg', width: side + 40, height: side + 40 }];
  const categories = ['car', 'truck', 'bus'].map((name, index) => ({ id: 1 + index, name }));
  const labels = fileWith(JSON.stringify({ images, categories, annotations }), 'instances.json');
  return cutoff('evaluate', fileWith(JSON.stringify(results), 'results.json'), '--labels', labels, '--json');
}
