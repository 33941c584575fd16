// How often does an unchanged month get a shift, and how often is a doubled flag rate found?
import { levelAmong, rateChangeP, rateOf } from '../../src/core/compare/rate-change';
import { rowsByGroup } from '../../src/core/partition';
import { seeded } from '../support/random';

const RUNS = 400;
const USUAL = { rows: 6000, slices: 4, rate: 0.03, groupSize: 1, likeness: 0, weightSpread: 0, laterShare: 1 };

const SETTINGS = [
  { name: '4 slices' },
  { name: '40 slices', slices: 40 },
  { name: '40 slices, 10% flagged', slices: 40, rate: 0.1 },
  { name: '300 slices, 20% flagged', slices: 300, rows: 15_000, rate: 0.2 },
  { name: '0.5% flagged', rate: 0.005 },
  { name: '40% flagged', rate: 0.4 },
  { name: 'A later month a tenth as long', laterShare: 0.1 },
  { name: 'Uneven weights', weightSpread: 1 },
  { name: 'Uneven weights, 40 slices', weightSpread: 1, slices: 40 },
  { name: 'Groups of 5', groupSize: 5, likeness: 0.7 },
  { name: 'Groups of 5, 40 slices', groupSize: 5, likeness: 0.7, slices: 40 },
  { name: 'Groups of 50', groupSize: 50, likeness: 0.5 },
  { name: 'Groups of 50, 20 slices', groupSize: 50, likeness: 0.5, slices: 20 },
].map((setting) => ({ ...USUAL, ...setting }));

export function simulateShifts(report) {
  const results = SETTINGS.map((setting, index) => {
    const random = seeded(1700 + index);
    const later = { ...setting, rows: setting.rows * setting.laterShare };
    const alpha = levelAmong(setting.slices + 1);
    const changes = (base, now) => base.map((rate, slice) => rateChangeP(rate, now[slice], alpha) <= alpha);
    let [claimed, found] = [0, 0];
    for (let run = 0; run < RUNS; run++) {
      const base = month(setting, 1, random);
      claimed += Number(changes(base, month(later, 1, random)).includes(true));
      found += Number(changes(base, month(later, 2, random))[0]);
    }
    return { name: setting.name, claimed: claimed / RUNS, found: found / RUNS, mustFind: index === 0 };
  });
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  report.table('Shifts in the flag rate', results, ({ claimed, found, mustFind }) => [
    ['Unchanged months with a shift', percent(claimed), claimed <= 0.05],
    ['A doubled rate is found', percent(found), !mustFind || found >= 0.8],
  ]);
}

/** The rate of each slice, and then of the whole month. The first slice's is multiplied by `factor`. */
function month({ rows, slices, rate, groupSize, likeness, weightSpread }, factor, random) {
  const [sliceOf, groupOf, flags] = [0, 1, 2].map(() => new Int32Array(rows));
  let group = 0;
  for (let row = 0; row < rows; group++) {
    // Groups differ in size, and each lies in one slice. A row takes its group's flag with the chance `likeness`.
    const end = Math.min(rows, row + 1 + Math.floor(random() * (2 * groupSize - 1)));
    const slice = group % slices;
    const draw = () => Number(random() < (slice === 0 ? factor * rate : rate));
    for (const shared = draw(); row < end; row++) {
      [sliceOf[row], groupOf[row]] = [slice, group];
      flags[row] = likeness > 0 && random() < likeness ? shared : draw();
    }
  }
  const values = weightSpread > 0 && Float64Array.from(flags, () => Math.exp(weightSpread * random.normal()));
  const weights = values ? { values, squares: values.map((weight) => weight * weight) } : undefined;
  const groups = groupSize > 1 ? { of: groupOf, count: group } : undefined;
  const parts = [...rowsByGroup(sliceOf, slices), flags.map((_, row) => row)];
  return parts.map((part) => rateOf((row) => flags[row] === 1, part, weights, groups));
}
