// `npm run simulate`: seeded checks of the statistics against known truths. It fails if a figure is out of bounds.
import { simulateDecisions } from './simulate-decisions';
import { simulateGate } from './simulate-gate';
import { simulateDrift, simulateGroupedDecisions, simulateGroups } from './simulate-groups';
import { PARTLY_LABELLED } from './simulate-labels';
import { simulateRowsNeeded } from './simulate-rows-needed';
import { simulateSegments } from './simulate-segments';
import { simulateShifts } from './simulate-shifts';
import { simulateUnpaired } from './simulate-unpaired';
import { simulateLeaderboards, simulateLeaderboardsAtGoal, simulateVerdicts } from './simulate-verdicts';
import { simulateEvenFiles, simulatePlantedSlices } from './simulate-weak-slices';
import { simulateWeights } from './simulate-weights';

const report = {
  /** `cellsOf` gives each result's cells as a name, a text, and whether it is within bounds. */
  table(title, results, cellsOf) {
    const header = ['Setting', ...cellsOf(results[0]).map(([name]) => name)];
    const rows = results.map((result) => [
      result.name,
      ...cellsOf(result).map(([, text, holds]) => (holds ? text : `${text} OUT OF BOUNDS`)),
    ]);
    console.log(
      [`\n${title}\n`, ...[header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)].join(
        '\n',
      ),
    );
    if (results.some((result) => cellsOf(result).some(([, , holds]) => !holds))) process.exitCode = 1;
  },
};

const SIMULATIONS = {
  decisions: simulateDecisions,
  weights: simulateWeights,
  verdicts: simulateVerdicts,
  'rows-needed': simulateRowsNeeded,
  leaderboards: simulateLeaderboards,
  'goal-leaderboards': simulateLeaderboardsAtGoal,
  groups: simulateGroups,
  'grouped-decisions': simulateGroupedDecisions,
  drift: simulateDrift,
  segments: simulateSegments,
  shifts: simulateShifts,
  unpaired: simulateUnpaired,
  gate: simulateGate,
  'no-weak-slice': simulateEvenFiles,
  'weak-slices': simulatePlantedSlices,
  ...PARTLY_LABELLED,
};

async function main(wanted) {
  for (const [name, simulate] of Object.entries(SIMULATIONS))
    if (wanted.length === 0 || wanted.includes(name)) await simulate(report);
}

void main(process.argv.slice(2));
