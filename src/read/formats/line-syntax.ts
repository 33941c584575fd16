import type { TextWindow } from '../bytes/window';
import type { Row, Target } from '../table';
import type { FastPath } from './fast-path/fast-path';

/** The parser for a text format in which each row takes one line or a few lines. */
export interface LineSyntax<T extends Row = Row> {
  /** Consumes one record. Returns `undefined`, and consumes nothing, where the window does not hold all of it. */
  next(window: TextWindow): T | OtherLine | undefined;
  /** Creates a fast path for ordinary rows, if these targets allow one. */
  fastPath?(targets: readonly Target[]): FastPath | undefined;
  /**
   * For records of several lines: moves from the start of any line to the start of a record, about `maxBytes` ahead at
   * most. Returns false where only the text above could show where a record starts.
   */
  findRecordStart?(window: TextWindow, maxBytes: number): Promise<boolean>;
}

/** A line among the rows that is no row. */
export type OtherLine = 'blank' | 'comment' | 'header';

export interface Position {
  readonly offset: number;
  readonly line: number;
}
