import { groupBy } from '../core/group-by';
import { fileName, shorten } from './text';

// Short names that still tell their owners apart.

/**
 * A name for each path. Files of the same name get the nearest folders that tell them apart, as in
 * `run-3/…/predictions.csv`.
 */
export function distinctFileNames(paths: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, same] of groupBy([...new Set(paths)], fileName)) {
    const folders = same.map((path) => path.split(/[\\/]/).slice(0, -1).reverse());
    let shared = 0;
    while (same.length > 1 && shared < folders[0].length && folders.every((own) => own[shared] === folders[0][shared]))
      shared++;
    const ending = (own: readonly string[], length: number) =>
      own
        .slice(shared, shared + length)
        .reverse()
        .join('/');
    const lengthFor = new Map<number, number>();
    for (let length = 1; lengthFor.size < same.length; length++) {
      const byEnding = groupBy([...folders.keys()], (index) => ending(folders[index], length));
      for (const indices of byEnding.values())
        for (const index of indices)
          if (!lengthFor.has(index) && (indices.length === 1 || shared + length > folders[index].length))
            lengthFor.set(index, length);
    }
    for (const [index, path] of same.entries()) {
      const start = same.length > 1 ? ending(folders[index], lengthFor.get(index) ?? 1) : '';
      names.set(path, start === '' ? name : `${start}/${shared > 0 ? '…/' : ''}${name}`);
    }
  }
  return names;
}

/** Returns a function that shortens one of these labels. A label that is too long first loses the start that it shares with another. */
export function labelShortener(labels: readonly string[]): (label: string, length: number) => string {
  const sorted = labels.toSorted();
  const sharedWith = (label: string, other = '') => {
    let length = 0;
    while (length < label.length && label[length] === other[length]) length++;
    return length;
  };
  const shared = new Map(
    sorted.map((label, index) => [
      label,
      Math.max(sharedWith(label, sorted[index - 1]), sharedWith(label, sorted[index + 1])),
    ]),
  );
  return (label, length) => {
    const same = shared.get(label) ?? 0;
    if (label.length <= length || same < length / 2) return shorten(label, length);
    // The cut is at the start of a word, if that leaves room for the first character that differs.
    const wordStart = label.slice(0, Math.min(same, label.length - 1)).search(/[\p{L}\p{N}]*$/u);
    const from = Math.min(Math.max(wordStart, same - length + 4), label.length - 1);
    return shorten(`…${label.slice(from)}`, length);
  };
}
