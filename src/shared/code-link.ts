import type { EvaluateOptions } from './options';

/** The keys of `cutoff.json` that link the threshold, and the lower end of the review band, to code. */
export const LINK_KEYS = ['thresholdFrom', 'reviewFrom'] as const;
export type LinkKey = (typeof LINK_KEYS)[number];

/** What each key links, as a message names it. */
export const LINKED_NAMES: Readonly<Record<LinkKey, string>> = {
  thresholdFrom: 'threshold',
  reviewFrom: "review band's end",
};

/** The line of code from which the pinned options have one of their numbers. */
export function linkedLine({ code, reviewCode }: EvaluateOptions, key: LinkKey): EvaluateOptions['code'] {
  return key === 'thresholdFrom' ? code : reviewCode;
}

/** A name in a file of code or settings, from which `cutoff.json` takes a threshold. */
export interface CodeLink {
  readonly path: string;
  readonly name: string;
  /** The one model that takes the threshold. Without it, all do. */
  readonly model?: string;
}

/** A number that is assigned to a name. `start` and `end` are its offsets in the text, and `line` is from 1. */
export interface CodeConstant extends Omit<CodeLink, 'model'> {
  readonly value: number;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** What the number of a linked line means for one prediction file. */
export interface LinkedNumbers {
  readonly constant: CodeConstant;
  /** As in "precision 0.91 · recall 0.80". */
  readonly ratesText: string;
  /** One sentence for each limit of `cutoff.json` that the number breaks. */
  readonly brokenLimits: readonly string[];
  /** The threshold that the slider or a goal gives, if it is another. */
  readonly other: { readonly value: number; readonly isGoal: boolean } | undefined;
}

/** Some readers of YAML take `1e-7` for a text, so an exponent always follows a decimal point. */
export function codeNumberText(value: number): string {
  return String(value).replace(/^(-?\d)e/, '$1.0e');
}
