import type { CurveCounts } from '../core/sampled-curve';
import type { Comparison } from './comparison';
import type { NamedValues } from './option-types';
import type { Problem } from './problem';
import { SUMMARY_METRICS, type ModelSummary } from './summary';
import type { RankCurve } from './view';

/** Another file, or a git version of the same file, that the user compares a prediction file with. */
export type ComparedFile =
  { readonly kind: 'file'; readonly path: string } | { readonly kind: 'git'; readonly ref: string };

/** A folder whose runs are all compared, so that a new run joins them. */
export interface Sweep {
  readonly folder: string;
  /** How the runs are named: a whole file name if they share one, or else an ending after `*`. */
  readonly names: string;
  /** The files of such a name that have been found so far. None joins twice, so a run that was removed stays out. */
  readonly seen: readonly string[];
}

export const PREVIOUS_SAVE = 'previous';

/** Identifies a compared file. Its threshold is stored under the same key. */
export function comparedFileKey(comparedFile: ComparedFile): string {
  return comparedFile.kind === 'file' ? `file:${comparedFile.path}` : `git:${comparedFile.ref}`;
}

/** A compared file or the previous save, evaluated with the main file's evaluate options. */
export interface ComparedFileView {
  readonly key: string;
  readonly name: string;
  readonly failure?: Problem;
  readonly model?: ModelSummary;
  /** Set in place of `model` where either file has no labels, so that only flag rates are compared. */
  readonly isByFlags?: true;
  /** Changes whenever the compared file's rows may have changed. */
  readonly revision: string;
  readonly curve?: CurveCounts;
  readonly rankCurve?: RankCurve;
  /** For the previous save: whether it has the same rows with the same truths. */
  readonly hasSameRows?: boolean;
}

export interface Comparisons {
  /** The stamp of the main file's revision that these comparisons were made for. */
  readonly stamp: string;
  readonly comparedFiles: readonly ComparedFileView[];
  /** The comparison with the previous save. It arrives a moment after the other fields. */
  readonly sinceLastSave?: Comparison;
}

/** The metrics of one save of a file. */
export interface TrendPoint {
  /** At the threshold on show; `null` if the save was never evaluated at it. */
  readonly f1: number | null;
  readonly averagePrecision: number | null;
}

/** Where the engine finds a file to compare with. */
export type BaseSource =
  | ComparedFile
  /** An earlier save. `copies` maps the path of the file, and of each file that it depended on, to a copy. */
  | { readonly kind: 'save'; readonly copies: NamedValues<string> };

export interface NamedBase {
  readonly key: string;
  readonly name: string;
  readonly source: BaseSource;
}

/** More curves than this cannot be told apart. */
export const MAX_TICKED = 7;

/** The compared files that the chart shows: the earlier versions, and the ticked files or else the best few. */
export function tickedFiles(
  all: readonly ComparedFileView[],
  ticked: readonly string[] | undefined,
): ComparedFileView[] {
  const files = all.filter(({ key, model }) => key.startsWith('file:') && model);
  const rank = ({ model }: ComparedFileView) =>
    model?.columns.find(({ key }) => key === SUMMARY_METRICS[model.task].ranking)?.value ?? model?.main.value ?? -1;
  const best = files.length <= MAX_TICKED ? files : files.toSorted((a, b) => rank(b) - rank(a)).slice(0, 3);
  const keys = (files.length > 1 ? ticked : undefined) ?? best.map(({ key }) => key);
  return all.filter((file) => !files.includes(file) || keys.includes(file.key));
}
