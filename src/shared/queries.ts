import * as v from 'valibot';
import type { Comparison } from './comparison';
import type { Leaderboard } from './leaderboard';
import { FILTERS } from './option-types';
import type { PinStatus } from './pin';
import type { Problem } from './problem';
import type { Media, RowDetails, RowPage } from './rows';
import type { SliceList } from './view';
import type { Findings } from './weak-slices';

// What the panel can ask about the rows, which stay in the engine. Each type derives from the schema that checks it.

export const indexSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const againstSchema = v.union([v.object({ model: indexSchema }), v.object({ comparedFile: v.string() })]);

/** The base of a comparison: another model of the same file, or a compared file by its key. */
export type Against = v.InferOutput<typeof againstSchema>;

export const rowsCellSchema = v.variant('of', [
  v.object({ of: v.literal('matrix'), cell: v.picklist(['tp', 'fp', 'fn', 'tn']), threshold: v.nullable(v.number()) }),
  v.object({ of: v.literal('errors') }),
  /** The rows of a binary model's review band. */
  v.object({ of: v.literal('band') }),
  /** The rows whose label is likely wrong. There are none without probabilities. */
  v.object({ of: v.literal('suspect') }),
  /** A random sample of the rows that the model gets right, which is the same each time. */
  v.object({ of: v.literal('sample') }),
  /** The rows with an item that is wrong in one way. */
  v.object({ of: v.literal('kind'), kind: v.string() }),
  v.object({ of: v.literal('confusion'), truth: v.string(), predicted: v.string() }),
  v.object({ of: v.literal('change'), against: againstSchema, change: v.picklist(['fixed', 'broken']) }),
]);

/** A set of rows: one cell of a confusion matrix, all errors, rows to review, or those that a model fixes or breaks. */
export type RowsCell = v.InferOutput<typeof rowsCellSchema>;

export const findSchema = v.partial(
  v.object({
    search: v.string(),
    filters: FILTERS.schema,
    sort: v.object({ column: v.string(), descending: v.boolean() }),
  }),
);

/** How the rows of a cell are narrowed and ordered. */
export type Find = v.InferOutput<typeof findSchema>;

export const querySchema = v.variant('kind', [
  v.object({
    kind: v.literal('rows'),
    model: indexSchema,
    cell: rowsCellSchema,
    page: indexSchema,
    find: v.optional(findSchema),
  }),
  v.object({ kind: v.literal('row'), model: indexSchema, index: indexSchema }),
  /** The panel names rows and a column, never a path. */
  v.object({
    kind: v.literal('media'),
    model: indexSchema,
    column: v.string(),
    indices: v.pipe(v.array(indexSchema), v.maxLength(100)),
  }),
  v.object({
    kind: v.literal('leaderboard'),
    runs: v.pipe(v.array(againstSchema), v.minLength(2)),
    model: indexSchema,
  }),
  v.object({ kind: v.literal('slices'), model: indexSchema, column: v.string() }),
  v.object({ kind: v.literal('findings'), model: indexSchema, against: v.optional(againstSchema) }),
  v.object({ kind: v.literal('compare'), model: indexSchema, against: againstSchema }),
  v.object({ kind: v.literal('pin-status'), model: indexSchema }),
  v.object({ kind: v.literal('step'), model: indexSchema, threshold: v.number(), toward: v.picklist([1, -1]) }),
]);

interface Answers {
  readonly rows: RowPage;
  readonly row: RowDetails;
  /** `null` for each that is missing or cannot be shown. */
  readonly media: readonly (Media | null)[];
  readonly leaderboard: Leaderboard;
  readonly slices: SliceList;
  readonly findings: Findings;
  readonly compare: { readonly comparison: Comparison; readonly problems: readonly Problem[] };
  readonly 'pin-status': PinStatus;
  /** The threshold of the next operating point. */
  readonly step: number;
}

export type QueryKind = keyof Answers;
type AnyQuery = v.InferOutput<typeof querySchema>;
export type Query<K extends QueryKind = QueryKind> = AnyQuery & { readonly kind: K };
export type Answer<K extends QueryKind = QueryKind> = Answers[K];

/** A list of rows, apart from its page. */
export type RowList = Pick<Query<'rows'>, 'model' | 'cell' | 'find'>;
