import { isRare } from '../core/rare';
import { cellText } from '../read/cells/text';
import type { EvaluateOptions } from '../shared/options';
import type { Period } from '../shared/view';
import type { Field } from './field';
import { splitName } from './vocabulary';

// Dates in a column. A time counts as it is written, with no change of zone.

export type DateOrder = NonNullable<EvaluateOptions['dateOrder']>;

const DAY_MS = 86_400_000;
const YEAR_FIRST = /^(\d{4})(?:-|\/|\.(?=\d+\.))(\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T _-]\d.*|\d{4}|\d{6})?$/;
/** A version number such as `1.2.10` is no date, so points need two digits in each part, or four in the year. */
const YEAR_LAST = /^(?!\d\.\d+\.\d\d\b|\d+\.\d\.\d\d\b)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?:[T ,].*)?$/;

/** Whether nearly all values are dates, or the column is named as a time and holds seconds or milliseconds since 1970. */
export function holdsDates(field: Field): boolean {
  const isNamedTime = /(^| )(time|timestamp|date|datetime|ts|at)$/.test(splitName(field.name).join(' '));
  if (field.kind === 'number' && isNamedTime && [field.min, field.max].every(epochDay)) return true;
  const texts = field.cells.filter((_, row) => field.keys[row] !== '').map((cell) => cellText(cell).trim());
  const others = texts.filter((text) => (dayOf(text, 'day-first') ?? dayOf(text, 'month-first')) === undefined);
  return texts.length > 0 && isRare(others.length, texts.length) && !mayStartWithShortYear(texts);
}

/** `25/01/31` may be a day of 2025, if the first part is never a month and varies less than the last. */
function mayStartWithShortYear(texts: readonly string[]): boolean {
  const dates = texts.map((text) => YEAR_LAST.exec(text)).filter((found) => found?.[4].length === 2);
  const [firsts, lasts] = [1, 4].map((part) => [...new Set(dates.map((found) => Number(found?.[part])))]);
  return firsts.length < lasts.length && firsts.every((first) => first > 12) && lasts.every((last) => last <= 31);
}

/** The order that the dates themselves show; `undefined` if they could be read either way. */
export function dateOrderOf(texts: readonly string[]): DateOrder | undefined {
  const tally = { 'day-first': 0, 'month-first': 0, either: 0 };
  for (const text of texts) {
    const found = YEAR_LAST.exec(text.trim());
    if (!found) continue;
    if (Number(found[1]) > 12 || found[2] === '.') tally['day-first']++;
    else if (Number(found[3]) > 12) tally['month-first']++;
    else if (Number(found[1]) !== Number(found[3])) tally.either++;
  }
  if (tally['month-first'] > 0) return tally['day-first'] > 0 ? undefined : 'month-first';
  return tally['day-first'] > 0 || tally.either === 0 ? 'day-first' : undefined;
}

/** The days since 1970. A month without a day stands for its first. */
export function dayOf(text: string, order: DateOrder): number | undefined {
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) return validDay(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst.at(3) ?? 1));
  const found = YEAR_LAST.exec(text);
  if (!found) return undefined;
  const [first, , second, written] = found.slice(1).map(Number);
  // As in POSIX, two digits stand for the years from 1969 to 2068.
  const year = found[4].length > 2 ? written : written + (written < 69 ? 2000 : 1900);
  return order === 'day-first' ? validDay(year, second, first) : validDay(year, first, second);
}

export function isMonthOnly(text: string): boolean {
  return /^\d{4}[-/]\d\d?$/.test(text.trim());
}

/** The day of a number such as 20260105, or of a time since 1970. */
export function dayOfNumber(number: number): number | undefined {
  return epochDay(number) ?? dayOf(String(number), 'day-first');
}

/** Only the years from 2001 to 2096 are recognised. */
function epochDay(time: number): number | undefined {
  const milliseconds = [time * 1000, time].find((scaled) => scaled >= 1e12 && scaled < 4e12);
  return milliseconds && Math.floor(milliseconds / DAY_MS);
}

function validDay(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1800 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.getTime() / DAY_MS
    : undefined;
}

/** `2026-01-05` for a day, or for the week that starts on that Monday, and `2026-01` for a month. */
export function periodName(day: number, period: Period): string {
  // Day 0 is a Thursday.
  const start = period === 'week' ? day - ((((day + 3) % 7) + 7) % 7) : day;
  return new Date(start * DAY_MS).toISOString().slice(0, period === 'month' ? 7 : 10);
}
