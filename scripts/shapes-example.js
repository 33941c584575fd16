// Draws the images of the detection example, and writes their true boxes and the output of an imaginary detector.
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { launchBrowser } = require('../test/editor/browser');
const { root } = require('./setup');

const folder = join(root, 'media', 'examples', 'shapes');
const [WIDTH, HEIGHT, IMAGES] = [400, 300, 30];
const CLASSES = ['tree', 'house', 'balloon'];

let seed = 11;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const between = (low, high) => low + random() * (high - low);

/** Each in a square of 10 by 10. */
const DRAWINGS = {
  tree: '<path d="M4 7h2v3H4z" fill="#6b4a2b"/><path d="M5 0l5 8H0z" fill="#2f7d4f"/>',
  house:
    '<path d="M1 4h8v6H1z" fill="#e8d9bd"/><path d="M5 0l5 4.5H0z" fill="#b5482f"/><path d="M4 6.5h2V10H4z" fill="#5a4632"/>',
  balloon:
    '<ellipse cx="5" cy="3.8" rx="5" ry="3.8" fill="#d1477a"/><path d="M3 7l1 2h2l1-2" fill="none" stroke="#444" stroke-width=".2"/><path d="M4 8.8h2V10H4z" fill="#6b4a2b"/>',
};

function objectsOf() {
  const count = 2 + Math.floor(random() * 3);
  return Array.from({ length: count }, (_, place) => {
    const label = CLASSES[Math.floor(random() * CLASSES.length)];
    const width = Math.min(WIDTH / count - 10, 20 + 110 * random() ** 1.5);
    const height = width * (label === 'house' ? 0.9 : 1.25);
    const top = label === 'balloon' ? between(6, 170 - height * 0.8) : between(215, 290) - height;
    return {
      label,
      box: [between((place * WIDTH) / count, ((place + 1) * WIDTH) / count - width), top, width, height].map(
        Math.round,
      ),
    };
  });
}

/** The detector is less sure at night, and of small things. */
function detectionsOf(objects, isNight) {
  const moved = ([x, y, w, h], by) => [
    x + w * between(-by, by),
    y + h * between(-by, by),
    w * between(1 - by, 1 + by),
    h * between(1 - by, 1 + by),
  ];
  const found = objects.flatMap(({ label, box }) => {
    const ease = (isNight ? 0.62 : 0.95) * (box[2] < 32 ? 0.7 : 1);
    const luck = random();
    if (luck > ease + 0.2) return [];
    if (luck < 0.07)
      return [{ label: CLASSES.find((other) => other !== label), box: moved(box, 0.06), score: between(0.4, 0.8) }];
    if (luck < 0.14)
      return [
        { label, box: [box[0] + box[2] * 0.4, box[1] - box[3] * 0.15, box[2], box[3]], score: between(0.35, 0.7) },
      ];
    const twice = luck < 0.24 ? [{ label, box: moved(box, 0.12), score: between(0.2, 0.55) }] : [];
    return [{ label, box: moved(box, 0.07), score: ease * between(0.5, 1.04) }, ...twice];
  });
  const imagined = Array.from({ length: Math.floor(random() * 3) }, () => ({
    label: CLASSES[Math.floor(random() * CLASSES.length)],
    box: [between(0, 330), between(0, 220), between(30, 70), between(30, 70)],
    score: 0.02 + 0.6 * random() ** 3,
  }));
  return [...found, ...imagined];
}

function sceneOf(objects, isNight) {
  const drawn = objects.map(
    ({ label, box: [x, y, w, h] }) =>
      `<g transform="translate(${x} ${y}) scale(${w / 10} ${h / 10})">${DRAWINGS[label]}</g>`,
  );
  const dusk = isNight ? '<path d="M0 0h400v300H0z" fill="#0b1233" opacity=".6"/>' : '';
  return `<body style="margin:0"><svg width="${WIDTH}" height="${HEIGHT}"><path d="M0 0h400v300H0z" fill="#a9cfe8"/><path d="M0 195h400v105H0z" fill="#8fb872"/>${drawn.join('')}${dusk}</svg>`;
}

async function main() {
  mkdirSync(join(folder, 'images'), { recursive: true });
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  const [images, annotations, results] = [[], [], []];
  const idOf = (label) => CLASSES.indexOf(label) + 1;
  for (let id = 1; id <= IMAGES; id++) {
    const [objects, isNight, name] = [objectsOf(), id % 5 >= 3, `scene-${String(id).padStart(2, '0')}.png`];
    await page.setContent(sceneOf(objects, isNight));
    await page.screenshot({ path: join(folder, 'images', name) });
    images.push({ id, file_name: name, width: WIDTH, height: HEIGHT, light: isNight ? 'night' : 'day' });
    for (const { label, box } of objects)
      annotations.push({
        id: annotations.length + 1,
        image_id: id,
        category_id: idOf(label),
        bbox: box,
        area: box[2] * box[3],
        iscrowd: 0,
      });
    for (const { label, box, score } of detectionsOf(objects, isNight))
      results.push({
        image_id: id,
        category_id: idOf(label),
        bbox: box.map((value) => Number(value.toFixed(1))),
        score: Number(score.toFixed(3)),
      });
  }
  await browser.close();
  const list = (records) => `[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]`;
  const categories = CLASSES.map((name) => ({ id: idOf(name), name }));
  writeFileSync(
    join(folder, 'annotations.json'),
    `{"images": ${list(images)},\n"categories": ${list(categories)},\n"annotations": ${list(annotations)}}\n`,
  );
  writeFileSync(join(folder, 'predictions.json'), `${list(results)}\n`);
}

main();
