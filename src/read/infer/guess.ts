import type { Problem } from '../../shared/problem';
import type { Field } from '../field';

export interface Search {
  /** Where to look for the truth. */
  readonly candidates: readonly Field[];
  /** The fields of the prediction file. */
  readonly beside: readonly Field[];
  /** Whether the candidates are those of a labels file. */
  readonly apart: boolean;
}

export interface Guess<T> {
  readonly found: T;
  /** Present where the guess is likely rather than sure. */
  readonly doubt?: Problem;
}

export const CHOOSE_TRUTH = { fix: { kind: 'choose', what: 'truth' } } as const;
export const CHOOSE_SCORE = { fix: { kind: 'choose', what: 'score' } } as const;
