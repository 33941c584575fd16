import { sumOf } from '../../core/counts';
import { groupBy } from '../../core/group-by';
import { KEPT } from '../../dataset/selection';
import { problem, type Problem } from '../../shared/problem';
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
    const [a, b] = [first(row), second(row)];
    if (a === undefined || b === undefined) continue;
    const own = counts.get(a) ?? new Map<string, number>();
    counts.set(a, own.set(b, (own.get(b) ?? 0) + 1));
  }
  return counts;
}

export function totalOf(counts: CrossCounts): number {
  return sumOf([...counts.values()].map((own) => sumOf([...own.values()])));
}

/** The number of rows that agree once the first column's classes are renamed. */
export function agreeingRows(
  counts: CrossCounts,
  rename: (label: string) => string | undefined = (label) => label,
): number {
  return sumOf([...counts].map(([label, own]) => own.get(rename(label) ?? '') ?? 0));
}

/** Whether one reading has at least twice as many agreeing rows as another, by more than chance explains. */
export function agreesFarBetter(agreeing: number, other: number): boolean {
  return agreeing >= 2 * other && agreeing - other > 3 * Math.sqrt(agreeing + other);
}

/** For each class of the first column, the class that it most often meets in the second. */
export function commonestPartners(counts: CrossCounts): Map<string, string> {
  return new Map(
    [...counts].map(([label, own]) => [
      label,
      [...own].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0],
    ]),
  );
}

/** Warns where a model's classes fit the truth's far better in another order. `counts` has the truth first. */
export function classMismatch(counts: CrossCounts, model: string): Problem[] {
  const partners = commonestPartners(counts);
  const claims = groupBy([...partners.values()], (label) => label);
  const moved = [...counts].flatMap(([truth, own]) => {
    const predicted = partners.get(truth) ?? truth;
    const [rows, right] = [own.get(predicted) ?? 0, own.get(truth) ?? 0];
    const isMoved = predicted !== truth && claims.get(predicted)?.length === 1 && rows * 2 > sumOf([...own.values()]);
    return isMoved && rows > 2 * right && rows > 1 ? { truth, predicted, rows, right } : [];
  });
  // A few classes must each be clear. Where most rows are affected, many small classes are enough.
  const clear = moved.filter(({ rows, right }) => rows - right > 2 * Math.sqrt(rows + right));
  const movedRows = sumOf(moved.map(({ rows }) => rows));
  const isWidespread = moved.length > 2 && movedRows > Math.max(15, totalOf(counts) / 2);
  if (!isWidespread && clear.length < Math.max(2, counts.size / 20)) return [];
  const examples = moved
    .sort((a, b) => b.rows - a.rows)
    .slice(0, 2)
    .map(({ truth, predicted }) => `${quote(predicted)} for ${quote(truth)}`);
  const message = `${quote(model)} mostly answers ${listText(examples)}, so it may number the classes differently from the truth; write both with the same labels.`;
  return [problem('class-mismatch', message)];
}

/** Numbered classes moved up or down by one, as between R's factor codes and labels from 0. */
export function shifted(label: string, by: number): string | undefined {
  return /^-?\d+$/.test(label) ? String(Number(label) + by) : undefined;
}
