import { isUtf8 } from 'node:buffer';
import type { Target } from '../../table';
import type { RecordShape } from '../json-records';
import { shortcutBy, type Loop, type Shortcut } from '../shortcut/shortcut';

/** Takes flat objects with all the keys in their usual order. Any other line, valid or not, is left to `JSON.parse`. */
export function jsonLinesShortcut({ by, names }: RecordShape, targets: readonly Target[]): Shortcut | undefined {
  if (by !== 'key') return undefined;
  let checked: { text: Buffer; isUtf8: boolean } | undefined;
  const loop: Loop = {
    width: names.length,
    keys: names.map((name) => Buffer.from(JSON.stringify(name))),
    scan({ exports }, batch, text) {
      // One byte that is not UTF-8 changes how its whole line is decoded.
      if (checked?.text !== text) checked = { text, isUtf8: isUtf8(text) };
      return exports.scanJsonLines(...batch, !checked.isUtf8);
    },
    cellOf: (bytes, from, to): unknown => JSON.parse(bytes.toString('utf8', from, to)),
  };
  return shortcutBy(loop, targets);
}
