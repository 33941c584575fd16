import type { Counts, Metric } from '../counts';
import { goalValueOf, type GoalCounts } from '../goal-value';
import type { Goal, PlainGoal } from '../goals';
import type { UnitWeights } from '../weighted-intervals';
import type { RowWeights } from './bootstrap';

/** A model whose thresholds all come from goals, in a form that is the same for every task. */
export interface ModelAtGoal {
  /** As the user set them. */
  readonly goals: readonly Goal[];
  /** Whether the model is judged by the mean over its labels. */
  readonly isMacro: boolean;
  readonly weights: RowWeights | undefined;
  /** One for each threshold. They may be made one at a time, so that a file's labels are never all in memory. */
  parts(): Iterable<GoalScores>;
}

/** The scores that one threshold decides. */
export interface GoalScores {
  /** Parts with the same label are pooled. */
  readonly label: string;
  readonly goal: PlainGoal;
  /** The lowest signed score that is flagged; `undefined` if the goal is out of reach. */
  readonly lowestFlagged: number | undefined;
  /** Set if the threshold was tuned on these very rows. `positives` are their signed scores, ascending. */
  readonly tuning?: { readonly positives: Float64Array; readonly units: UnitWeights | undefined };
  readonly forEachScore: ScoreWalk;
}

/** The signed score is NaN for what no threshold flags. `cost` is that of an error in the row, or else 1. */
export type ScoreWalk = (visit: (row: number, side: number, signedScore: number, cost: number) => void) => void;

/**
 * What the model's goals maximise, on all of its rows. Where a goal is out of reach nothing is flagged, and if all are, the
 * value is `null`. A label without positives can reach no goal, which is not held against the model.
 */
export function valueAtGoal(model: ModelAtGoal): { value: Metric; missesGoal: boolean } {
  const parts: (GoalCounts & { isReached: boolean })[] = [];
  for (const { label, goal, lowestFlagged, forEachScore } of model.parts()) {
    const counts = countsFrom(forEachScore, lowestFlagged ?? NaN, model.weights);
    parts.push({ label, goal, counts, isReached: lowestFlagged !== undefined });
  }
  return {
    value: parts.some(({ isReached }) => isReached) ? goalValueOf(parts) : null,
    missesGoal: parts.some(({ isReached, counts }) => !isReached && counts.fn > 0),
  };
}

export function countsFrom(forEachScore: ScoreWalk, lowestFlagged: number, weights?: RowWeights): Counts {
  const cells = new Float64Array(4);
  forEachScore((row, side, signedScore, cost) => {
    cells[2 * side + Number(signedScore >= lowestFlagged)] += cost * (weights ? weights.values[row] : 1);
  });
  const [tn, fp, fn, tp] = cells;
  return { tp, fp, fn, tn };
}
