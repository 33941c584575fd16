import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../../shared/problem';
import { plural } from '../../../shared/text';
import type { FileContent } from '../../files/revision';
import type { Job } from '../../job';
import { LIMITS } from '../../limits';
import type { Table } from '../../table';
import { classNamesNear } from './class-names';
import { boxTable, BYTES_PER_BOX } from './table';

// A folder with a text file of boxes for each image. A line is YOLO's `class cx cy w h` in shares of the image, or a
// polygon, with any confidence last. Or else it is `name left top right bottom` in pixels, with any confidence second or last.

/** `undefined` if the files do not hold boxes. */
export async function openBoxFolder(folder: string, all: readonly FileContent[], job: Job): Promise<Table | undefined> {
  const files = all.filter(({ path }) => !/^(classes|labels|readme.*)\.txt$/i.test(basename(path)));
  const filled = files.filter(({ size }) => size > 0);
  if (filled.some(({ path, size }) => size > LIMITS.lineBytes || /^(part|chunk|shard)[-_.]?\d/.test(basename(path))))
    return undefined;
  const sampled = filled.filter((_, index) => index % Math.ceil(filled.length / 50) === 0);
  const sample = sampled.flatMap((file) => linesOf(file).slice(0, 20)).flatMap((text) => splitLine(text) ?? []);
  const layout = layoutOf(sample);
  if (!layout) return undefined;

  const [images, classes]: string[][] = [[], []];
  const columns: number[][] = [[], [], [], [], []];
  const [fileOf, lineOf]: number[][] = [[], []];
  const stems = files.map(({ path }) => basename(path).slice(0, -'.txt'.length));
  for (const [index, file] of files.entries()) {
    if (index % 200 === 0) await setImmediate().then(() => job.progress(index / files.length));
    linesOf(file).forEach((text, place) => {
      const line = splitLine(text);
      if (!line) return;
      job.budget.take(BYTES_PER_BOX);
      const box = boxOf(line.numbers, layout);
      images.push(stems[index]);
      classes.push(line.label);
      columns.forEach((column, part) => column.push(box?.[part] ?? NaN));
      fileOf.push(index);
      lineOf.push(place + 1);
    });
  }
  const names = layout.isYolo ? ['x_center', 'y_center', 'width', 'height'] : ['left', 'top', 'right', 'bottom'];
  if (layout.score) names.push('confidence');
  const about = (row: number) => ({
    file: files[fileOf[row]].path,
    line: lineOf[row],
    fault: Number.isNaN(columns[0][row])
      ? `is not a class and a box${layout.score ? ' with a confidence' : ''}, in UTF-8 text`
      : undefined,
  });
  const format = `${layout.isYolo ? 'YOLO' : 'boxes'}, ${plural(files.length, 'text file')}`;
  const numbers = Object.fromEntries(names.map((name, part) => [name, columns[part]]));
  const catalog = { images: stems.map((id) => ({ id })), listsAllImages: false, classes: await classNamesNear(folder) };
  return boxTable(format, { texts: { image: images, class: classes }, numbers, about }, catalog);
}

const DECODER = new TextDecoder();

function linesOf({ path, bytes }: FileContent): string[] {
  return DECODER.decode(bytes ?? readFileSync(path)).split(/\r\n?|\n/);
}

interface Line {
  readonly label: string;
  readonly numbers: readonly number[];
}

/** A name may have spaces, so it goes on up to the first number. Pascal VOC's mark `difficult` is dropped. */
function splitLine(text: string): Line | undefined {
  const words = text.trim().split(/\s+/);
  if (words[0] === '') return undefined;
  if (words.at(-1) === 'difficult') words.pop();
  let first = 1;
  if (Number.isNaN(Number(words[0]))) while (first < words.length && Number.isNaN(Number(words[first]))) first++;
  return { label: words.slice(0, first).join(' '), numbers: words.slice(first).map(Number) };
}

interface Layout {
  readonly isYolo: boolean;
  readonly score: 'first' | 'last' | undefined;
}

function layoutOf(sample: readonly Line[]): Layout | undefined {
  const boxes = sample.filter(({ label, numbers }) => numbers.length >= 4 && !/^-?\d*\.\d*[1-9]/.test(label));
  const most = (test: (numbers: readonly number[]) => boolean) =>
    boxes.filter(({ numbers }) => test(numbers)).length * 2 > boxes.length;
  if (boxes.length * 2 <= sample.length) return undefined;
  if (!most((numbers) => numbers.slice(0, 4).every(isShare))) {
    if (most(({ length }) => length === 4)) return { isYolo: false, score: undefined };
    return most(({ length }) => length === 5)
      ? { isYolo: false, score: most((numbers) => numbers[4] <= 1) ? 'last' : 'first' }
      : undefined;
  }
  // Polygons differ in their number of points, and lie within the image. Keypoints are as many in each line, or have the flag 2.
  const { length } = boxes[0].numbers;
  if (
    (boxes.length > 2 && length > 9 && boxes.every(({ numbers }) => numbers.length === length)) ||
    most((numbers) => numbers.includes(2))
  )
    throw new InputError(
      'not-classification',
      'These files seem to hold keypoints or track ids, which Cutoff does not evaluate; save only each class, box and confidence.',
    );
  return { isYolo: true, score: most((numbers) => numbers.length % 2 === 1) ? 'last' : undefined };
}

/** Four coordinates and then the score; `undefined` for a malformed line. A polygon gives the box around it. */
function boxOf(numbers: readonly number[], { isYolo, score }: Layout): number[] | undefined {
  if (numbers.some(Number.isNaN)) return undefined;
  const place = score === 'first' ? numbers.slice(1) : score === 'last' ? numbers.slice(0, -1) : numbers;
  const confidence = numbers[score === 'first' ? 0 : numbers.length - 1];
  if (place.length === 4) return [...place, confidence];
  if (!isYolo || place.length < 6 || place.length % 2 === 1) return undefined;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const onAxis = place.filter((_, index) => index % 2 === axis);
    return [onAxis.reduce((a, b) => Math.min(a, b)), onAxis.reduce((a, b) => Math.max(a, b))];
  });
  return [(left + right) / 2, (top + bottom) / 2, right - left, bottom - top, confidence];
}

/** A box may reach a little past its image. */
export function isShare(value: number): boolean {
  return Math.abs(value) <= 1.5;
}
