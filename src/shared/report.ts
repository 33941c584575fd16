import type { MatrixCell } from '../core/counts';
import type { SampledCurve } from '../core/sampled-curve';
import type { ComparedFileView } from './compared-files';
import type { Incomplete } from './incomplete';
import type { Leaderboard } from './leaderboard';
import type { NamedValues } from './option-types';
import type { Against, Answer } from './queries';
import type { Result } from './result';
import type { RowPage } from './rows';
import type { SliceList, View } from './view';
import type { Findings } from './weak-slices';
import { fromWire, toWire } from './wire';

/** The data embedded in a report's HTML page, which has no engine to ask. */
export interface Report {
  readonly name: string;
  readonly model: string;
  readonly result: Result;
  readonly narrowed?: View['narrowed'];
  /** The class that was open, at which the report opens too. */
  readonly focus?: string;
  /** Why the numbers were not those of a whole, current file when the report was made. */
  readonly caveat?: string;
  readonly incomplete?: Incomplete;
  /** The view of the whole file, followed by one for each class if there are few, and else for the open one. */
  readonly views: readonly ReportView[];
}

/** What a report's Compare tab shows. */
export interface ReportComparisons {
  readonly comparedFiles: readonly ComparedFileView[];
  /** The curves of the file's earlier versions, which follow the slider, by the keys of `comparedFiles`. */
  readonly earlierCurves: NamedValues<SampledCurve>;
  /** The keys of those that the chart shows. The others are only in the leaderboard. */
  readonly ticked: readonly string[];
  /** These two are computed at the thresholds that the report was made with. */
  readonly verdicts: readonly {
    readonly model: number;
    readonly against: Against;
    readonly answer: Answer<'compare'>;
  }[];
  readonly leaderboards: readonly { readonly runs: readonly Against[]; readonly answer: Leaderboard }[];
}

export interface ReportView extends Pick<View, 'focused' | 'plots'> {
  readonly focus: string | undefined;
  /** Only for the whole file and for the class that was open. */
  readonly compared?: ReportComparisons;
  /** At the thresholds that the report was made with. Only the view at which it opens has any. */
  readonly slices: readonly { readonly model: number; readonly column: string; readonly answer: SliceList }[];
  /** Like `slices`, but only of the model on show, and only if they were asked for. */
  readonly findings?: { readonly model: number; readonly answer: Findings };
  /** By model, where rows hold several items and the user asked for rows. */
  readonly errors?: readonly RowPage[];
  /** Indexed by model. It is `undefined` unless the user asked for rows in the report. */
  readonly rows: readonly Readonly<Record<MatrixCell, RowPage>>[] | undefined;
  /** Like `rows`, but only at the thresholds that the report was made with. */
  readonly policyRows?: readonly PolicyRows[];
}

/** The rows of a model's review band, and of its matrix if it has thresholds by segment. */
export type PolicyRows = Partial<Record<MatrixCell | 'band', RowPage>>;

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
  // The cast is safe, because `reportJson` wrote this JSON into the page.
  return fromWire(JSON.parse(json, revive)) as Report;
}
