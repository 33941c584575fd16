import { totalmem } from 'node:os';
import { Refusal } from '../shared/problem';
import { bytesText, countText } from '../shared/text';
import type { Crew } from './threads/crew';

export const LIMITS = {
  lineBytes: 64 * 2 ** 20,
  columns: 50_000,
  classes: 25_000,
  jsonDepth: 100,
  documentBytes: 256 * 2 ** 20,
  /** Distinct texts in one column. They live on the JavaScript heap, which is smaller than memory. */
  distinctTexts: 12_000_000,
  /** Past `documentBytes`, a file that unpacks to more than this many times its size is taken for damaged. */
  unpackRatio: 200,
} as const;

/** In bytes. */
export const DEFAULT_MEMORY = Math.min(totalmem() / 2, 4 * 2 ** 30);

/** What one piece of reading may spend, and how it reports and stops. */
export interface Job {
  readonly budget: Budget;
  /** Called often with the share done. It throws once the work is cancelled. */
  progress(share: number): void;
  readonly sharing?: Sharing;
}

/** How the work on a large file is shared with other threads. */
export interface Sharing {
  readonly crew: Crew;
  readonly pieceBytes: number;
}

/** Counts the memory of one file's columns before it is allocated. */
export class Budget {
  used = 0;

  constructor(private readonly limit = DEFAULT_MEMORY) {}

  /** Refuses unless `bytes` more would fit. */
  check(bytes: number): void {
    if (this.used + bytes <= this.limit) return;
    const message = `The columns in use need more than the memory limit of ${bytesText(this.limit)}; evaluate fewer rows, models or files at once, or raise the limit.`;
    throw new Refusal('over-limit', message, { fix: { kind: 'raise-memory' } });
  }

  take(bytes: number): void {
    this.check(bytes);
    this.used += bytes;
  }

  get free(): number {
    return this.limit - this.used;
  }
}

export function checkColumnCount(columns: number): void {
  if (columns <= LIMITS.columns) return;
  const message = `The file has more than the limit of ${countText(LIMITS.columns)} columns; save only the truth and the predictions, one row per example.`;
  throw new Refusal('over-limit', message);
}

export function checkDocumentSize(bytes: number, what: string): void {
  if (bytes <= LIMITS.documentBytes) return;
  const message = `This ${what} is over the limit of ${bytesText(LIMITS.documentBytes)} unpacked; save it as JSON Lines, CSV or Parquet.`;
  throw new Refusal('over-limit', message);
}

export function unpacksTooFar(packed: number, unpacked: number): boolean {
  return !(unpacked <= LIMITS.documentBytes || unpacked <= packed * LIMITS.unpackRatio);
}

export function checkUnpackRatio(packed: number, unpacked: number): void {
  if (!unpacksTooFar(packed, unpacked)) return;
  const message = `The file unpacks to more than ${LIMITS.unpackRatio} times its size and over ${bytesText(LIMITS.documentBytes)}; if that is right, save it uncompressed.`;
  throw new Refusal('over-limit', message);
}
