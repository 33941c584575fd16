import * as v from 'valibot';
import { parseClassPair } from './class-pair';
import {
  configKeyOf,
  describeFilter,
  FILTER_TESTS,
  filtersAsObject,
  isComparison,
  isValidFilter,
  parseFilter,
  type Filter,
} from './filter';
import { GOAL_EXAMPLES, GOAL_FORMS, parseGoal } from './goal';
import { listText, parseThreshold, quote } from './text';

// The kinds of value that an option can have, each with its form in memory, on the command line and in cutoff.json.

export interface OptionType<T> {
  /** Checks a value in a panel's message or in the remembered choices. */
  readonly schema: v.GenericSchema<unknown, T>;
  /** Checks a value in `cutoff.json`, and converts it to its form in memory. */
  readonly configSchema: v.GenericSchema<unknown, T>;
  /** The same check as a JSON Schema, from which the editor completes `cutoff.json`. */
  readonly jsonSchema: object;
  readonly flagKind: 'switch' | 'single' | 'repeatable';
  /** Whether the value is a path. In `cutoff.json` a path is relative to that file. The webview may never set one. */
  readonly isPath?: boolean;
  /** Parses the texts that a flag was given. There is at least one. */
  fromFlag(texts: readonly string[], flag: string): T;
  /** The inverse of `fromFlag`, where `String` would not do. */
  toFlag?(value: T): string[];
  /** The inverse of `configSchema`, where the two forms differ. */
  toConfig?(value: T): unknown;
}

/** Thrown by `fromFlag`, with a message for the user. */
export class FlagError extends Error {}

function refuse(flag: string, wanted: string, text: string): never {
  throw new FlagError(`${flag} needs ${wanted}, not ${quote(text)}.`);
}

export const TEXT = single(v.string(), { type: 'string' }, (text) => text);

/** Several columns are kept as one text, with their names joined by commas, as a result shows them. */
export const COLUMNS: OptionType<string> = {
  ...TEXT,
  configSchema: v.pipe(
    oneOrMany(v.string()),
    v.transform((names) => names.join(', ')),
  ),
  jsonSchema: { type: ['string', 'array'], items: { type: 'string' } },
  flagKind: 'repeatable',
  fromFlag: (texts) => [...new Set(texts)].join(', '),
};

export const PATH: OptionType<string> = { ...TEXT, isPath: true };

const SCALAR_TYPES = ['string', 'number', 'boolean'];
const scalarAsText = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));

/** In `cutoff.json`, a label may also be written as a number or a boolean. */
export const LABEL: OptionType<string> = { ...TEXT, configSchema: scalarAsText, jsonSchema: { type: SCALAR_TYPES } };

export const SWITCH: OptionType<boolean> = {
  ...single(v.boolean(), { type: 'boolean' }, () => true),
  flagKind: 'switch',
};

export function oneOf<const T extends string>(...words: T[]): OptionType<T> {
  const parse: Parser<T> = (text, flag) =>
    words.find((word) => word === text) ?? refuse(flag, listText(words, 'or'), text);
  return single(v.picklist(words), { enum: words }, parse);
}

/** `wanted` completes "--flag needs …". */
export function numberType(wanted: string, isValid: (value: number) => boolean, jsonSchema = {}): OptionType<number> {
  const schema = v.pipe(v.number(), v.check(isValid, `Expected ${wanted}`));
  return single(schema, { type: 'number', ...jsonSchema }, (text, flag) => {
    const value = parseThreshold(text);
    return value !== undefined && isValid(value) ? value : refuse(flag, wanted, text);
  });
}

const SIZE = /^[1-9]\d{0,5}[x×][1-9]\d{0,5}$/;

export const IMAGE_SIZE = single(
  v.pipe(v.string(), v.regex(SIZE, 'Expected a size such as 640x480')),
  { type: 'string', pattern: SIZE.source },
  (text, flag) => (SIZE.test(text) ? text : refuse(flag, 'a width and a height, such as 640x480', text)),
);

export function listOf<T>(item: OptionType<T>): OptionType<readonly T[]> {
  return {
    schema: v.array(item.schema),
    configSchema: oneOrMany(item.configSchema),
    jsonSchema: { anyOf: [item.jsonSchema, { type: 'array', items: item.jsonSchema }] },
    ...repeatable((text, flag) => item.fromFlag([text], flag)),
    toFlag: (values) => values.map(String),
  };
}

const isGoal = (text: string) => parseGoal(text) !== undefined;
const isGoalOrEmpty = (text: string) => text === '' || isGoal(text);

/** In memory, an empty string switches off a goal that is pinned in `cutoff.json`. */
export const GOAL: OptionType<string> = {
  ...single(v.pipe(v.string(), v.check(isGoalOrEmpty)), { type: 'string', examples: GOAL_EXAMPLES }, (text) => {
    if (!isGoal(text)) throw new FlagError(`${quote(text)} is not a goal; write one like ${GOAL_FORMS}.`);
    return text;
  }),
  configSchema: v.pipe(v.string(), v.check(isGoal, `Expected ${GOAL_FORMS}`)),
};

/** A threshold or a goal. An empty string switches off one that is pinned in `cutoff.json`. */
export const RULE: OptionType<number | string> = single(
  v.union([v.number(), GOAL.schema]),
  { type: ['number', 'string'], examples: [0.2, 'recall=0.95', 'top=40/day'] },
  (text, flag) =>
    parseThreshold(text) ??
    (isGoalOrEmpty(text) ? text : refuse(flag, 'a number, or a goal such as recall=0.95 or top=40/day', text)),
);

/** A list of pairs rather than an object, because a name may be any text, including `__proto__`. */
export type NamedValues<T> = readonly (readonly [name: string, value: T])[];

/** `form` completes "--flag needs …". */
export function namedNumbers(form: string): OptionType<NamedValues<number>> {
  return {
    schema: v.array(v.tuple([v.string(), v.number()])),
    configSchema: entriesOf(v.number()),
    jsonSchema: { type: 'object', additionalProperties: { type: 'number' } },
    ...repeatable((text, flag) => {
      const at = text.lastIndexOf('=');
      const value = parseThreshold(text.slice(at + 1));
      if (at < 1 || value === undefined) refuse(flag, form, text);
      return [text.slice(0, at).trim(), value];
    }),
    toConfig: (values) => Object.fromEntries(values),
  };
}

export const NAMED_NUMBERS = namedNumbers('METRIC=VALUE, such as f1=0.8');

export const NAMED_GOALS: OptionType<NamedValues<string>> = {
  schema: v.array(v.tuple([v.string(), GOAL.schema])),
  configSchema: entriesOf(GOAL.configSchema),
  jsonSchema: { type: 'object', additionalProperties: GOAL.jsonSchema },
  ...repeatable((text, flag) => {
    const found = /^(.+):(cost=[^:]+:[^:]+)$/i.exec(text) ?? /^(.+):([a-z][^:]*)$/i.exec(text);
    if (!found) refuse(flag, 'NAME:GOAL, such as bug:precision=0.9', text);
    return [found[1], GOAL.fromFlag([found[2]], flag)];
  }),
  toConfig: (goals) => Object.fromEntries(goals),
};

/** Pairs of a predicted class and the true class that it stands for. */
export const CLASS_MAP: OptionType<NamedValues<string>> = {
  schema: v.array(v.tuple([v.string(), v.string()])),
  configSchema: entriesOf(scalarAsText),
  jsonSchema: { type: 'object', additionalProperties: { type: SCALAR_TYPES } },
  ...repeatable((text, flag) => parseClassPair(text) ?? refuse(flag, 'PREDICTED=TRUE, such as 0=cat', text)),
  toFlag: (pairs) => pairs.map(([predicted, truth]) => `${predicted}=${truth}`),
  toConfig: (pairs) => Object.fromEntries(pairs),
};

const FILTER_FORMS = 'COLUMN=VALUE, COLUMN!=VALUE, COLUMN~WORD, or <, <=, > or >= and a number or a date';
const FILTER_VALUES = { type: [...SCALAR_TYPES, 'array'], items: { type: SCALAR_TYPES } };

const byTest = <T>(value: T) => Object.fromEntries(FILTER_TESTS.map((test) => [configKeyOf(test), value]));

export const FILTERS: OptionType<readonly Filter[]> = {
  schema: v.array(
    v.pipe(v.object({ column: v.string(), test: v.picklist(FILTER_TESTS), value: v.string() }), v.check(isValidFilter)),
  ),
  configSchema: v.pipe(
    entriesOf(v.union([oneOrMany(scalarAsText), v.strictObject(byTest(v.optional(oneOrMany(scalarAsText))))])),
    v.transform((columns) =>
      columns.flatMap(([column, wanted]) => {
        const values = Array.isArray(wanted) ? { is: wanted } : wanted;
        return FILTER_TESTS.flatMap(
          (test) => values[configKeyOf(test)]?.map((value): Filter => ({ column, test, value })) ?? [],
        );
      }),
    ),
    v.check(
      (filters) => filters.filter(isComparison).every(isValidFilter),
      'Expected a number or a date to compare with',
    ),
    v.check((filters) => filters.every(isValidFilter), 'Expected a word to look for'),
  ),
  jsonSchema: {
    type: 'object',
    additionalProperties: {
      anyOf: [
        FILTER_VALUES,
        { type: 'object', minProperties: 1, additionalProperties: false, properties: byTest(FILTER_VALUES) },
      ],
    },
  },
  ...repeatable((text, flag) => parseFilter(text) ?? refuse(flag, FILTER_FORMS, text)),
  toFlag: (filters) => filters.map(describeFilter),
  toConfig: filtersAsObject,
};

/** Parses an object into a list of its entries. `v.record` would drop a key such as `constructor`. */
export function entriesOf<T>(value: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, [string, T][]> {
  const isObject = (input: unknown) => typeof input === 'object' && input !== null && !Array.isArray(input);
  return v.pipe(
    v.custom<object>(isObject, 'Expected an object'),
    v.transform((object) => Object.entries(object)),
    v.array(v.tuple([v.string(), value])),
  );
}

function oneOrMany<T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> {
  const asList = v.transform((value: T) => [value]);
  return v.union([v.array(item), v.pipe(item, asList)]);
}

type Parser<T> = (text: string, flag: string) => T;

function repeatable<T>(parse: Parser<T>): Pick<OptionType<readonly T[]>, 'flagKind' | 'fromFlag'> {
  return { flagKind: 'repeatable', fromFlag: (texts, flag) => texts.map((text) => parse(text, flag)) };
}

function single<T>(schema: v.GenericSchema<unknown, T>, jsonSchema: object, parse: Parser<T>): OptionType<T> {
  const fromFlag = (texts: readonly string[], flag: string) => {
    if (new Set(texts).size > 1) throw new FlagError(`${flag} is given twice with different values; give it once.`);
    return parse(texts[0], flag);
  };
  return { schema, configSchema: schema, jsonSchema, flagKind: 'single', fromFlag };
}
