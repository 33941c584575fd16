import type { Competition } from './compare/competition';
import type { Slicing } from './slices-tab';

/** What the tabs need besides the result in view. */
export interface Around {
  readonly fileName: string;
  readonly slicing: Slicing;
  readonly competition: Competition;
}
