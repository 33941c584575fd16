import { splitName } from './vocabulary';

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
  let mostWords = 0;
  for (const label of labels) {
    const parts = splitName(label);
    const words = parts.join(' ');
    mostWords = Math.max(mostWords, parts.length);
    // `-1` and `1` have the same words, and a name such as `p1` means the second.
    if (words !== '' && !(label.startsWith('-') && known.has(label.slice(1)))) byWords.set(words, label);
  }
  return (name) => {
    // Spark and pandas spell class 1 as `1.0`.
    const words = splitName(name.replace(/(?<=\d)\.0\b/, ''));
    for (let length = Math.min(words.length, mostWords); length > 0; length--) {
      const last = byWords.get(words.slice(-length).join(' '));
      if (last !== undefined) return { label: last, affix: [...words.slice(0, -length), '*'].join(' ') };
      const first = byWords.get(words.slice(0, length).join(' '));
      if (first !== undefined) return { label: first, affix: ['*', ...words.slice(length)].join(' ') };
    }
    return undefined;
  };
}

/** Whether a name matches an affix such as `prob *`. `words` holds the name's parts, joined by spaces. */
export function hasAffix(words: string, affix: string): boolean {
  const star = affix.indexOf('*');
  return (
    words.length >= affix.length && words.startsWith(affix.slice(0, star)) && words.endsWith(affix.slice(star + 1))
  );
}
