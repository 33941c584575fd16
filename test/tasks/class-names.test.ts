import assert from 'node:assert/strict';
import { loadFile } from '../../src/engine/load';
import { boxesCsv, yoloFiles } from '../support/boxes';
import { cutoff } from '../support/cli';
import { folderWith } from '../support/files';
import { failureOf, resultOf } from '../support/results';

const TRUE_BOXES = [1, 2, 2].map((category_id, place) => ({ image_id: 1, category_id, bbox: [30 * place, 0, 20, 20] }));
const DETECTIONS = TRUE_BOXES.map((box) => ({ ...box, score: 0.9 }));
const yolo = (folder, boxes) => yoloFiles(folder, boxes, String, [100, 100]);
const numberedCsv = (boxes) => boxesCsv(boxes).replace(/,c(\d)/g, (_, id) => `,${id - 1}`);
const coco = (names) =>
  JSON.stringify({
    images: [{ id: 1, width: 100, height: 100 }],
    annotations: TRUE_BOXES,
    categories: names.map((name, index) => ({ id: index + 1, name })),
  });

describe('a file of class names', () => {
  const path = folderWith({
    ...yolo('near/found', DETECTIONS),
    ...yolo('near/labels', TRUE_BOXES),
    'near/classes.txt': 'dog\ncat\n',
    'found.csv': numberedCsv(DETECTIONS),
    'true.csv': numberedCsv(TRUE_BOXES),
    'named.csv': boxesCsv(TRUE_BOXES).replaceAll(',c1', ',cat').replaceAll(',c2', ',dog'),
    'found.json': JSON.stringify(DETECTIONS),
    'coco.json': coco(['cat', 'dog']),
    'unnamed.json': coco(['class 1', 'class 2']),
    'names.txt': '\uFEFFcat\r\ndog\r\n',
    'twice.txt': 'crane\ncrane\n',
    'list.yaml': 'names: [cat, dog]\n',
    'from-one.yaml': 'names:\n  1: cat\n  2: dog\n',
    'blank.txt': '\n \n',
    'other.yaml': 'nc: 2\n',
    'binary.names': 'a\0b',
    'cutoff.json': JSON.stringify({
      version: 1,
      files: { 'found.csv': { labels: 'true.csv', classNames: 'names.txt' } },
    }),
  });
  const foundByClass = async (file, labels, names) => {
    const { models } = await resultOf(path(file), { labels: path(labels), classNames: path(names) });
    return Object.fromEntries(models[0].classes.map(({ label, tp }) => [label, tp]));
  };

  for (const [behaviour, ...files] of [
    ['takes precedence over the names near a folder', 'near/found', 'near/labels', 'names.txt'],
    ['names the classes of two tables', 'found.csv', 'true.csv', 'list.yaml'],
    ['pairs numbered predictions with a named truth', 'found.csv', 'named.csv', 'names.txt'],
    ['pairs them with COCO categories that are numbered differently', 'near/found', 'coco.json', 'names.txt'],
    ['renames COCO categories', 'found.json', 'unnamed.json', 'from-one.yaml'],
  ])
    it(behaviour, async () => assert.deepEqual(await foundByClass(...files), { cat: 1, dog: 2 }));

  it('keeps apart two classes of the same name', async () => {
    assert.deepEqual(await foundByClass('found.csv', 'true.csv', 'twice.txt'), { crane: 1, 'crane (1)': 2 });
  });

  it('may be named in cutoff.json, and is watched', async () => {
    const { file, dependencies } = await loadFile({ path: path('found.csv'), readOptions: {}, options: {} });
    assert.deepEqual(file.predictions.classes, ['cat', 'dog']);
    assert.ok(dependencies.includes(path('names.txt')));
  });

  it('is refused if it holds no names, or is missing', async () => {
    for (const name of ['blank.txt', 'other.yaml', 'binary.names', 'coco.json', 'near/labels'])
      assert.match((await failureOf(path('found.csv'), { classNames: path(name) })).message, /holds no class names/);
    assert.equal((await failureOf(path('found.csv'), { classNames: path('absent.txt') })).code, 'unreadable');
  });

  it('gets a warning in any other task', () => {
    const { status, stderr } = cutoff('evaluate', 'spam.csv', '--class-names', path('names.txt'));
    assert.equal(status, 0);
    assert.match(stderr, /warning: --class-names has no effect/);
  });
});
