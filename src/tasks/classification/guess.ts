import type { Problem } from '../../shared/problem';

export interface Guess<T> {
  readonly found: T;
  /** Present where the guess is likely rather than sure. */
  readonly warning?: Problem;
}

export const CHOOSE_TRUTH = { fix: { kind: 'choose', what: 'truth' } } as const;
export const CHOOSE_SCORE = { fix: { kind: 'choose', what: 'score' } } as const;
