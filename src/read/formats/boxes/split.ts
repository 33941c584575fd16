import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../../shared/problem';
import { fileName, quote, quoteList } from '../../../shared/text';
import { idOf } from '../../cells/key';
import { stemOf } from '../../files/image-files';
import { isWithin, realPathOf } from '../../files/real-path';
import type { NameHints } from '../../job';
import type { BoxCatalog } from '../../table';
import type { ClassNames } from './class-names';
import { vocImageSets } from './voc';
import {
  datasetsNear,
  imagesIn,
  isImageList,
  labelFolderOf,
  labelStemOf,
  SPLITS,
  type SplitName,
  type YoloDataset,
} from './yolo-dataset';

// What a data set says about its folder of labels: which of its images were evaluated, and their classes.

export interface ImageSplit {
  /** The ids of the split's images, of which some may have no file of labels. */
  readonly ids?: ReadonlySet<string>;
  /** Such as `"val" in "cars.yaml"`. */
  readonly title?: string;
  readonly isVoc?: boolean;
  readonly names?: ClassNames;
  /** Whether Ultralytics would take the split for COCO's own. */
  readonly isCoco?: boolean;
}

/** The first split that has every labelled image with detections. Without one, the whole folder counts. */
export async function findImageSplit(
  truth: BoxCatalog | undefined,
  predicted: { readonly path: string; readonly images: readonly string[] },
  hints: NameHints,
): Promise<ImageSplit> {
  const { folder, convention, images = [] } = truth ?? {};
  if (folder === undefined) return {};
  const labelled = images.map(({ id }) => String(id));
  const datasets = await datasetsNear(folder, predicted.path);
  const detected = new Set(predicted.images.map(keyOfImage));
  const needed = labelled.map(keyOfImage).filter((key) => detected.has(key));
  const hasAllNeeded = (ids: readonly string[]) => {
    const keys = new Set(ids.map(keyOfImage));
    return needed.length > 0 && needed.every((key) => keys.has(key));
  };
  for (const [name, ids] of convention === 'voc' ? await vocImageSets(folder) : [])
    if (hasAllNeeded(ids)) return { ids: new Set(ids.map(idOf)), title: quote(name), isVoc: true };
  let described: YoloDataset | undefined;
  for (const split of SPLITS) {
    const fitting: (ImageSplit & { ids: ReadonlySet<string> })[] = [];
    for (const dataset of datasets) {
      const ids = await idsOfSplit(dataset, split, folder, labelled);
      if (ids.length > 0) described ??= dataset;
      if (!hasAllNeeded(ids)) continue;
      fitting.push({
        ids: new Set(ids.map(idOf)),
        title: `${quote(split)} in ${quote(fileName(dataset.path))}`,
        names: dataset.names,
        isCoco: dataset.sources[split].some((source) => /coco.*[\\/](val|test-dev)2017\.txt$/.test(source)),
      });
    }
    if (fitting.length > 0) return fitting.sort((a, b) => a.ids.size - b.ids.size)[0];
  }
  refuseMixedSplits(labelled, folder, hints);
  return { names: described?.names ?? onlyNamesAbove(folder, datasets) };
}

/** Ultralytics names an image by its stem, and writes a stem such as `000139` as a number. */
function keyOfImage(name: string): string {
  return stemOf(name.trim()).replace(/^0+(?=\d+$)/, '');
}

/** The images of a split whose labels belong in this folder. If the images are not on disk, its labels stand for them. */
async function idsOfSplit(dataset: YoloDataset, split: SplitName, folder: string, labelled: readonly string[]) {
  const real = realPathOf(folder);
  const ids: string[][] = [];
  for (const source of dataset.sources[split]) {
    const labels = realPathOf(labelFolderOf(source));
    if (!isImageList(source) && !isWithin(labels, real) && !isWithin(real, labels)) continue;
    const stems = (await imagesIn(source, dataset)).map(labelStemOf);
    const realFolders = new Map<string, string>();
    for (const each of new Set(stems.map(dirname))) realFolders.set(each, realPathOf(each));
    const paths = stems.map((stem) => join(realFolders.get(dirname(stem)) ?? '', fileName(stem)));
    ids.push(
      stems.length > 0 || isImageList(source)
        ? paths.filter((path) => isWithin(path, real)).map((path) => relative(real, path).replaceAll(sep, '/'))
        : labelled.filter((id) => isWithin(join(real, id), labels)),
    );
  }
  return ids.flat();
}

/** The images of other splits would all count as missed. */
function refuseMixedSplits(ids: readonly string[], folder: string, hints: NameHints): void {
  const subfolders = new Set(ids.flatMap((id) => id.split('/').slice(0, -1)));
  const splits = [...subfolders].filter((name) => hints.splitsIn(name).length > 0);
  if (splits.length === 0) return;
  const message = `${quote(fileName(folder))} holds several sets of labels, such as ${quoteList(splits, 'and', 3)}; choose the subfolder that was evaluated.`;
  throw new InputError('row-mismatch', message, { fix: { kind: 'labels-file' } });
}

/** The names in the folder or the two above it, if all files there agree. */
function onlyNamesAbove(folder: string, datasets: readonly YoloDataset[]): ClassNames | undefined {
  const folders = ['.', '..', '../..'].map((up) => resolve(folder, up));
  const found = datasets.filter(({ path }) => folders.includes(dirname(path))).map(({ names }) => names);
  return new Set(found.map((names) => [...names].join())).size === 1 ? found[0] : undefined;
}
