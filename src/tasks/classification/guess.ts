import type { Problem } from '../../shared/problem';

export interface Guess<T> {
  readonly found: T;
  /** Present where the guess is likely rather than sure. */
  readonly warning?: Problem;
}

/** The most columns or classes that a question offers. */
export const MAX_CANDIDATES = 8;

export function candidatesOf(fields: readonly { readonly name: string }[]): Pick<Problem, 'candidates'> {
  return fields.length > 0 ? { candidates: fields.slice(0, MAX_CANDIDATES).map(({ name }) => name) } : {};
}

export const CHOOSE_TRUTH = { fix: { kind: 'choose', what: 'truth' } } as const;
export const CHOOSE_SCORE = { fix: { kind: 'choose', what: 'score' } } as const;
