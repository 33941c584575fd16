import type { GoalCounts } from '../goal-value';
import { tune, type PlainGoal } from '../goals';
import { firstAtLeast } from '../sort';
import { countsAtSignedScore, NEGATIVE, POSITIVE, type Side, type SortedScores } from '../sorted-scores';
import type { GoalScores, ModelAtGoal } from './goal-scores';

// A model's scores in a few hundred bins, so that a goal can be met again in each draw of a bootstrap without sorting.

export interface BinnedModel {
  readonly parts: readonly BinnedPart[];
  /** A slot is twice a bin's number, plus 1 for positives. The bins of all parts are numbered in one sequence. */
  readonly slots: number;
  readonly entries: readonly BinEntry[];
}

/** One score of one row. */
interface BinEntry {
  readonly row: number;
  readonly slot: number;
  readonly cost: number;
}

interface BinnedPart extends Pick<GoalScores, 'label' | 'goal' | 'tuning'> {
  /** Its bin for the scores that are never flagged. Each later bin starts at a threshold that can be chosen. */
  readonly firstBin: number;
  /** The numbers from 1 of those later bins, which stand for their scores. */
  readonly levels: Float64Array;
  /** The lowest of them that the model's own threshold flags. */
  readonly lowestFlagged: number;
}

/** `rowOf` renumbers the rows, and gives -1 to leave one out. */
export function binnedModel(model: ModelAtGoal, rowOf: (row: number) => number): BinnedModel {
  const parts: BinnedPart[] = [];
  const entries: BinEntry[] = [];
  let firstBin = 0;
  for (const part of model.parts()) {
    const { label, goal, tuning } = part;
    // Negated, the bounds ascend from the highest threshold.
    const bounds = Float64Array.from(new Set(thresholdsOf(part)), (signedScore) => -signedScore).sort();
    const countsNegatives = needsTrueNegatives(goal);
    part.forEachScore((row, side, signedScore, cost) => {
      const level = Number.isNaN(signedScore) ? 0 : bounds.length - firstAtLeast(bounds, -signedScore);
      if (rowOf(row) >= 0 && (level > 0 || side === POSITIVE || countsNegatives))
        entries.push({ row: rowOf(row), slot: 2 * (firstBin + level) + side, cost });
    });
    const lowestFlagged = 1 + bounds.filter((bound) => !(-bound >= (part.lowestFlagged ?? NaN))).length;
    parts.push({ label, goal, tuning, firstBin, levels: bounds.map((_, index) => index + 1), lowestFlagged });
    firstBin += bounds.length + 1;
  }
  return { parts, slots: 2 * firstBin, entries };
}

/** Each part's counts, given the weight in each slot. With `tunesAgain`, a goal that was met on these rows is met again. */
export function countsInBins({ parts }: BinnedModel, bySlot: Float64Array, tunesAgain: boolean): GoalCounts[] {
  return parts.map(({ label, goal, tuning, firstBin, levels, lowestFlagged }) => {
    const sideOf = (side: number): Side => {
      const weightFrom = new Float64Array(levels.length + 1);
      for (let level = levels.length; level > 0; level--)
        weightFrom[level - 1] = weightFrom[level] + bySlot[2 * (firstBin + level) + side];
      return { signedScores: levels, weightFrom, total: weightFrom[0] + bySlot[2 * firstBin + side] };
    };
    const sorted: SortedScores = { positives: sideOf(POSITIVE), negatives: sideOf(NEGATIVE), sign: 1, type: 'float64' };
    const tuned = tuning && tunesAgain ? tune(sorted, goal, tuning.units) : { signedScore: lowestFlagged };
    return { label, goal, counts: countsAtSignedScore(sorted, 'signedScore' in tuned ? tuned.signedScore : Infinity) };
  });
}

/** The gap between two thresholds that a draw can choose is at most this share of their distance from the model's own. */
const SPACING = 1 / 8;

/** The score of every positive near the model's own threshold, and of ever fewer further from it. */
function thresholdsOf({ tuning, lowestFlagged }: GoalScores): number[] {
  if (!tuning) return lowestFlagged === undefined ? [] : [lowestFlagged];
  const { positives } = tuning;
  const centre = firstAtLeast(positives, lowestFlagged ?? Infinity);
  const places = [0, positives.length - 1];
  for (let distance = 0; distance < positives.length; distance += Math.max(1, Math.floor(SPACING * distance)))
    places.push(centre - distance, centre + distance);
  return places.filter((place) => place >= 0 && place < positives.length).map((place) => positives[place]);
}

function needsTrueNegatives({ kind, prevalence }: PlainGoal): boolean {
  return kind === 'fpr' || kind === 'specificity' || kind === 'youden' || prevalence !== undefined;
}
