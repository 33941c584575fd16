import type { MatrixCell } from '../core/counts';
import type { ComparedFileView } from './compared-files';
import type { Against, Answer } from './queries';
import type { Result } from './result';
import type { RowPage, View } from './view';
import { fromWire, toWire } from './wire';

/** What a report's page carries in place of an engine. */
export interface Report {
  readonly name: string;
  readonly model: string;
  readonly result: Result;
  /** The whole file's first, then one for each class, where there are few. */
  readonly views: readonly ReportView[];
  readonly comparedFiles: readonly ComparedFileView[];
  /** At the thresholds that the report was made with. */
  readonly comparisons: readonly {
    readonly model: number;
    readonly against: Against;
    readonly answer: Answer<'compare'>;
  }[];
}

export interface ReportView extends Pick<View, 'focused' | 'plots'> {
  readonly focus: string | undefined;
  /** By model, and only if they were asked for. */
  readonly rows: readonly Readonly<Record<MatrixCell, RowPage>>[] | undefined;
}

const DOUBLES = '$doubles';

export function reportJson(report: Report): string {
  return JSON.stringify(toWire(report), (_, value: unknown) =>
    value instanceof Float64Array ? { [DOUBLES]: value.join() } : value,
  );
}

export function parseReport(json: string): Report {
  const revive = (_: string, value: unknown) =>
    typeof value === 'object' && value !== null && DOUBLES in value
      ? Float64Array.from(String(value[DOUBLES]).split(','), Number)
      : value;
  // The page's own maker wrote it, with `reportJson`.
  return fromWire(JSON.parse(json, revive)) as Report;
}
