import { InputError } from '../shared/problem';
import { bytesText } from '../shared/text';
import { DEFAULT_MEMORY } from './limits';

/** Counts the memory of one file's columns before it is allocated. */
export class Budget {
  used = 0;

  constructor(private readonly limit = DEFAULT_MEMORY) {}

  /** Throws an `InputError` unless `bytes` more would fit. */
  check(bytes: number): void {
    if (this.used + bytes <= this.limit) return;
    const message = `The columns in use need more than the memory limit of ${bytesText(this.limit)}; evaluate fewer rows, models or files at once, or raise the limit.`;
    throw new InputError('over-limit', message, { fix: { kind: 'raise-memory' } });
  }

  take(bytes: number): void {
    this.check(bytes);
    this.used += bytes;
  }

  get free(): number {
    return this.limit - this.used;
  }
}
