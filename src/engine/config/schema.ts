import * as v from 'valibot';
import { GOAL_FORMS, isConfidence, parseGoal } from '../../shared/goal';

// media/cutoff.schema.json describes the same keys for the editor's completion. A test keeps the two in step.

const text = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));
const oneOrMany = <T extends v.GenericSchema>(item: T) => v.union([v.array(item), item]);

/** An object as pairs. Its keys are the user's own, and `v.record` drops those such as `constructor`. */
function pairsOf<T extends v.GenericSchema>(value: T) {
  const isObject = (input: unknown) => typeof input === 'object' && input !== null && !Array.isArray(input);
  return v.pipe(
    v.custom<object>(isObject, 'Expected an object'),
    v.transform((object) => Object.entries(object)),
    v.array(v.tuple([v.string(), value])),
  );
}

export const entrySchema = v.partial(
  v.strictObject({
    truth: v.string(),
    score: oneOrMany(v.string()),
    predicted: oneOrMany(v.string()),
    positive: text,
    lowerIsPositive: v.boolean(),
    labels: v.string(),
    id: v.string(),
    weight: v.string(),
    count: v.string(),
    where: pairsOf(v.union([oneOrMany(text), v.strictObject({ not: oneOrMany(text) })])),
    threshold: v.union([v.number(), pairsOf(v.number())]),
    top: oneOrMany(v.pipe(v.number(), v.integer(), v.minValue(1))),
    goal: v.pipe(
      v.string(),
      v.check((goal) => parseGoal(goal) !== undefined, `Expected ${GOAL_FORMS}`),
    ),
    confidence: v.pipe(v.number(), v.check(isConfidence, 'Expected a level such as 0.95')),
    tuneOn: v.string(),
    prevalence: v.pipe(v.number(), v.gtValue(0), v.ltValue(1)),
    slice: oneOrMany(v.string()),
    min: pairsOf(v.number()),
    max: pairsOf(v.number()),
  }),
);

export type Entry = v.InferOutput<typeof entrySchema>;

export const VERSION = 1;

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.optional(v.literal(VERSION)),
  files: v.optional(pairsOf(v.unknown())),
});
