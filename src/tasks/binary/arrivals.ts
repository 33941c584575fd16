import type { Arrivals } from '../../core/capacity';
import { LEFT_OUT } from '../../core/sorted-scores';
import type { RuleColumns } from '../../dataset/rule-columns';
import type { Sampling } from '../task';

/** Numbers the days on which evaluated or unlabelled rows came; `undefined` if no such row has a date. */
export function arrivalsOf(
  truth: Uint8Array,
  unlabelled: Int32Array,
  { calendar, weighting }: RuleColumns & Sampling,
): (Arrivals & { readonly undated: number }) | undefined {
  if (!calendar || 'whyNone' in calendar) return undefined;
  const indexOfDay = new Map<number, number>();
  const dayOf = new Int32Array(truth.length).fill(-1);
  let undated = 0;
  const add = (row: number) => {
    const day = calendar.days[row];
    if (Number.isNaN(day)) {
      undated += weighting?.counts?.[row] ?? 1;
      return;
    }
    dayOf[row] = indexOfDay.get(day) ?? indexOfDay.size;
    indexOfDay.set(day, dayOf[row]);
  };
  for (let row = 0; row < truth.length; row++) if (truth[row] !== LEFT_OUT) add(row);
  unlabelled.forEach(add);
  return indexOfDay.size > 0 ? { dayOf, days: indexOfDay.size, counts: weighting?.counts, undated } : undefined;
}

/** All evaluated and unlabelled rows as those of one day. */
export function asOneDay(truth: Uint8Array, unlabelled: Int32Array, { weighting }: Sampling): Arrivals {
  const dayOf = Int32Array.from(truth, (side) => (side === LEFT_OUT ? -1 : 0));
  for (const row of unlabelled) dayOf[row] = 0;
  return { dayOf, days: 1, counts: weighting?.counts };
}
