import { sliceName } from './scope';
import { countText, listText, percentText, plural, quote, quoteList, thresholdText } from './text';

/** How the flag rates of two files differ under one policy. It is public: add fields, never change one. */
export interface FlagShifts {
  /** The policy's threshold. With `thresholdBy`, it is the shared one. */
  readonly threshold: number;
  readonly thresholdBy?: string;
  /** The rates of the whole files, and whether they differ by more than chance explains. */
  readonly flagRate: RateChange & { readonly isClear: boolean };
  /** The slices whose rate has clearly changed, the clearest first. */
  readonly shifts: readonly Shift[];
  /** The columns whose slices were compared, and how many slices both files have. */
  readonly shiftColumns: readonly string[];
  readonly slicesTested: number;
  /** The values that only the candidate has, and that only the base has, the largest first. */
  readonly newValues: readonly LoneValue[];
  readonly goneValues: readonly LoneValue[];
}

export interface RateChange {
  readonly base: number;
  readonly now: number;
  readonly baseRows: number;
  readonly rows: number;
}

export interface Shift extends RateChange {
  readonly column: string;
  readonly value: string;
}

export interface LoneValue {
  readonly column: string;
  readonly value: string;
  readonly rows: number;
  readonly flagRate: number;
}

export function overallShiftText({ threshold, thresholdBy, flagRate: { base, now, isClear } }: FlagShifts): string {
  const policy = thresholdBy ? `the same thresholds by ${quote(thresholdBy)}` : `threshold ${thresholdText(threshold)}`;
  const change = isClear ? `a clear ${now > base ? 'rise' : 'fall'}` : 'no clear change';
  return `At ${policy}, ${percentText(now)} of the rows are flagged, against ${percentText(base)}: ${change}.`;
}

export function shiftCountText({ shifts, shiftColumns, slicesTested }: FlagShifts): string {
  if (slicesTested === 0) return 'The two files share no slice to compare.';
  const found = shifts.length === 0 ? 'none' : countText(shifts.length);
  return `The flag rate has clearly changed in ${found} of ${plural(slicesTested, 'slice')} by ${quoteList(shiftColumns, 'and', 5)}.`;
}

export function shiftName({ column, value }: Pick<Shift, 'column' | 'value'>): string {
  return `${column} = ${sliceName(value)}`;
}

const MAX_LONE_VALUES = 5;

/** A sentence for the new values and one for those that are gone, where there are any. */
export function loneValueTexts({ newValues, goneValues }: FlagShifts): string[] {
  const sentence = (start: string, values: readonly LoneValue[]) => {
    const named = values
      .slice(0, MAX_LONE_VALUES)
      .map((lone) => `${shiftName(lone)} (${plural(lone.rows, 'row')}, ${percentText(lone.flagRate)} flagged)`);
    const more = values.length > named.length ? [`${countText(values.length - named.length)} more`] : [];
    return values.length > 0 ? [`${start}: ${listText([...named, ...more])}.`] : [];
  };
  return [...sentence('New', newValues), ...sentence('Gone', goneValues)];
}

const MAX_SHIFTS = 20;

/** All of it as lines of text, with the clearest shifts. */
export function shiftLines(found: FlagShifts): string[] {
  const shifts = found.shifts
    .slice(0, MAX_SHIFTS)
    .map(
      ({ base, now, baseRows, rows, ...slice }) =>
        `${shiftName(slice)}: from ${percentText(base)} of ${plural(baseRows, 'row')} to ${percentText(now)} of ${countText(rows)}.`,
    );
  return [overallShiftText(found), shiftCountText(found), ...shifts, ...loneValueTexts(found)];
}

export function hasShifts<T extends Partial<FlagShifts>>(comparison: T): comparison is T & FlagShifts {
  return comparison.shifts !== undefined;
}
