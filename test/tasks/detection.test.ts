import fc from 'fast-check';
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { descendingOrder } from '../../src/core/order';
import { sizeOfImage } from '../../src/read/files/image-files';

import { boxesCsv, yoloFiles } from '../support/boxes';
import { cutoff, cutoffIn } from '../support/cli';
import { csv, example, EXAMPLES, fileWith, folderWith, jsonLines, recorded } from '../support/files';
import { holds, seeded } from '../support/random';
import { ROWS } from '../support/reading';
import { assertNear, failureOf, firstAnswer, resultOf } from '../support/results';

const read = (name) => JSON.parse(example(`shapes/${name}.json`));
const [RESULTS, TRUTH] = ['predictions', 'annotations'].map(read);
const stem = (id) => `scene-${String(id).padStart(2, '0')}`;
const SIZE = [400, 300];

function pairOf(results, truth = TRUTH) {
  const path = folderWith({ 'results.json': JSON.stringify(results), 'truth.json': JSON.stringify(truth) });
  return [path('results.json'), { labels: path('truth.json') }];
}

async function evaluate(results, truth = TRUTH, readOptions = {}, options = {}) {
  const [path, labels] = pairOf(results, truth);
  return resultOf(path, { ...labels, ...readOptions }, options);
}

const codesOf = ({ problems }) => problems.map(({ code }) => code).filter((code) => code !== 'few-positives');

async function assertLikeExample(result) {
  const [
    own,
    {
      models: [clean],
    },
  ] = [result.models[0], await evaluate(RESULTS)];
  assert.deepEqual([own.tp, own.fp, own.fn, own.errors], [clean.tp, clean.fp, clean.fn, clean.errors]);
  assertNear(own.coco.ap, clean.coco.ap, 1e-9);
}

/** Counts the cells of a grid that two boxes cover. */
function iouByCounting(own, other, isCrowd) {
  const cells = ([x, y, w, h]) => Array.from({ length: w * h }, (_, at) => `${x + (at % w)} ${y + Math.floor(at / w)}`);
  const shared = cells(own).filter((cell) => cells(other).includes(cell)).length;
  return shared / (isCrowd ? cells(own).length : new Set([...cells(own), ...cells(other)]).size);
}

function countsByDefinition(found, truth, iou, threshold) {
  const counts = { tp: 0, duplicate: 0, wrongClass: 0, loose: 0, background: 0 };
  const taken = new Set();
  for (const box of found.filter(({ score }) => score >= threshold).sort((a, b) => b.score - a.score)) {
    const overlap = (actual) => iouByCounting(box.bbox, actual.bbox, actual.iscrowd);
    const near = (least, isOwn, iscrowd = 0) =>
      truth.filter(
        (own) =>
          own.image_id === box.image_id &&
          own.iscrowd === iscrowd &&
          (own.category_id === box.category_id) === isOwn &&
          overlap(own) >= least,
      );
    const best = near(iou, true)
      .filter((own) => !taken.has(own))
      .sort((a, b) => overlap(a) - overlap(b))
      .at(-1);
    if (best) taken.add(best);
    else if (near(iou, true, 1).length > 0) continue;
    counts[
      best
        ? 'tp'
        : near(iou, true).length
          ? 'duplicate'
          : near(iou, false).length
            ? 'wrongClass'
            : near(0.1, true).length
              ? 'loose'
              : 'background'
    ]++;
  }
  return { ...counts, missed: truth.filter((own) => !own.iscrowd && !taken.has(own)).length };
}

describe('detection', () => {
  it('matches the boxes of one crowded image as it does those of its tiles', async () => {
    const random = seeded(7);
    const place = () => [0, 0, 8, 8].map((least) => least + Math.floor(random() * 12));
    const boxes = (count, more) =>
      Array.from({ length: count }, (_, index) => ({
        image_id: index % 30,
        category_id: index % 4 < 3 ? 0 : 1,
        bbox: place(),
        ...more(),
      }));
    const [found, annotations] = [
      boxes(600, () => ({ score: random() })),
      boxes(450, () => ({ iscrowd: Number(random() < 0.05) })),
    ];
    const joined = (list) =>
      list.map(({ image_id, bbox, ...box }) => ({ ...box, image_id: 0, bbox: bbox.with(0, bbox[0] + 100 * image_id) }));
    const countsOf = async (predicted, truth, images) => {
      const labels = { images: Array.from({ length: images }, (_, id) => ({ id })), annotations: truth };
      const [{ tp, errors }] = (await evaluate(predicted, labels, { asWritten: true }, { threshold: 0 })).models;
      return { tp, ...errors };
    };
    const ofTiles = await countsOf(found, annotations, 30);
    assert.ok(ofTiles.tp > 100 && ofTiles.duplicate > 0);
    assert.deepEqual(await countsOf(joined(found), joined(annotations), 1), ofTiles);
  });

  it('matches boxes as a brute-force search does', () => {
    const size = fc.integer({ min: 2, max: 5 });
    const box = { image_id: fc.nat(1), category_id: fc.nat(1), bbox: fc.tuple(fc.nat(3), fc.nat(2), size, size) };
    const boxes = (more) =>
      fc.array(fc.record({ ...box, ...more }, { noNullPrototype: true }), { minLength: 1, maxLength: 10 });
    const tenths = fc.integer({ min: 1, max: 9 }).map((n) => n / 10);
    return holds(
      fc.asyncProperty(
        boxes({ score: tenths }),
        boxes({ iscrowd: fc.constantFrom(0, 0, 0, 1) }),
        tenths,
        tenths,
        async (found, annotations, iou, threshold) => {
          const {
            models: [{ tp, errors }],
          } = await evaluate(
            found,
            { images: [{ id: 0 }, { id: 1 }], annotations },
            { asWritten: true },
            { iou, threshold },
          );
          assert.deepEqual({ tp, ...errors }, countsByDefinition(found, annotations, iou, threshold));
        },
      ),
    );
  });

  it('has the twelve figures of pycocotools', async () => {
    for (const { results, annotations, values } of recorded('detection')) {
      const {
        models: [{ coco }],
      } = await evaluate(JSON.parse(results), JSON.parse(annotations));
      assert.equal(Object.keys(coco).length, values.length);
      Object.values(coco).forEach((value, index) =>
        assertNear(value, values[index] === -1 ? null : values[index], 1e-9),
      );
    }
  });

  it('orders many scores as a comparison would, with ties as they were', () => {
    const random = seeded(1);
    const values = Float64Array.from(
      { length: 6000 },
      () => [-0, 0, Math.round(random.normal() * 9) / 7, random.normal() * 1e9][Math.floor(4 * random())],
    );
    assert.deepEqual(
      [...descendingOrder(values)],
      [...values.keys()].sort((a, b) => values[b] - values[a] || a - b),
    );
  });

  describe('gives the same numbers for', () => {
    const ultralytics = RESULTS.map((own) => ({
      ...own,
      image_id: stem(own.image_id),
      category_id: own.category_id - 1,
    }));
    const labels = yoloFiles('labels/val', TRUTH.annotations, stem, SIZE);

    it('YOLO labels, with the sizes from the image files and the names from data.yaml', async () => {
      const path = folderWith({
        ...labels,
        'p.json': JSON.stringify(ultralytics),
        'data.yaml': 'names:\n  0: tree\n  1: house\n  2: balloon\n',
      });
      assert.equal((await failureOf(path('p.json'), { labels: path('labels/val') })).code, 'no-image-size');
      cpSync(join(EXAMPLES, 'shapes', 'images'), path('images/val'), { recursive: true });
      const result = await resultOf(path('p.json'), { labels: path('labels/val') });
      await assertLikeExample(result);
      assert.deepEqual(
        result.models[0].classes.map(({ label }) => label),
        ['balloon', 'house', 'tree'],
      );
    });

    it('stems that were written as numbers', async () => {
      const path = folderWith({
        ...yoloFiles('labels', TRUTH.annotations, (id) => String(id).padStart(12, '0'), SIZE),
        'labels/frame.txt': '',
        'p.json': JSON.stringify(RESULTS),
      });
      await assertLikeExample(
        await resultOf(path('p.json'), { labels: path('labels'), imageSize: '400x300', classOffset: 1 }),
      );
    });

    it('two folders saved on Windows, which have no figures by size', async () => {
      const files = Object.entries({ ...labels, ...yoloFiles('found', RESULTS, stem, SIZE) });
      const path = folderWith(
        Object.fromEntries(files.map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`])),
      );
      const result = await resultOf(path('found'), { labels: path('labels/val') });
      await assertLikeExample(result);
      assert.equal(result.models[0].coco.apSmall, null);
    });

    it('two tables, and a column of lists whose values show that they are corners', async () => {
      const listed = RESULTS.map(({ image_id, category_id, bbox: [x, y, w, h], score }) => ({
        image: image_id,
        label: `c${category_id}`,
        box: [x, y, x + w, y + h],
        score,
      }));
      const path = folderWith({
        'p.csv': boxesCsv(RESULTS),
        'p.jsonl': jsonLines(listed),
        'truth.csv': boxesCsv(TRUTH.annotations),
      });
      for (const name of ['p.csv', 'p.jsonl'])
        await assertLikeExample(await resultOf(path(name), { labels: path('truth.csv') }));
    });
  });

  it('takes the size of a photograph as it is shown, after its EXIF turn', async () => {
    const exif = 'ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000';
    const jpeg = Buffer.from(`ffd8 ${exif} ffc0 000b 08 012c 0190 01 011100 ffd9`.replaceAll(' ', ''), 'hex');
    assert.deepEqual(await sizeOfImage(fileWith(jpeg, 'a.jpg')), [300, 400]);
  });

  for (const [mistake, code, change] of [
    ['classes from 0', 'class-mismatch', (own) => ({ category_id: own.category_id - 1 })],
    ['swapped classes', 'class-mismatch', (own) => ({ category_id: [0, 2, 1, 3][own.category_id] })],
    ['corners', 'box-format', ({ bbox: [x, y, w, h] }) => ({ bbox: [x, y, x + w, y + h] })],
    ['centres', 'box-format', ({ bbox: [x, y, w, h] }) => ({ bbox: [x + w / 2, y + h / 2, w, h] })],
  ]) {
    it(`asks about ${mistake}, and its first reading gives the right numbers`, async () => {
      const wrong = RESULTS.map((own) => ({ ...own, ...change(own) }));
      const fixed = await evaluate(wrong, TRUTH, await firstAnswer(...pairOf(wrong), code));
      assert.deepEqual(codesOf(fixed), []);
      await assertLikeExample(fixed);
    });
  }

  it('pairs images by file name where the same numbers are the ids of other images', async () => {
    const other = (id) => (id % TRUTH.images.length) + 1;
    const result = await evaluate(RESULTS, {
      ...TRUTH,
      images: TRUTH.images.map((own) => ({ ...own, id: other(own.id), file_name: `00${own.id}.jpg` })),
      annotations: TRUTH.annotations.map((own) => ({ ...own, image_id: other(own.image_id) })),
    });
    assert.deepEqual(codesOf(result), ['guessed-columns']);
    assert.equal(result.models[0].tp, (await evaluate(RESULTS)).models[0].tp);

    const images = TRUTH.images.map((own) => ({ ...own, file_name: `00${other(own.id)}.jpg` }));
    await assertLikeExample(await evaluate(RESULTS, { ...TRUTH, images }));
  });

  it('reads a list of four whole numbers as a box', async () => {
    const path = folderWith({
      'found.csv': 'image,label,score,bbox\na,dog,0.9,"[10, 10, 20, 20]"\na,cat,0.1,"[50, 50, 20, 20]"\n',
      'truth.csv': 'image,label,bbox\na,dog,"[11, 10, 20, 20]"\na,cat,"[90, 90, 20, 20]"\n',
    });
    const [{ tp, fp, fn }] = (await resultOf(path('found.csv'), { labels: path('truth.csv') }, { threshold: 0 }))
      .models;
    assert.deepEqual([tp, fp, fn], [1, 1, 1]);
  });

  it('evaluates stacked models apart, or the one that a filter keeps', async () => {
    const rowsOf = (model, shift) =>
      RESULTS.map(({ image_id, category_id, bbox: [x, ...rest], score }) => [
        image_id,
        category_id,
        x + shift,
        ...rest,
        score,
        model,
      ]);
    const path = fileWith(csv('image_id,class,x,y,w,h,score,model', [...rowsOf('b', 30), ...rowsOf('a', 0)]));
    const [, labels] = pairOf(RESULTS);
    const { models } = await resultOf(path, labels);
    const kept = await resultOf(path, { ...labels, where: [{ column: 'model', test: 'is', value: 'a' }] });
    assert.deepEqual(codesOf(kept), []);
    assert.deepEqual(models.map(({ name }) => name).sort(), ['a', 'b']);
    const [a, b] = ['a', 'b'].map((name) => models.find((model) => model.name === name));
    assert.deepEqual(a.coco, kept.models[0].coco);
    assert.ok(b.tp < a.tp / 2);
    const unnamed = fileWith(readFileSync(path, 'utf8').replace('model', 'weights_used'));
    assert.deepEqual((await resultOf(unnamed, labels)).models, models);
    await assertLikeExample(kept);
  });

  it('warns of another scale, and of scores that were cut', async () => {
    assert.deepEqual(
      codesOf(await evaluate(RESULTS.map((own) => ({ ...own, bbox: own.bbox.map((value) => 1.6 * value) })))),
      ['box-format'],
    );
    assert.deepEqual(codesOf(await evaluate(RESULTS.filter(({ score }) => score >= 0.25))), ['cut-scores']);
  });

  it('leaves out and names a malformed, negative or endless box, and keeps one past the image', async () => {
    const box = (bbox) => ({ ...RESULTS[0], bbox, score: 0.99 });
    const result = await evaluate([box([1, 2, 3]), box([5, 5, -2, 9]), box([5, 5, 'inf', 9]), ...RESULTS]);
    assert.equal(result.skippedRows, 3);
    assert.match(
      result.problems[0].message,
      /3 rows are left out: row 1 has no "bbox" of four numbers; see also rows 2 and 3/,
    );
    await assertLikeExample(result);
    const [past, clean] = await Promise.all(
      [[box([-50, 250, 900, 900]), ...RESULTS], RESULTS].map((own) => evaluate(own, TRUTH, {}, { threshold: 0.5 })),
    );
    assert.deepEqual([past.skippedRows, past.models[0].fp], [0, clean.models[0].fp + 1]);
  });

  it('names the file and the line of a malformed label', async () => {
    const path = folderWith({
      'p/a.txt': '0 0.5 0.5 0.2 0.2 0.9\n',
      'labels/a.txt': '0 0.5 0.5 0.2 0.2\n1 0.1 0.1 0.1 0.1\n',
      'labels/b.txt': '\n0 0.5 0.5\n',
    });
    const { file, line, message } = (await resultOf(path('p'), { labels: path('labels') })).problems.find(
      ({ code }) => code === 'skipped-rows',
    );
    assert.deepEqual([file, line], [path('labels/b.txt'), 2]);
    assert.match(message, /line 2 of "b.txt" is not a class and a box/);
  });

  it('refuses masks, swapped files and too many classes', async () => {
    const failure = (results, truth) => failureOf(...pairOf(results, truth));
    assert.match(
      (await failure([{ image_id: 1, category_id: 1, segmentation: [], score: 1 }])).message,
      /masks or keypoints/,
    );
    assert.match((await failure(TRUTH, RESULTS)).message, /swapped/);
    assert.equal(
      (await failure(Array.from({ length: 5001 }, (_, id) => ({ ...RESULTS[0], category_id: id })))).code,
      'over-limit',
    );
    assert.match(
      (
        await failure(Array(3200).fill(RESULTS[0]), {
          ...TRUTH,
          annotations: Array(3200).fill({ ...RESULTS[0], score: undefined }),
        })
      ).message,
      /limit of 10,000,000 pairs/,
    );
  });

  it('leaves a classifier of crops to its own task', async () => {
    const rows = ROWS.map(({ i, y, s }) => [`${i}.jpg`, i, i, i + 5, i + 9, y, s]);
    const own = async (truth) => resultOf(fileWith(csv(`image,x1,y1,x2,y2,${truth},score`, rows)));
    const [named, unclear] = [await own('y_true'), await own('label')];
    assert.deepEqual(
      [named.task, codesOf(named), unclear.task, codesOf(unclear)],
      ['binary', ['miscalibrated'], 'binary', ['guessed-columns', 'miscalibrated']],
    );
  });

  describe('on the command line', () => {
    const run = (...args) =>
      JSON.parse(
        cutoff(args[0], 'shapes/predictions.json', '--labels', 'shapes/annotations.json', '--json', ...args.slice(1))
          .stdout,
      );

    it('slices by class, by size and by a field of the images, and each adds up', () => {
      const [{ slices, tp, fp, fn }] = run(
        'evaluate',
        '--slice',
        'class',
        '--slice',
        'box_size',
        '--slice',
        'light',
      ).models;
      for (const column of ['class', 'box_size', 'light']) {
        const own = slices.filter((slice) => slice.column === column);
        assert.ok(own.length > 1);
        assert.deepEqual(
          ['tp', 'fp', 'fn'].map((cell) => own.reduce((sum, slice) => sum + slice[cell], 0)),
          [tp, fp, fn],
        );
      }
    });

    it('gives a filter the mAP of a file with only those images', async () => {
      const images = TRUTH.images.filter(({ light }) => light === 'night');
      const isNight = ({ image_id }) => images.some(({ id }) => id === image_id);
      const { models } = await evaluate(RESULTS.filter(isNight), {
        ...TRUTH,
        images,
        annotations: TRUTH.annotations.filter(isNight),
      });
      assert.deepEqual(run('evaluate', '--where', 'light=night').models[0].coco, models[0].coco);
    });

    it('lists the images with one kind of error, with their boxes', () => {
      const { rows } = run('errors', '--cell', 'missed', '--limit', '99');
      assert.equal(
        rows.flatMap(({ boxes }) => boxes.filter(({ outcome }) => outcome === 'missed')).length,
        run('evaluate').models[0].fn,
      );
      assert.match(rows[0].cells.image, /^images\/scene-\d\d\.png$/);
    });

    it('gates on detections in images that the labels do not list', () => {
      const alarms = [31, 32, 33, 34, 35, 36].flatMap((image_id) =>
        [1, 2, 3].map((category_id) => ({ image_id, category_id, bbox: [5, 5, 50, 50], score: 0.99 })),
      );
      const path = folderWith({
        'old.csv': boxesCsv(RESULTS),
        'new.csv': boxesCsv([...RESULTS, ...alarms]),
        'truth.csv': boxesCsv(TRUTH.annotations),
      });
      const check = (name, base) => cutoffIn(path(), 'check', name, '--base', base, '--labels', 'truth.csv');
      assert.match(check('new.csv', 'old.csv').stdout, /worse\. mAP −/);
      assert.equal(check('old.csv', 'new.csv').status, 0);
    });

    it('tests few images by permutation', () => {
      const few = (boxes) => boxes.filter(({ image_id }) => image_id <= 12);
      const exact = few(TRUTH.annotations).map((own) => ({ ...own, score: 0.9 }));
      const path = folderWith({
        'a.csv': boxesCsv(few(RESULTS)),
        'b.csv': boxesCsv(exact),
        'truth.csv': boxesCsv(few(TRUTH.annotations)),
      });
      const [{ verdict, basis, pValues }] = JSON.parse(
        cutoffIn(path(), 'compare', 'a.csv', 'b.csv', '--labels', 'truth.csv', '--json').stdout,
      ).comparisons;
      assert.deepEqual([verdict, basis], ['better', 'cocoAp']);
      assert.ok(pValues.permutation < 0.005);
    });
  });
});
