import { isUtf8 } from 'node:buffer';
import type { Target } from '../../table';
import { fastPathBy, type FastPath, type FastPathFormat } from '../fast-path/fast-path';
import type { RecordShape } from '../json-records';

/** Takes flat objects with all the keys in their usual order. Any other line, valid or not, is left to `JSON.parse`. */
export function jsonLinesFastPath({ by, names }: RecordShape, targets: readonly Target[]): FastPath | undefined {
  if (by !== 'key') return undefined;
  let checked: { text: Buffer; isUtf8: boolean } | undefined;
  const format: FastPathFormat = {
    width: names.length,
    keys: names.map((name) => Buffer.from(JSON.stringify(name))),
    scan({ exports }, batch, text) {
      // One byte that is not UTF-8 changes how its whole line is decoded.
      if (checked?.text !== text) checked = { text, isUtf8: isUtf8(text) };
      return exports.scanJsonLines(...batch, !checked.isUtf8);
    },
    cellOf: (bytes, from, to): unknown => JSON.parse(bytes.toString('utf8', from, to)),
  };
  return fastPathBy(format, targets);
}
