import { groupBy } from '../core/group-by';

// What can become of a predicted or a true item, such as a span or a box.

/** The kinds of false positive, in the order in which they are tried. */
export const SPAN_ERRORS = ['wrongType', 'wrongBoundary', 'spurious'] as const;
export const BOX_ERRORS = ['duplicate', 'wrongClass', 'loose', 'background'] as const;

export const ITEM_ERRORS = [...SPAN_ERRORS, ...BOX_ERRORS, 'missed'] as const;

export type ItemError = (typeof ITEM_ERRORS)[number];

/** A true span that is not predicted exactly is `unmatched` if a prediction overlaps it, and else `missed`. */
export type ItemOutcome = 'right' | 'unmatched' | ItemError;

export function cellOfOutcome(outcome: ItemOutcome): 'tp' | 'fp' | 'fn' {
  return outcome === 'right' ? 'tp' : outcome === 'missed' || outcome === 'unmatched' ? 'fn' : 'fp';
}

export const OUTCOME_NAMES: Readonly<Record<ItemOutcome, string>> = {
  right: 'right',
  wrongType: 'wrong type',
  wrongBoundary: 'wrong boundary',
  spurious: 'spurious',
  duplicate: 'duplicate',
  wrongClass: 'wrong class',
  loose: 'loose',
  background: 'background',
  unmatched: 'not matched',
  missed: 'missed',
};

export const ERROR_MEANINGS: Readonly<Record<ItemError, string>> = {
  wrongType: 'the right words, with another type',
  wrongBoundary: 'overlaps a true span, with other ends',
  spurious: 'overlaps no true span',
  duplicate: 'a second box on an object that is already found',
  wrongClass: 'on an object of another class',
  loose: 'overlaps an object of its class too little',
  background: 'on no object',
  missed: 'true, but not predicted',
};

/** "2 × car (missed), dog (wrong class)". */
export function boxErrorsText(
  boxes: readonly { readonly label: string; readonly outcome: ItemOutcome | 'ignored' }[],
): string {
  const texts = boxes.flatMap(({ label, outcome }) =>
    outcome === 'right' || outcome === 'ignored' ? [] : `${label} (${OUTCOME_NAMES[outcome]})`,
  );
  return [...groupBy(texts, (text) => text)]
    .map(([text, { length }]) => (length > 1 ? `${length} × ${text}` : text))
    .join(', ');
}
