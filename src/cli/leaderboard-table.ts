import type { CompareResult } from '../engine/api';
import { standingNotes, standingValueText } from '../shared/leaderboard';

// What the leaderboard's text and its Markdown share.

/** Two runs need no leaderboard beside their comparison, unless a goal or missing rows decide it. Separate rows are not missing. */
export function showsLeaderboard({ leaderboard, ranking, comparisons }: CompareResult): boolean {
  if (leaderboard.length === 2 && comparisons[0].unpaired) return false;
  return leaderboard.length > 2 || ranking.isAtGoal || leaderboard[0].rows !== leaderboard[1].rows;
}

/** It comes between a leaderboard at a goal and the comparisons, whose verdicts may differ from its own. */
export const APART_FROM_GOAL = 'By the usual metric, instead of what the goal maximises:';

export interface TextColumn {
  readonly title: string;
  readonly cells: readonly string[];
}

/** The columns that follow the runs' usual metrics. `verdicts` is that of their standings against the best. */
export function standingColumns(
  { task, leaderboard, rankedBy, ranking }: CompareResult,
  verdicts: TextColumn,
): TextColumn[] {
  const values = leaderboard.map((standing) => standingValueText(standing, rankedBy));
  const notes = standingNotes(leaderboard, task);
  return [
    ...(ranking.isAtGoal ? [{ title: `${ranking.label} at the goal`, cells: values }] : []),
    verdicts,
    ...(notes.some(Boolean) ? [{ title: '', cells: notes }] : []),
  ];
}
