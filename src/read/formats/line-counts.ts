import { sumOf } from '../../core/counts';
import type { OtherLineCounts } from '../../shared/result';

/** What a scan of a text file found besides its rows. */
export interface ScanSummary {
  readonly otherLines: OtherLineCounts;
  /** Whether the last line has no line break. */
  readonly endsMidLine: boolean;
  /** The rows that could not be parsed, whose cells are all read as empty. */
  readonly faultyRows: readonly number[];
  /** The rows that start with a quote which was taken for an ordinary character, and the first of them. */
  readonly strayQuotes: { readonly count: number; readonly firstRow: number };
}

export function addOtherLines(counts: readonly Partial<OtherLineCounts>[]): {
  -readonly [Kind in keyof OtherLineCounts]: OtherLineCounts[Kind];
} {
  const total = { header: 0, title: 0, comment: 0, continued: 0, blank: 0 };
  for (const kind of ['header', 'title', 'comment', 'continued', 'blank'] as const)
    total[kind] = sumOf(counts.map((count) => count[kind] ?? 0));
  const summary = sumOf(counts.map((count) => count.summary ?? 0));
  return summary > 0 ? { ...total, summary } : total;
}

/** The summary of consecutive stretches of rows, such as chunks or part files. */
export function joinSummaries(parts: readonly (ScanSummary & { readonly rows: number })[]): ScanSummary {
  const strayQuotes = { count: 0, firstRow: 0 };
  const faultyRows: number[] = [];
  let above = 0;
  for (const { rows, strayQuotes: ofPart, faultyRows: faulty } of parts) {
    for (const row of faulty) faultyRows.push(above + row);
    if (strayQuotes.count === 0) strayQuotes.firstRow = above + ofPart.firstRow;
    strayQuotes.count += ofPart.count;
    above += rows;
  }
  return {
    otherLines: addOtherLines(parts.map(({ otherLines }) => otherLines)),
    faultyRows,
    strayQuotes,
    endsMidLine: parts.at(-1)?.endsMidLine ?? false,
  };
}
