import type { Average } from '../core/averages';
import type { Metric } from '../core/counts';

// What a result says about how a threshold was found. It is public: add fields, never change one.

export type ThresholdSource =
  | 'given'
  | 'pinned'
  | 'code'
  | 'goal'
  | 'predicted-labels'
  | 'probability'
  | 'margin'
  | 'best-f1'
  | 'top-share'
  | 'keeps-all'
  | 'all-classes';

export interface GoalResult {
  /** As `--goal` spells it. */
  readonly text: string;
  readonly confidence?: number;
  /** The share of positives at which the goal is met, where that is not the file's own. `expected` is at it too. */
  readonly prevalence?: number;
  readonly pinned: boolean;
  readonly reached: boolean;
  /** If the goal is out of reach, the nearest value that can be reached. */
  readonly reachable?: Metric;
  /** The metrics to expect on new data, estimated by cross-fitting. Absent if the goal was met on a validation file. */
  readonly expected?: Average | null;
  /** For a goal of cost, what the errors at the threshold cost in all. */
  readonly cost?: number;
}
