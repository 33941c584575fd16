import { Refusal, type Fix } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import type { Field } from '../field';
import { partsOf } from './words';

/** The field that a user means by a name: as written, else in any case and spacing, else by its place from 1. */
export function findField(fields: readonly Field[], name: string): Field | undefined {
  const loose = partsOf(name).join('');
  const alike = fields.filter((field) => loose !== '' && partsOf(field.name).join('') === loose);
  return (
    fields.find((field) => field.name === name) ??
    (alike.length === 1 ? alike[0] : fields.find((field) => field.name === `column ${name}`))
  );
}

export function requireField(fields: readonly Field[], name: string, fix: Fix): Field {
  const found = findField(fields, name);
  if (found) return found;
  const names = fields.map((field) => field.name);
  const likenesses = new Map(names.map((own) => [own, likeness(own, name)]));
  const shown = names.length > 8 ? names.sort((a, b) => (likenesses.get(b) ?? 0) - (likenesses.get(a) ?? 0)) : names;
  throw new Refusal(
    'unknown-column',
    `There is no column ${quote(name)}; the file has ${quoteList(shown, 'and', 8)}.`,
    { fix },
  );
}

/** The fields that are the parts of a list or an object of this name. */
export function partsNamed(fields: readonly Field[], name: string): Field[] {
  return fields.filter(({ place }) => place.parent?.name === name);
}

export function sameName(a: Field, b: Field): boolean {
  return a.place.header !== '' && nameKey(a) === nameKey(b);
}

/** Returns `sameName` with any of these fields, at a cost that does not grow with their number. */
export function namedLike(fields: readonly Field[]): (field: Field) => boolean {
  const names = new Set(fields.filter(({ place }) => place.header !== '').map(nameKey));
  return (field) => names.has(nameKey(field));
}

function nameKey({ name }: Field): string {
  return partsOf(name).join();
}

/** A column's name with a class's name at one end: `prob_cat` is `cat` after the affix `prob`. */
export interface Affixed {
  readonly label: string;
  /** The other words, with `*` in the class's place. */
  readonly affix: string;
}

/** Returns a function that finds the longest of these labels at either end of a name. */
export function labelFinder(labels: readonly string[]): (name: string) => Affixed | undefined {
  const byWords = new Map<string, string>();
  const known = new Set(labels);
  for (const label of labels) {
    const words = partsOf(label).join(' ');
    // `-1` and `1` have the same words, and a name such as `p1` means the second.
    if (words !== '' && !(label.startsWith('-') && known.has(label.slice(1)))) byWords.set(words, label);
  }
  return (name) => {
    // Spark and pandas spell class 1 as `1.0`.
    const words = partsOf(name.replace(/(?<=\d)\.0\b/, ''));
    for (let length = words.length; length > 0; length--) {
      const last = byWords.get(words.slice(-length).join(' '));
      if (last !== undefined) return { label: last, affix: [...words.slice(0, -length), '*'].join(' ') };
      const first = byWords.get(words.slice(0, length).join(' '));
      if (first !== undefined) return { label: first, affix: ['*', ...words.slice(length)].join(' ') };
    }
    return undefined;
  };
}

export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key | undefined): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(item);
  }
  return groups;
}

/** How many pairs of neighbouring letters two names share. */
function likeness(name: string, typed: string): number {
  const lower = name.toLowerCase();
  return Array.from(typed.toLowerCase().matchAll(/(?=(..))/g)).filter(([, pair]) => lower.includes(pair)).length;
}
