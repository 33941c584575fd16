import { InputError } from '../../shared/problem';
import { bytesText, countText } from '../../shared/text';
import { decodeText } from '../cells/text';
import { LIMITS } from '../limits';
import { CR, LF } from './ascii';
import { readFully, type ByteStream } from './stream';

/** Spare bytes after `end`, for an added line end and for reading the byte that follows a line end. */
const SLACK = 8;
const SHORT_LINE = 1024;

/** The part of a text that is in memory. A parser consumes whole records from `start`, and asks for more. */
export class TextWindow {
  start = 0;
  /** Just past the last line end in the window, so that a search for a line end needs no bounds check. */
  linesEnd = 0;
  /** The line of `start`, from 1. */
  line = 1;
  /** Whether the window reaches the end of the text. Its last line then has a line end, added if need be. */
  done = false;
  /** Whether that line end had to be added. */
  unterminated = false;
  private end = 0;
  private base = 0;

  /** `bytes` is replaced by a longer buffer when the text needs one. */
  constructor(
    private readonly stream: ByteStream,
    private readonly chunk: number,
    public bytes: Buffer = Buffer.allocUnsafeSlow(chunk + SLACK),
  ) {}

  /** The offset of `start` in the whole text. */
  get offset(): number {
    return this.base + this.start;
  }

  /** Keeps what is not consumed and reads more. Returns false once there is no more. */
  async fill(): Promise<boolean> {
    if (this.done) return false;
    const kept = this.end - this.start;
    if (kept > LIMITS.lineBytes) throw this.lineTooLong();
    // Doubling keeps a record that spans many chunks from being parsed again for each of them.
    const wanted = Math.min(Math.max(this.chunk, kept), LIMITS.lineBytes + 2 - kept);
    const bytes =
      kept + wanted + SLACK > this.bytes.length
        ? Buffer.allocUnsafeSlow(kept + wanted + this.chunk + SLACK)
        : this.bytes;
    this.bytes.copy(bytes, 0, this.start, this.end);

    this.bytes = bytes;
    this.base += this.start;
    this.start = 0;

    const count = await readFully(this.stream, bytes.subarray(kept, kept + wanted));
    this.end = kept + count;
    this.done = count < wanted;
    if (this.done && this.end > 0 && bytes[this.end - 1] !== LF) {
      this.unterminated = bytes[this.end - 1] !== CR;
      bytes[this.end++] = LF;
    }
    if (this.base === 0 && this.end >= 3 && bytes.readUIntBE(0, 3) === 0xefbbbf) this.start = 3;
    // A final CR may be half of a CRLF.
    const text = bytes.subarray(this.start, bytes[this.end - 1] === CR ? this.end - 1 : this.end);
    const afterLf = text.lastIndexOf(LF) + 1;
    this.linesEnd = this.start + afterLf + text.subarray(afterLf).lastIndexOf(CR) + 1;
    return true;
  }

  /** Moves forward to an offset in the whole text. */
  async seek(offset: number, line: number): Promise<void> {
    this.line = line;
    const beyond = offset - (this.base + this.end);
    if (beyond <= 0) {
      this.start = offset - this.base;
      return;
    }
    await this.stream.skip(beyond);
    this.base = offset;
    this.start = this.end = this.linesEnd = 0;
  }

  /** Consumes through the line end at `at`. */
  passLineEnd(at: number): void {
    this.start = at + (this.bytes[at] === CR && this.bytes[at + 1] === LF ? 2 : 1);
    this.line++;
  }

  /** Where the line at `start` ends; -1 if the window does not hold all of it. */
  lineEnd(): number {
    if (this.start >= this.linesEnd) return -1;
    const { bytes } = this;
    // A short line ends sooner than a native search starts.
    for (let at = this.start, end = at + SHORT_LINE; at < end; at++)
      if (bytes[at] <= CR && (bytes[at] === LF || bytes[at] === CR)) return at;
    // Searching ever longer parts keeps a file without any LF from being searched to its end for each line.
    for (let from = this.start + SHORT_LINE, length = 8 * SHORT_LINE; ; from += length, length *= 2) {
      const part = bytes.subarray(from, Math.min(from + length, this.linesEnd));
      const ends = [part.indexOf(LF), part.indexOf(CR)].filter((at) => at >= 0);
      if (ends.length > 0) return from + Math.min(...ends);
    }
  }

  /** Consumes one line and returns its text; `undefined` if the window does not hold all of it. */
  takeLine(): string | undefined {
    const end = this.lineEnd();
    if (end < 0) return undefined;
    const text = decodeText(this.bytes, this.start, end);
    this.passLineEnd(end);
    return text;
  }

  /** Goes to another place in what is in memory, so that a record can be parsed again. */
  rewind(start: number, line: number): void {
    this.start = start;
    this.line = line;
  }

  share(): number {
    return this.stream.share();
  }

  private lineTooLong(): InputError {
    const message = `Line ${countText(this.line)} is longer than the limit of ${bytesText(LIMITS.lineBytes)}, or opens a quote that is never closed; write one row per line.`;
    return new InputError('over-limit', message, { line: this.line });
  }
}
