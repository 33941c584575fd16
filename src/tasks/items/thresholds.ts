// A model's labels share one threshold, unless a rule names a label or each label is to have its own.
import { bestFSignedScore } from '../../core/curve';
import { tune, type Goal, type PlainGoal } from '../../core/goals';
import { shareOfCells, type GroupCounts } from '../../core/groups';
import { scoreRange, thresholdFor, type SortedScores } from '../../core/sorted-scores';
import type { UnitWeights } from '../../core/weighted-intervals';
import { confidenceOf, goalText } from '../../shared/goal';
import { badOption } from '../../shared/problem';
import type { RuleInForce } from '../../shared/threshold-rules';
import { thresholdBy, type Threshold } from '../threshold';
import { hasAnyScore } from './matched';

export interface ItemThresholds {
  /** `undefined` where every label has its own. */
  readonly shared: Threshold | undefined;
  readonly byLabel: ReadonlyMap<number, Threshold>;
}

/** The scores on which a threshold is found. */
export interface TuningScores {
  readonly sorted: SortedScores;
  /** The counts by independent unit, with every prediction kept. */
  counts(): GroupCounts;
}

export type ItemStart = 'keeps-all' | 'best-f1';

/** `tunedOn` gives the scores on which a goal is met, which may be those of a validation file. */
export function itemThreshold(
  rule: RuleInForce | undefined,
  start: ItemStart,
  scores: () => TuningScores,
  tunedOn: () => TuningScores,
): Threshold {
  const starting = () => startingThreshold(scores().sorted, start);
  return thresholdBy(rule, starting, (goal) => tuneItems(goal, tunedOn()));
}

function tuneItems(goal: Goal, scores: TuningScores) {
  const plain = goalForItems(goal);
  if (!hasAnyScore(scores.sorted)) return { reachable: 0 };
  const tuning = tune(scores.sorted, plain, itemUnits(goal, scores));
  return 'signedScore' in tuning ? { threshold: thresholdFor(scores.sorted, tuning.signedScore) } : tuning;
}

/** Throws for a goal that items cannot have. */
export function goalForItems(goal: Goal): PlainGoal {
  if (goal.kind === 'fpr' || goal.kind === 'specificity' || goal.kind === 'youden' || goal.kind === 'row-cost')
    throw badOption(
      `The goal ${goalText(goal)} needs true negatives or a cost for each row; choose one of precision, recall or F1.`,
    );
  if (goal.kind === 'top-per-day') throw badOption(`The goal ${goalText(goal)} is for classifiers; use top=K.`);
  return goal;
}

/** A goal with a confidence tests the effective number of items, because those of one row go together. */
export function itemUnits(goal: Goal, scores: TuningScores): UnitWeights | undefined {
  if (confidenceOf(goal) === undefined) return undefined;
  const { rows, size } = shareOfCells(scores.counts(), ['tp'], [goal.kind === 'recall' ? 'fn' : 'fp']);
  const unit = Math.max(1, rows / size || 1);
  return { positive: unit, negative: unit };
}

/** Where nothing is right, the best F1 would keep nothing and hide the errors, so everything is kept. */
function startingThreshold(sorted: SortedScores, start: ItemStart): Threshold {
  if (start === 'best-f1' && sorted.positives.signedScores.length > 0)
    return { value: thresholdFor(sorted, bestFSignedScore(sorted, 1)), source: start };
  const [lowest] = scoreRange(sorted);
  return { value: lowest >= 0 ? 0 : thresholdFor(sorted, lowest), source: 'keeps-all' };
}

export function thresholdsByLabel(thresholds: ItemThresholds | undefined, labels: number): Float64Array {
  return new Float64Array(labels).map(
    (_, label) => (thresholds?.byLabel.get(label) ?? thresholds?.shared)?.value ?? -Infinity,
  );
}
