import { InputError, type Fix } from '../shared/problem';
import { quote, quoteList } from '../shared/text';
import type { Field } from './field';
import { splitName } from './vocabulary';

/** Finds the field that a user named: by exact name, then ignoring case and spacing, then by position from 1. */
export function findField(fields: readonly Field[], name: string): Field | undefined {
  const normalised = splitName(name).join('');
  const alike = fields.filter((field) => normalised !== '' && splitName(field.name).join('') === normalised);
  return (
    fields.find((field) => field.name === name) ??
    (alike.length === 1 ? alike[0] : fields.find((field) => field.name === `column ${name}`))
  );
}

export function requireField(fields: readonly Field[], name: string, fix: Fix | undefined): Field {
  const found = findField(fields, name);
  if (found) return found;
  const names = fields.map((field) => field.name);
  const likenesses = new Map(names.map((known) => [known, likeness(known, name)]));
  const shown = names.length > 8 ? names.sort((a, b) => (likenesses.get(b) ?? 0) - (likenesses.get(a) ?? 0)) : names;
  throw new InputError(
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

/** Returns a function that tests `sameName` against all of these fields, in constant time. */
export function namedLike(fields: readonly Field[]): (field: Field) => boolean {
  const names = new Set(fields.filter(({ place }) => place.header !== '').map(nameKey));
  return (field) => names.has(nameKey(field));
}

function nameKey({ name }: Field): string {
  return splitName(name).join();
}

/** How many pairs of neighbouring letters two names share. */
function likeness(name: string, typed: string): number {
  const lower = name.toLowerCase();
  return Array.from(typed.toLowerCase().matchAll(/(?=(..))/g)).filter(([, pair]) => lower.includes(pair)).length;
}
