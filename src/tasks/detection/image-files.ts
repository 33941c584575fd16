import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { mediaKindOfPath } from '../../read/cells/media';
import { readNumber } from '../../read/cells/number';
import type { Scale } from './box-rows';
import { type ListedImage, stemOf } from './images';

// Where the images are on disk, and how large they are.

/** By image, its file. It looks in the usual folders near the two files, and takes the first that has any. */
export async function findImageFiles(
  images: readonly ListedImage[],
  labels: string,
  predictions: string,
): Promise<(string | undefined)[]> {
  for (const folder of imageFolders(resolve(labels), resolve(predictions))) {
    const names = (await readdir(folder).catch(() => [])).filter((name) => mediaKindOfPath(name) === 'image');
    const nested = images.slice(0, 5).filter(({ name }) => /[\\/]/.test(name) && mediaKindOfPath(name) === 'image');
    const pathOf = ({ name }: ListedImage) => join(folder, name.replaceAll('\\', '/'));
    if (nested.some((image) => existsSync(pathOf(image)))) return images.map(pathOf);
    const byStem = new Map(names.map((name) => [stemOf(name), join(folder, name)]));
    const paths = images.map(({ name }) => byStem.get(stemOf(name)));
    if (paths.some(Boolean)) return paths;
  }
  return [];
}

/** YOLO keeps `images/val` beside `labels/val`, and COCO keeps `val2017` beside `annotations/instances_val2017.json`. */
function imageFolders(labels: string, predictions: string): Set<string> {
  const split = /([^_.]+)\.json$/.exec(basename(labels))?.[1] ?? '';
  const near = (folder: string) =>
    ['images', join('images', split), split, 'JPEGImages', 'data', ''].map((name) => join(folder, name));
  return new Set([
    labels.replace(/^(.*[\\/])labels(?=[\\/]|$)/, '$1images'),
    labels,
    ...[dirname(labels), dirname(dirname(labels)), dirname(predictions)].flatMap(near),
  ]);
}

/** The width and the height among an image's own fields. */
export function listedSize({ fields }: ListedImage): Scale | undefined {
  const [width, height] = ['width', 'height'].map((name) =>
    readNumber(fields.get(`image_${name}`) ?? fields.get(`img_${name}`) ?? fields.get(name)),
  );
  return width > 1 && height > 1 && Number.isFinite(width * height) ? [width, height] : undefined;
}

/** The size at which an image is shown, which is turned where its EXIF data says so. */
export async function sizeOfFile(path: string): Promise<Scale | undefined> {
  const { imageSizeFromFile } = await import('image-size/fromFile');
  const isFile = (await stat(path).catch(() => undefined))?.isFile();
  const size = isFile ? await imageSizeFromFile(path).catch(() => undefined) : undefined;
  return size && ((size.orientation ?? 1) >= 5 ? [size.height, size.width] : [size.width, size.height]);
}
