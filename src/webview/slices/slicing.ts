import type { Intent } from '../../shared/messages';
import type { EvaluateOptions } from '../../shared/options';
import { narrowOption } from '../../shared/scope';
import type { Narrowed, NarrowedSlice } from '../../shared/view';

export interface SliceContext {
  /** The columns worth slicing by. */
  readonly columns: readonly string[];
  readonly narrowed: Narrowed | undefined;
  /** Changes whenever the whole file's errors may have changed. It is absent where there is nothing to search. */
  readonly searchRevision: string | undefined;
}

/** Narrows the panel to the rows that are in all of these slices, or with none shows the whole file. */
export function narrowingTo(slices: readonly NarrowedSlice[], alsoSet: EvaluateOptions = {}): Intent {
  const narrow = narrowOption(slices);
  return narrow
    ? { type: 'options', set: { ...alsoSet, narrow } }
    : { type: 'options', set: alsoSet, unset: ['narrow'] };
}
