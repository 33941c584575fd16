import type { TextWindow } from '../bytes/window';
import type { Row, Target } from '../table';
import type { FastPath } from './fast-path/fast-path';

/** How a text format with a row per line, or per few lines, reads them. */
export interface LineSyntax<T extends Row = Row> {
  /** Consumes one record. Returns `undefined`, and consumes nothing, where the window does not hold all of it. */
  next(window: TextWindow): T | 'not-a-row' | undefined;
  /** Prepares a faster way through ordinary rows. */
  fastPath?(targets: readonly Target[]): FastPath | undefined;
}

export interface Position {
  readonly offset: number;
  readonly line: number;
}
