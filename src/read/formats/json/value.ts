import { COMMA, SPACE } from '../../bytes/ascii';
import { isList, tryParseShallowJson } from '../../cells/json';
import { cellText, checkCellSize, decodeText } from '../../cells/text';
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  forEachSeparator,
  invalid,
  OPEN_LIST,
  OPEN_OBJECT,
  skipSpace,
  throwInvalidValue,
} from './syntax';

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

  /** Takes a pass over the bytes, which must be tidied and have a bracket at `from` and at `to - 1`. */
  constructor(
    private readonly bytes: Buffer,
    from: number,
    to: number,
  ) {
    this.kind = bytes[from] === OPEN_LIST ? 'list' : 'object';
    this.marks = marksOf(bytes, from, to);
    const slots = skipSpace(bytes, from + 1) === to - 1 ? 0 : this.marks.length - 1;
    this.length = this.kind === 'list' ? slots : slots / 2;
    const closer = this.kind === 'list' ? CLOSE_LIST : CLOSE_OBJECT;
    if (bytes[to - 1] !== closer || !Number.isInteger(this.length)) throw invalid(bytes, to - 1);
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
    const { bytes } = this;
    const slot = this.slotOf(index);
    let to = this.marks[slot + 1];
    while (bytes[to - 1] <= SPACE) to--;
    return new JsonValue(bytes, skipSpace(bytes, this.marks[slot] + 1), to);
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

function marksOf(bytes: Buffer, from: number, to: number): Uint32Array {
  const isObject = bytes[from] === OPEN_OBJECT;
  let marks = Uint32Array.of(from, 0);
  let count = 1;
  forEachSeparator(bytes, from, to, (at) => {
    if (bytes[at] !== (isObject && count % 2 === 1 ? COLON : COMMA)) throw invalid(bytes, at);
    marks[count++] = at;
    if (count < marks.length) return;
    const longer = new Uint32Array(2 * count);
    longer.set(marks);
    marks = longer;
  });
  marks[count] = to - 1;
  return marks.subarray(0, count + 1);
}
