import type { SampledCurve } from '../core/sampled-curve';
import type { Comparison } from './comparison';
import type { NamedValues } from './option-types';
import type { Problem } from './problem';
import type { ModelSummary } from './summary';

/** Something outside a file that the user compares it with. */
export type ComparedFile =
  { readonly kind: 'file'; readonly path: string } | { readonly kind: 'git'; readonly ref: string };

export const PREVIOUS_SAVE = 'previous';

/** Names a rival among a file's rivals, and its threshold among the file's thresholds. */
export function comparedFileKey(comparedFile: ComparedFile): string {
  return comparedFile.kind === 'file' ? `file:${comparedFile.path}` : `git:${comparedFile.ref}`;
}

/** A rival, or the previous save, under the file's own decision. */
export interface ComparedFileView {
  readonly key: string;
  readonly name: string;
  readonly failure?: Problem;
  readonly model?: ModelSummary;
  /** Differs whenever the rival's rows may. */
  readonly revision: string;
  readonly curve?: Pick<SampledCurve, 'tp' | 'fp'>;
}

export interface Comparisons {
  /** Of the file's own revision that this is for. */
  readonly stamp: string;
  readonly comparedFiles: readonly ComparedFileView[];
  /** With the previous save. It follows a moment after the rest. */
  readonly sinceLastSave?: Comparison;
}

/** One settled version of a file, at the threshold that it last had. */
export interface TrendPoint {
  readonly f1: number | null;
  readonly averagePrecision: number | null;
}

/** Where the engine finds a file to compare with. */
export type BaseSource =
  | ComparedFile
  /** An earlier save of the file itself: a copy of it, and of each file that it depended on, by original path. */
  | { readonly kind: 'save'; readonly copies: NamedValues<string> };

export interface NamedBase {
  readonly key: string;
  readonly name: string;
  readonly source: BaseSource;
}
