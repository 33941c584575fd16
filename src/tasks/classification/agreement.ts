import { sumOf } from '../../core/counts';
import { groupBy } from '../../core/group-by';
import { KEPT } from '../../dataset/selection';
import { keyOf, labelOf } from '../../read/cells/label';
import type { NamedValues } from '../../shared/option-types';
import type { ReadOptions } from '../../shared/options';
import { InputError, note, question, type OfferedReading, type Problem } from '../../shared/problem';
import { listText, quote } from '../../shared/text';

// How well two columns of classes agree, as they are written and under other names. It uses an even sample of the rows.

/** A row's class, or `undefined` where it has none. */
export type ClassOf = (row: number) => string | undefined;

/** Counts of rows, by one column's class and then by the other's. */
export type CrossCounts = ReadonlyMap<string, ReadonlyMap<string, number>>;

const MAX_ROWS = 20_000;

export function classesIn({
  classes,
  codes,
}: {
  readonly classes: readonly (string | undefined)[];
  readonly codes: Int32Array;
}): ClassOf {
  return (row) => classes[codes[row]];
}

export function crossCounts(status: Uint8Array, first: ClassOf, second: ClassOf, maxRows = MAX_ROWS): CrossCounts {
  const counts = new Map<string, Map<string, number>>();
  // An odd step keeps the sample from meeting only one of two classes that alternate.
  const step = Math.ceil(status.length / maxRows) | 1;
  for (let row = status.indexOf(KEPT); row >= 0; row = status.indexOf(KEPT, row + step)) {
    const a = first(row);
    const b = second(row);
    if (a !== undefined && b !== undefined) addCount(counts, a, b);
  }
  return counts;
}

export function addCount(counts: Map<string, Map<string, number>>, first: string, second: string, count = 1): void {
  let bySecond = counts.get(first);
  if (!bySecond) counts.set(first, (bySecond = new Map<string, number>()));
  bySecond.set(second, (bySecond.get(second) ?? 0) + count);
}

export function totalOf(counts: CrossCounts): number {
  return sumOf([...counts.values()].map((bySecond) => sumOf([...bySecond.values()])));
}

/** The number of rows that agree once the first column's classes are renamed. */
export function agreeingRows(
  counts: CrossCounts,
  rename: (label: string) => string | undefined = (label) => label,
): number {
  return sumOf([...counts].map(([label, bySecond]) => bySecond.get(rename(label) ?? '') ?? 0));
}

/** Whether one reading has at least twice as many agreeing rows as another, by more than chance explains. */
export function agreesFarBetter(agreeing: number, other: number): boolean {
  return agreeing >= 2 * other && agreeing - other > 3 * Math.sqrt(agreeing + other);
}

/** For each class of the first column, the class that it most often meets in the second. */
export function commonestPartners(counts: CrossCounts): Map<string, string> {
  return new Map(
    [...counts].map(([label, bySecond]) => [
      label,
      [...bySecond].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0],
    ]),
  );
}

/** Pairs of a predicted class and the true class that it stands for. */
export type ClassMap = NamedValues<string>;

/** The renaming under which a model's classes fit the truth's far better; empty if there is none. `counts` has the truth first. */
export function betterClassMap(counts: CrossCounts): ClassMap {
  const partners = commonestPartners(counts);
  const claims = groupBy([...partners.values()], (label) => label);
  const moved = [...counts].flatMap(([truth, byPredicted]) => {
    const predicted = partners.get(truth) ?? truth;
    const [rows, right] = [byPredicted.get(predicted) ?? 0, byPredicted.get(truth) ?? 0];
    const isMoved =
      predicted !== truth && claims.get(predicted)?.length === 1 && rows * 2 > sumOf([...byPredicted.values()]);
    return isMoved && rows > 2 * right && rows > 1 ? { truth, predicted, rows, right } : [];
  });
  // A few classes must each be clear. Where most rows are affected, many small classes are enough.
  const clear = moved.filter(({ rows, right }) => rows - right > 2 * Math.sqrt(rows + right));
  const movedRows = sumOf(moved.map(({ rows }) => rows));
  const isWidespread = moved.length > 2 && movedRows > Math.max(15, totalOf(counts) / 2);
  const hasOtherName = clear.some(({ predicted, right }) => right === 0 && !counts.has(predicted));
  if (!isWidespread && !hasOtherName && clear.length < Math.max(2, counts.size / 20)) return [];
  return moved.sort((a, b) => b.rows - a.rows).map(({ truth, predicted }) => [predicted, truth]);
}

export function mismatchText(model: string, map: ClassMap): string {
  const examples = map.slice(0, 2).map(([predicted, truth]) => `${quote(predicted)} for ${quote(truth)}`);
  return `${quote(model)} mostly answers ${listText(examples)}, so it may name or number the classes differently from the truth`;
}

export function mismatchQuestion(model: string, map: ClassMap): InputError {
  const [[predicted, truth]] = map;
  return question('class-mismatch', `${mismatchText(model, map)}; say which is meant.`, [
    {
      title: `${quote(predicted)} stands for ${quote(truth)}${map.length > 1 ? ', and so on' : ''}`,
      readOptions: { map },
    },
    AS_WRITTEN,
  ]);
}

export const AS_WRITTEN: OfferedReading = { title: 'As written', readOptions: { asWritten: true } };

/** Whether the user has said how the predicted classes go with the true ones. */
export function areClassesSettled({ map, asWritten }: ReadOptions): boolean {
  return Boolean(asWritten) || Boolean(map?.length);
}

/** Returns a function that gives the true class for a predicted one, if the user's map has it. */
export function classMapper(map: ClassMap = [], classes: readonly string[]): (label: string) => string | undefined {
  const targets = new Map(map.map(([predicted, truth]) => [keyOf(labelOf(predicted)), truth]));
  const known = new Map(classes.map((label) => [keyOf(label), label]));
  return (label) => {
    const target = targets.get(keyOf(labelOf(label)));
    return target && (known.get(keyOf(target)) ?? known.get(keyOf(labelOf(target))) ?? target);
  };
}

/** An order that was only guessed is a note once each answer is mostly right under it. `counts` has the answers first. */
export function unlessConfirmed(
  guess: Problem,
  counts: CrossCounts,
  classOf: (answer: string) => string | undefined,
): Problem {
  const isConfirmed =
    counts.size > 1 &&
    [...commonestPartners(counts)].filter(([answer, truth]) => classOf(answer) !== truth).length <= counts.size / 10;
  return isConfirmed && totalOf(counts) >= 10 * counts.size ? note(guess.code, guess.message) : guess;
}

/** Numbered classes moved up or down by one, as between R's factor codes and labels from 0. */
export function shifted(label: string, by: number): string | undefined {
  return /^-?\d+$/.test(label) ? String(Number(label) + by) : undefined;
}
