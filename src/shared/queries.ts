import * as v from 'valibot';
import type { Comparison } from './comparison';
import type { Problem } from './problem';
import type { RowPage, SliceList } from './view';

// What the panel can ask about the rows, which stay in the engine. Each type derives from the schema that checks it.

export const indexSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const againstSchema = v.union([v.object({ model: indexSchema }), v.object({ comparedFile: v.string() })]);

/** The base of a comparison: another model of the same file, or a compared file by its key. */
export type Against = v.InferOutput<typeof againstSchema>;

export const rowsCellSchema = v.variant('of', [
  v.object({ of: v.literal('matrix'), cell: v.picklist(['tp', 'fp', 'fn', 'tn']), threshold: v.nullable(v.number()) }),
  v.object({ of: v.literal('confusion'), truth: v.string(), predicted: v.string() }),
  v.object({ of: v.literal('change'), against: againstSchema, change: v.picklist(['fixed', 'broken']) }),
]);

/** A set of rows: one cell of a confusion matrix, or the rows that a model fixes or breaks. */
export type RowsCell = v.InferOutput<typeof rowsCellSchema>;

export const querySchema = v.variant('kind', [
  v.object({ kind: v.literal('rows'), model: indexSchema, cell: rowsCellSchema, page: indexSchema }),
  v.object({ kind: v.literal('slices'), model: indexSchema, column: v.string() }),
  v.object({ kind: v.literal('compare'), model: indexSchema, against: againstSchema }),
  v.object({ kind: v.literal('step'), model: indexSchema, threshold: v.number(), toward: v.picklist([1, -1]) }),
]);

interface Answers {
  readonly rows: RowPage;
  readonly slices: SliceList;
  readonly compare: { readonly comparison: Comparison; readonly problems: readonly Problem[] };
  /** The threshold of the next operating point. */
  readonly step: number;
}

export type QueryKind = keyof Answers;
type AnyQuery = v.InferOutput<typeof querySchema>;
export type Query<K extends QueryKind = QueryKind> = AnyQuery & { readonly kind: K };
export type Answer<K extends QueryKind = QueryKind> = Answers[K];
