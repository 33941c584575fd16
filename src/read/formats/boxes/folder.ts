import { dirname, extname, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { plural } from '../../../shared/text';
import { isWithin } from '../../files/real-path';
import type { FileContent } from '../../files/revision';
import type { Job } from '../../job';
import type { Table } from '../../table';
import { classNamesNear } from './class-names';
import type { FileBox } from './image-file';
import { boxTable, BYTES_PER_BOX } from './table';
import { lineFormat } from './text-lines';
import { vocFormat } from './voc';

// A folder with a file of boxes for each image.

/** `undefined` if the files do not hold boxes. */
export async function openBoxFolder(files: readonly FileContent[], job: Job): Promise<Table | undefined> {
  const allEndIn = (ending: string) => files.every(({ path }) => path.endsWith(ending));
  const format = allEndIn('.xml') ? await vocFormat() : allEndIn('.txt') ? lineFormat(files) : undefined;
  if (!format) return undefined;

  const folder = commonFolder(files);
  const records: Record<string, unknown>[] = [];
  const [images, classes, paths]: string[][] = [[], [], []];
  const columns = format.columns.map((): number[] => []);
  const lines: (number | undefined)[] = [];
  const difficult: number[] = [];
  const shapes = new Set<FileBox['shape']>();
  for (const [index, file] of files.entries()) {
    if (index % 200 === 0) await setImmediate().then(() => job.progress(index / files.length));
    const id = relative(folder, file.path).slice(0, -extname(file.path).length).replaceAll(sep, '/');
    const { boxes, image } = format.read(file);
    job.budget.take(boxes.length * BYTES_PER_BOX);
    records.push({ id, ...image });
    for (const box of boxes) {
      images.push(id);
      classes.push(box.label);
      columns.forEach((column, part) => column.push(box.numbers?.[part] ?? NaN));
      difficult.push(Number(box.isDifficult ?? false));
      paths.push(file.path);
      lines.push(box.line);
      shapes.add(box.shape);
    }
  }
  const numbers = Object.fromEntries(format.columns.map((name, part) => [name, columns[part]]));
  if (columns.at(4)?.every(Number.isNaN)) delete numbers.confidence;
  if (difficult.includes(1)) numbers.difficult = difficult;
  const about = (row: number) => ({
    file: paths[row],
    line: lines[row],
    fault: Number.isNaN(columns[0][row]) ? format.fault : undefined,
  });
  return boxTable(
    `${format.name}, ${plural(files.length, allEndIn('.xml') ? 'XML file' : 'text file')}`,
    { texts: { image: images, class: classes }, numbers, about },
    {
      images: records,
      listsAllImages: false,
      classes: await classNamesNear(folder),
      convention: format.convention,
      // Among outlines of any length, one with four points is a mask too.
      shapes: (['masks', 'oriented boxes'] as const).find((shape) => shapes.has(shape)),
      folder,
    },
  );
}

function commonFolder(files: readonly FileContent[]): string {
  let folder = dirname(files[0].path);
  for (const other of new Set(files.map(({ path }) => dirname(path))))
    while (!isWithin(other, folder)) folder = dirname(folder);
  return folder;
}
