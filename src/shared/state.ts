import type { ComparedFile, Comparisons, TrendPoint } from './compared-files';
import type { EvaluateOptions, ReadOptions } from './options';
import type { Problem } from './problem';
import type { Preview, View } from './view';

/** What a user has set for one file. It is stored, so a change of its shape needs a migration. */
export interface Preferences {
  readonly readOptions: ReadOptions;
  readonly options: EvaluateOptions;
  /** The model in the headline and the status bar. */
  readonly model?: string;
  readonly comparedFiles?: readonly ComparedFile[];
  /** The keys of the compared files that the chart shows, where there are many. */
  readonly ticked?: readonly string[];
  /** Other files that are read together with this one, such as the other folds. */
  readonly pooled?: readonly string[];
  /** Whether the curve is folded away, to make room for the tabs. */
  readonly isFolded?: boolean;
  /** Where the images and sounds that the file names are. */
  readonly mediaFolder?: string;
  /** Whether `lowerIsPositive` is set only because the other class of a single score was chosen. */
  readonly isFlippedByClass?: boolean;
}

export const NO_PREFERENCES: Preferences = { readOptions: {}, options: {} };

export type Status =
  /** `share` is known only once reading has taken a while. */
  | { readonly is: 'reading'; readonly share?: number }
  /** An unsettled file was written a moment ago, and may be cut short. */
  | { readonly is: 'ready'; readonly settled: boolean }
  | { readonly is: 'failed'; readonly problem: Problem; readonly isGone?: boolean };

/** The whole state of a file. The panel and the status bar only render it. */
export interface FileState {
  readonly status: Status;
  /** The last view that was computed successfully. It is stale unless the status is `ready`. */
  readonly view?: View;
  readonly preview?: Preview;
  readonly preferences: Preferences;
  readonly comparisons?: Comparisons;
  /** The recent saves, the newest last. */
  readonly trend?: readonly TrendPoint[];
  /** The stamp of a version that shows signs of being only the start of a file. */
  readonly incomplete?: string;
}

/** Whether there is evidence, beyond its age, that the version on show is not whole. */
export function isIncomplete({ incomplete, view }: FileState): boolean {
  return incomplete !== undefined && incomplete === view?.stamp;
}
