import type { Competition } from './compare/competition';
import type { Slicing } from './slices-tab';
import type { Jump } from './tabs';

/** What the tabs need besides the result in view. */
export interface Around {
  readonly fileName: string;
  readonly jump: Jump;
  readonly slicing: Slicing;
  readonly competition: Competition;
}
