import { SPACE } from '../../bytes/ascii';
import { decodeText, isBlank } from '../../cells/text';
import type { Target } from '../../table';
import { fastPathBy, type FastPath, type FastPathFormat } from '../fast-path/fast-path';

export interface RowShape {
  readonly delimiter: number;
  readonly width: number;
  /** The first bytes of the header line, used to detect a repeated header. */
  readonly headerStart: Uint8Array;
}

/**
 * Stops at any row that is not ordinary (a comment, another width, a missing value) and leaves that row to
 * `splitRecord`, which alone defines what such rows mean.
 */
export function delimitedFastPath(shape: RowShape, targets: readonly Target[]): FastPath | undefined {
  const { delimiter, width } = shape;
  const headerMask = Buffer.alloc(4).fill(255, 0, Math.min(4, shape.headerStart.length)).readInt32LE();
  // With no header, the mask is 0 and must match nothing.
  const headerStart = headerMask ? Buffer.concat([shape.headerStart], 4).readInt32LE() : 1;
  const format: FastPathFormat = {
    width,
    skips: delimiter !== SPACE,
    decimalComma: true,
    scan: ({ exports }, batch) => exports.scanDelimited(...batch, delimiter, headerStart, headerMask),
    cellOf(bytes, from, to) {
      const text = decodeText(bytes, from, to);
      return isBlank(text) ? undefined : text;
    },
  };
  return fastPathBy(format, targets);
}
