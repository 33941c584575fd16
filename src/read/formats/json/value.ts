import { CLOSE_LIST, CLOSE_OBJECT, COLON, COMMA, OPEN_LIST, OPEN_OBJECT } from '../../bytes/ascii';
import { isList, tryParseShallowJson } from '../../cells/json';
import { cellText, checkCellSize, decodeText } from '../../cells/text';
import { invalid, marksOf, skipSpace, throwInvalidValue } from './syntax';

/**
 * A list or an object in a document, with its members in the order written. Parsed whole, a document takes up to
 * twenty times its size on the JavaScript heap, so members are parsed when asked for, a block of neighbours at a time.
 */
export class JsonValue {
  readonly kind: 'list' | 'object';
  readonly length: number;
  /**
   * The offsets of the brackets and the separators. The span between two is a slot, and holds an item, a key or a
   * value.
   */
  private readonly marks: Uint32Array;
  private block: { readonly first: number; readonly slots: readonly unknown[] } = { first: 0, slots: [] };

  /** Takes a pass over a document, or over a part of one, and overwrites its comments and trailing commas. */
  constructor(
    private readonly bytes: Buffer,
    from = bytes.subarray(0, 3).toString() === '\uFEFF' ? 3 : 0,
    to = bytes.length,
  ) {
    const marks = (this.marks = marksOf(bytes, from, to));
    const last = marks.length - 1;
    const isObject = bytes[marks[0]] === OPEN_OBJECT;
    for (let mark = 1; mark < last; mark++)
      if (bytes[marks[mark]] !== (isObject && mark % 2 === 1 ? COLON : COMMA)) throw invalid(bytes, marks[mark]);
    const slots = skipSpace(bytes, marks[0] + 1) === marks[last] ? 0 : last;
    this.kind = isObject ? 'object' : 'list';
    this.length = isObject ? slots / 2 : slots;
    if (bytes[marks[last]] !== (isObject ? CLOSE_OBJECT : CLOSE_LIST) || !Number.isInteger(this.length))
      throw invalid(bytes, marks[last]);
  }

  keyAt(index: number): string {
    return cellText(this.parsed(2 * index));
  }

  /** Cheap for the neighbours of the member last asked for. */
  valueAt(index: number): unknown {
    return this.parsed(this.slotOf(index));
  }

  /** The indices of the first `most` members. */
  first(most: number): number[] {
    return Array.from({ length: Math.min(this.length, most) }, (_, index) => index);
  }

  firstKeys(most: number): string[] {
    return this.first(most).map((index) => this.keyAt(index));
  }

  firstValues(most: number): unknown[] {
    return this.first(most).map((index) => this.valueAt(index));
  }

  kindAt(index: number): 'list' | 'object' | 'scalar' {
    const { bytes } = this;
    const first = bytes[skipSpace(bytes, this.marks[this.slotOf(index)] + 1)];
    return first === OPEN_LIST ? 'list' : first === OPEN_OBJECT ? 'object' : 'scalar';
  }

  /** Opens a member that is itself a list or an object, without parsing it. */
  open(index: number): JsonValue | undefined {
    if (this.kindAt(index) === 'scalar') return undefined;
    const slot = this.slotOf(index);
    return new JsonValue(this.bytes, this.marks[slot] + 1, this.marks[slot + 1]);
  }

  private slotOf(index: number): number {
    return this.kind === 'list' ? index : 2 * index + 1;
  }

  private parsed(slot: number): unknown {
    const { first, slots } = this.block;
    if (slot >= first && slot < first + slots.length) return slots[slot - first];
    const { marks, bytes } = this;
    checkCellSize(marks[slot + 1] - marks[slot] - 1);
    // Sampling reads at scattered places, so it gets short blocks. Sequential reading gets longer and longer ones.
    const room = slot === first + slots.length ? Math.min(2 * (marks[slot] - marks[first]), LONG_BLOCK) : 0;
    let end = slot + 1;
    while (end + 1 < marks.length && marks[end + 1] - marks[slot] <= SHORT_BLOCK + room) end++;

    // An object is parsed as a list of alternating keys and values, which preserves the order of numeric keys.
    const text = Buffer.from(bytes.subarray(marks[slot], marks[end] + 1));
    for (let mark = slot; mark < end; mark++) text[marks[mark] - marks[slot]] = COMMA;
    text[0] = OPEN_LIST;
    text[text.length - 1] = CLOSE_LIST;
    const found = tryParseShallowJson(decodeText(text, 0, text.length));
    if (!isList(found) || found.length !== end - slot) return throwInvalidValue(bytes, marks[slot], text);
    this.block = { first: slot, slots: found };
    return found[0];
  }
}

/** In bytes. */
const SHORT_BLOCK = 1 << 8;
const LONG_BLOCK = 1 << 15;
