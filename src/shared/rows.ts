import type { Reviewing, RowReview } from './corrections';
import type { ItemOutcome } from './item-outcomes';
import { shorten } from './text';

// What the list of errors shows.

export const PAGE_SIZE = 50;

/** What one model makes of one row. */
export interface RowOutcome {
  readonly truth: string;
  readonly predicted: string;
  readonly score?: number;
  /** In a list of suspects, the label that the row probably has, or all its labels. It may differ from `predicted`. */
  readonly suggested?: string;
  /** Where a row has several labels: the true ones that are not predicted, and the predicted ones that are not true. */
  readonly missed?: readonly string[];
  readonly extra?: readonly string[];
}

/** What is inside one row, where rows hold several items. It is public: add fields, never change one. */
export interface RowItems {
  /** The top of a query's ranking, the relevant documents further down, and then those that were never retrieved. */
  readonly documents?: readonly RankedDocument[];
  /** A sentence, with its true and its predicted spans. */
  readonly sentence?: string;
  readonly spans?: readonly ShownSpan[];
  /** An image's true boxes, and its predicted ones that reach their threshold. */
  readonly boxes?: readonly ShownBox[];
  /** The image's width and height, where they are known. It is 1 by 1 where the boxes are shares of the image. */
  readonly frame?: readonly [width: number, height: number];
}

export interface ShownBox {
  readonly side: 'truth' | 'predicted';
  readonly label: string;
  readonly box: readonly [left: number, top: number, width: number, height: number];
  /** A crowd is ignored, and so is a prediction that matches only a crowd. */
  readonly outcome: ItemOutcome | 'ignored';
  /** For a true box, the score of the prediction that matches it, even if that is under the threshold. */
  readonly score?: number;
}

export interface RankedDocument {
  readonly id: string;
  /** From 1; `null` for a relevant document that was never retrieved. */
  readonly place: number | null;
  /** Above 0 if it is relevant. */
  readonly grade: number;
  readonly score?: number;
  /** Its passage, where the file has that beside its id. A long one is cut. */
  readonly text?: string;
}

export interface ShownSpan {
  readonly text: string;
  readonly label: string;
  /** Offsets into the sentence, in UTF-16 units. */
  readonly start: number;
  readonly end: number;
  readonly outcome: ItemOutcome;
  readonly score?: number;
}

export interface ListColumn {
  readonly name: string;
  readonly kind: 'text' | 'number' | 'image' | 'audio';
  /** The number of characters that its cells need: that of the longest if all are short, and else the mean. */
  readonly length: number;
  /** Whether it holds the truth or a prediction, which the list shows in its own way. */
  readonly isEvaluated: boolean;
  /** Whether rows can be sorted and filtered by it. A list of scores cannot. */
  readonly isComparable: boolean;
  /** The values in a sample of the file, where they are few. */
  readonly values: readonly string[];
  /** Whether it says best what a row is about, as a query's question does. */
  readonly isHeading: boolean;
}

export interface RowPage {
  /** How many rows the cell has, and how many of those are found. */
  readonly inCell: number;
  readonly total: number;
  /** From 0. It is the last page, if the one asked for does not exist. */
  readonly page: number;
  readonly columns: readonly ListColumn[];
  readonly rows: readonly ShownRow[];
  /** Absent in a report. */
  readonly reviewing?: Reviewing;
}

export interface PanelItems extends RowItems {
  /** What the panel shows around the items. It is not public. */
  readonly context?: {
    /** The best of the predicted boxes under the threshold, which appear as the slider moves down. */
    readonly boxesBelow?: readonly ShownBox[];
    /** Where one type is open, the spans of other types that overlap its wrong ones. */
    readonly otherSpans?: readonly ShownSpan[];
    /** Where a ranking is cut, and its length. `others` are the hits just below the top, and those that a search finds. */
    readonly ranking?: { readonly k: number; readonly retrieved: number; readonly others: readonly RankedDocument[] };
  };
}

export interface ShownCells {
  /** Identifies the row in a query. */
  readonly index: number;
  /** From 1, or as a sheet numbers it. */
  readonly row: number;
  readonly line?: number;
  /** On one line, and cut to the part around the first match of the search. */
  readonly cells: readonly string[];
}

/** The cells of a group list each member's value where those differ. */
export interface ShownRow extends ShownCells, RowOutcome, PanelItems {
  readonly group?: ShownGroup;
  /** Absent where the row has no key. */
  readonly review?: RowReview;
}

/** The rows of the file that were evaluated as one. */
export interface ShownGroup {
  readonly size: number;
  /** A large group shows only some, among which are those that were searched for. */
  readonly members: readonly ShownCells[];
}

/** A text, a list or an object. An object's keys are listed, because they may be any text. */
export type PlainValue =
  string | readonly PlainValue[] | { readonly entries: readonly (readonly [string, PlainValue])[] };

export interface RowDetails {
  /** By column of the list. */
  readonly values: readonly PlainValue[];
  readonly models: readonly (RowOutcome & { readonly name: string })[];
}

export interface Media {
  readonly type: string;
  readonly bytes: Uint8Array;
}

export interface Turn {
  readonly role: string;
  readonly text: string;
}

/** The turns of a chat, in the layouts of the OpenAI and Anthropic APIs and of ShareGPT. */
export function turnsOf(value: PlainValue): Turn[] | undefined {
  if (!isPlainList(value) || value.length === 0) return undefined;
  const turns = value.flatMap((item) => {
    const role = partOf(item, 'role', 'from', 'speaker');
    const content = partOf(item, 'content', 'value', 'text', 'tool_calls');
    return typeof role === 'string' && content !== undefined ? { role, text: flatText(content) } : [];
  });
  return turns.length === value.length ? turns : undefined;
}

export function isPlainList(value: PlainValue): value is readonly PlainValue[] {
  return Array.isArray(value);
}

function partOf(value: PlainValue, ...keys: string[]): PlainValue | undefined {
  if (typeof value === 'string' || isPlainList(value)) return undefined;
  const found = value.entries.filter(([key]) => keys.includes(key)).map(([, part]) => part);
  return found.find((part) => part !== '') ?? found.at(0);
}

/** A value's texts, one after the other. A chat names each speaker. */
export function flatText(value: PlainValue): string {
  if (typeof value === 'string') return value;
  if (isPlainList(value)) {
    const turns = turnsOf(value)?.map(({ role, text }) => `${role}: ${text}`);
    return turns?.join('\n') ?? value.map(flatText).join(', ');
  }
  const text = partOf(value, 'text');
  return text !== undefined && partOf(value, 'type') === 'text'
    ? flatText(text)
    : value.entries.map(([key, part]) => `${key}: ${flatText(part)}`).join(', ');
}

/** A match far into a text is brought to its start, where a narrow column shows it. */
export function excerptOf(text: string, pattern: RegExp | undefined, length: number): string {
  const at = pattern ? text.search(pattern) : -1;
  const from = at > 24 ? at - 16 + Math.max(0, text.slice(at - 16, at).search(/(?<=\s)\S/)) : 0;
  const rest = text.slice(from, from + length + 1).replace(/^[\udc00-\udfff]/, '');
  return shorten((from > 0 ? '…' : '') + rest, length);
}

/** Matches a search as it is typed, in any case, with any run of white space for a space. */
export function searchPattern(search: string, flags = ''): RegExp | undefined {
  const words = search.normalize('NFC').trim().split(/\s+/);
  return words[0] === ''
    ? undefined
    : new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('\\s+'), `iu${flags}`);
}
