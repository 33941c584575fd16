import * as v from 'valibot';

// What a reviewer has decided about rows, as the panel, the engine and the file of corrections share it.

/** The column that lists each row's tags. */
export const TAGS_COLUMN = 'review_tags';

/** One class, or the list of a row's labels where rows have several. */
export const truthSchema = v.union([v.string(), v.array(v.string())]);
export type Truth = v.InferOutput<typeof truthSchema>;

/** A verdict is about one answer, so its correction names the model and a digest of the answer, where the file has those. */
const verdictOfSchema = v.object({ model: v.optional(v.string()), answer: v.optional(v.string()) });

export const correctionChangeSchema = v.object({
  /** The row's value in the key column. */
  key: v.string(),
  /** The truth that the file has for the row. Absent in a task that cannot be relabelled. */
  was: v.optional(truthSchema),
  verdictOf: v.optional(verdictOfSchema),
  /** `null` removes the decision. A label equal to `was` records that the row was reviewed and kept. */
  label: v.optional(v.nullable(truthSchema)),
  exclude: v.optional(v.boolean()),
  addTags: v.optional(v.array(v.string())),
  removeTags: v.optional(v.array(v.string())),
  /** An empty text removes the note. */
  note: v.optional(v.string()),
});

/** A change to one row's correction. What it does not name stays as it is, so two reviewers do not undo each other's work. */
export type CorrectionChange = v.InferOutput<typeof correctionChangeSchema>;

/** A listed row's key and truth in the file, with what has been decided about it so far. */
export interface RowReview extends Pick<CorrectionChange, 'key' | 'was' | 'verdictOf' | 'note'> {
  readonly label?: Truth;
  readonly tags: readonly string[];
}

/** How the rows of a list can be reviewed, or the sentence that says why they cannot. */
export type Reviewing =
  | {
      /** The name of the key column. */
      readonly key: string;
      /** Absent in a task that cannot be relabelled. With `several`, a row's truth is a list of these. */
      readonly labels?: { readonly choices: readonly string[]; readonly several: boolean };
    }
  | { readonly whyNot: string };

/** What the corrections did to a result. It is public: add fields, never change one. */
export interface CorrectionCounts {
  readonly relabelled: number;
  readonly excluded: number;
  /** Corrections that were not applied, because the row's truth has changed since. */
  readonly stale: number;
  /** The number of evaluated rows with each tag, the commonest first. */
  readonly tags: readonly { readonly tag: string; readonly rows: number }[];
}

/** Where a file's corrections go. */
export interface CorrectionTarget {
  /** Absent until the first correction has started the file. */
  readonly path?: string;
  /** The name of the key column. */
  readonly key: string;
  /** A digest of all keys and truths, for the header of a new file. */
  readonly testSet?: string;
}
