import * as v from 'valibot';
import { FILTER_TESTS } from './filter';
import { isConfidence } from './goal';
import {
  CLASS_MAP,
  COLUMNS,
  FILTERS,
  GOAL,
  IMAGE_SIZE,
  LABEL,
  listOf,
  NAMED_GOALS,
  NAMED_NUMBERS,
  namedNumbers,
  numberType,
  oneOf,
  PATH,
  RULE,
  SWITCH,
  TEXT,
  type OptionType,
} from './option-types';
import { TASK_KINDS } from './task-kinds';
import { listText } from './text';

export const COMMAND_NAMES = ['evaluate', 'compare', 'check', 'errors', 'curve', 'report', 'labels', 'policy'] as const;
export type CommandName = (typeof COMMAND_NAMES)[number];

/**
 * When an option takes effect. Changing a `read` option reads the file again, and changing an `evaluate` option never
 * does. A `command` option is for the command line alone.
 */
export type Stage = 'read' | 'evaluate' | 'command';

export interface Option<T = unknown> {
  readonly stage: Stage;
  readonly type: OptionType<T>;
  /** The placeholder for its value in the help, such as `COL`. */
  readonly argument?: string;
  /** For the help, and for the editor's completion of `cutoff.json`. */
  readonly help: string;
  /** The commands that use it. Any other command warns about its flag. */
  readonly commands: readonly CommandName[];
  /** Whether passing the flag to any other command is an error instead of a warning. */
  readonly isRefusedElsewhere?: boolean;
  /** The fields that it adds to a result. `check` uses such an option only if a limit names one of them. */
  readonly resultFields?: readonly string[];
  readonly shortFlag?: string;
  /** Whether `cutoff.json` may hold it. */
  readonly inConfig: boolean;
}

const READ = { stage: 'read', commands: COMMAND_NAMES, inConfig: true } as const;
const WITH_THRESHOLD = ['evaluate', 'compare', 'check', 'errors', 'report', 'policy'] as const;
const EVALUATE = { stage: 'evaluate', commands: WITH_THRESHOLD, inConfig: true } as const;
const CHECK = { stage: 'command', commands: ['check'], isRefusedElsewhere: true, inConfig: false } as const;
const REPORT = { ...CHECK, commands: ['report'] } as const;
const ERRORS = { stage: 'command', commands: ['errors'], inConfig: false } as const;
const ANY_COMMAND = { stage: 'command', commands: COMMAND_NAMES, inConfig: false } as const;

/**
 * Every option, by its name in `cutoff.json`. Its flag is that name in kebab case. The types, the flags, the help, the
 * schema of `cutoff.json` and the checks of panel messages and remembered choices all derive from this table.
 */
export const OPTIONS = {
  task: { ...READ, type: oneOf(...TASK_KINDS), argument: 'TASK', help: listText(TASK_KINDS, 'or') },
  query: { ...READ, type: TEXT, argument: 'COL', help: 'the column of queries, whose rows are each ranked apart' },
  truth: {
    ...READ,
    type: COLUMNS,
    argument: 'COL',
    help: 'the column of true labels; with several labels a row, one for each',
  },
  score: { ...READ, type: listOf(TEXT), argument: 'COL', help: 'a column of scores' },
  predicted: { ...READ, type: listOf(TEXT), argument: 'COL', help: 'a column of predicted labels, or of verdicts' },
  hitId: { ...READ, type: TEXT, argument: 'KEY', help: 'the key or the column with the id of a retrieved document' },
  hitGrade: {
    ...READ,
    type: TEXT,
    argument: 'KEY',
    help: 'the key that says whether a retrieved record is relevant; empty for none',
  },
  selfHits: {
    ...READ,
    type: oneOf('keep', 'drop'),
    argument: 'keep|drop',
    help: "in a ranking, keep or drop a document whose id is the query's own",
  },
  text: { ...READ, type: TEXT, argument: 'COL', help: 'the column of the text that the offsets of spans count in' },
  offsetUnit: {
    ...READ,
    type: oneOf('characters', 'utf-16'),
    argument: 'UNIT',
    help: 'what the offsets of spans count: characters or utf-16',
  },
  spanEnds: {
    ...READ,
    type: oneOf('exclusive', 'inclusive'),
    argument: 'ENDS',
    help: 'whether the end of a span is exclusive or inclusive',
  },
  positive: {
    ...READ,
    type: LABEL,
    argument: 'LABEL',
    help: 'the positive class; with several classes, evaluate this one against the rest',
  },
  noTruth: { ...READ, type: SWITCH, help: 'the scores have no labels: count what is flagged, reviewed and passed' },
  lowerIsPositive: { ...READ, type: SWITCH, help: 'flag the scores at or below the threshold' },
  labels: { ...READ, type: PATH, argument: 'FILE', help: 'a second file that holds the truth' },
  corrections: { ...READ, type: PATH, argument: 'FILE', help: 'a file of corrected labels, exclusions and tags' },
  id: { ...READ, type: TEXT, argument: 'COL', help: 'the column that pairs the rows of two files' },
  weight: { ...READ, type: TEXT, argument: 'COL', help: "the column of each row's weight; empty for none" },
  count: {
    ...READ,
    type: TEXT,
    argument: 'COL',
    help: 'the column that says how many rows a line stands for; empty for none',
  },
  group: {
    ...READ,
    type: TEXT,
    argument: 'COL',
    help: 'the column whose rows are not independent, such as a patient; empty for none',
  },
  aggregate: {
    ...READ,
    type: oneOf('max', 'mean', 'none'),
    argument: 'max|mean',
    help: 'make each group one row, with the highest or the mean of its scores',
  },
  where: {
    ...READ,
    type: FILTERS,
    argument: 'COL=VALUE',
    help: 'keep only the rows with this value; != drops them, and <, <=, > and >= compare with a number or a date',
  },
  modelColumn: {
    ...READ,
    type: TEXT,
    argument: 'COL',
    help: 'the column that names the model, where the rows of several are stacked; empty for none',
  },
  missing: {
    ...READ,
    type: oneOf('skip', 'wrong'),
    argument: 'skip|wrong',
    help: 'leave out a row whose prediction is missing or invalid, or count it as an error',
  },
  map: {
    ...READ,
    type: CLASS_MAP,
    argument: 'PREDICTED=TRUE',
    help: 'read this predicted class, or the score of it, as that true class',
  },
  asWritten: {
    ...READ,
    type: SWITCH,
    help: 'take the classes, scores, tags and boxes as they are written, even where they fit better another way',
  },
  minGrade: {
    ...READ,
    type: numberType('a grade above 0, such as 2', (grade) => grade > 0 && grade < Infinity, { exclusiveMinimum: 0 }),
    argument: 'N',
    help: 'in a ranking, count only grades from N as relevant',
  },
  imageSize: {
    ...READ,
    type: IMAGE_SIZE,
    argument: 'WxH',
    help: 'the size in pixels of each image whose own size is not known',
  },
  boxFormat: {
    ...READ,
    type: oneOf('xywh', 'xyxy', 'cxcywh'),
    argument: 'FORMAT',
    help: 'what the four numbers of a predicted box are: xywh, xyxy or cxcywh',
  },
  trueBoxFormat: {
    ...READ,
    type: oneOf('xywh', 'xyxy', 'cxcywh'),
    argument: 'FORMAT',
    help: 'the same for a true box',
  },
  asBoxes: { ...READ, type: SWITCH, help: 'score masks and oriented boxes by the upright boxes around them' },
  classOffset: {
    ...READ,
    type: numberType('a whole number, such as 1', Number.isSafeInteger, { type: 'integer' }),
    argument: 'N',
    help: "subtract this from each predicted box's class",
  },
  classByPosition: {
    ...READ,
    type: SWITCH,
    help: "read a predicted box's class as a position among the true classes, from 0",
  },
  classNames: {
    ...READ,
    type: PATH,
    argument: 'FILE',
    help: 'the names of the numbered classes of boxes: one on each line, or YAML with "names"',
  },
  tuneOn: {
    ...READ,
    commands: WITH_THRESHOLD,
    type: PATH,
    argument: 'FILE',
    help: 'meet the goal on this validation file, and apply that threshold here',
  },

  model: {
    ...EVALUATE,
    type: TEXT,
    argument: 'NAME',
    help: 'the model to judge, in a file with several (default: the first; for check, all)',
  },
  threshold: {
    ...EVALUATE,
    type: numberType('a number, such as 0.5', () => true),
    argument: 'X',
    help: 'flag the scores at or above this number',
  },
  goal: {
    ...EVALUATE,
    type: GOAL,
    argument: 'GOAL',
    help: 'find the threshold: f1, f2, f0.5, precision=P, recall=R, fpr=F, specificity=S, youden, top=K, top=K/day, or cost=A:B where a false positive costs A and a false negative B; a cost may be a column',
  },
  goals: {
    ...EVALUATE,
    type: NAMED_GOALS,
    argument: 'NAME:GOAL',
    help: 'a goal for one model or label; precision=0.9@0.95 adds a confidence',
  },
  review: {
    ...EVALUATE,
    type: RULE,
    argument: 'X',
    help: 'send the scores from X up to the threshold to a person; X may be a goal such as recall=0.95 or top=40/day',
  },
  thresholdBy: {
    ...EVALUATE,
    type: TEXT,
    argument: 'COL',
    help: 'meet the goal within each value of this column; empty for none',
  },
  segmentThresholds: {
    ...EVALUATE,
    type: namedNumbers('VALUE=X, such as DE=0.6'),
    argument: 'VALUE=X',
    help: 'without a goal, the threshold for one value of the column that thresholds are by',
  },
  dateColumn: {
    ...EVALUATE,
    type: TEXT,
    argument: 'COL',
    help: 'the column of dates by which a daily capacity is counted, in a file with several',
  },
  perClass: {
    ...EVALUATE,
    type: SWITCH,
    help: 'for spans and boxes, find a threshold for each class and not one for all',
  },
  iou: {
    ...EVALUATE,
    type: numberType('a share above 0 and up to 1, such as 0.5', (share) => share > 0 && share <= 1, {
      exclusiveMinimum: 0,
      maximum: 1,
    }),
    argument: '0.5',
    help: 'how much a detection must overlap a true box, as intersection over union',
  },
  confidence: {
    ...EVALUATE,
    type: numberType('a level from 0.5 to under 1, such as 0.95', isConfidence, { minimum: 0.5, exclusiveMaximum: 1 }),
    argument: '0.95',
    help: 'meet a precision or recall goal on new data this often',
  },
  prevalence: {
    ...EVALUATE,
    type: numberType('a share between 0 and 1, such as 0.01', (share) => share > 0 && share < 1, {
      exclusiveMinimum: 0,
      exclusiveMaximum: 1,
    }),
    argument: 'P',
    help: 'also give the precision that this share of positives would mean, and meet the goal at it',
    resultFields: ['atPrevalence'],
  },
  top: {
    ...EVALUATE,
    type: listOf(
      numberType('a whole number from 1', (k) => Number.isSafeInteger(k) && k > 0, { type: 'integer', minimum: 1 }),
    ),
    argument: 'K',
    help: 'give the precision at K; with several classes, the top-K accuracy; for a ranking, every metric at K',
    resultFields: ['precisionAtK', 'topKAccuracy', 'recallAtK', 'hitRateAtK', 'ndcgAtK'],
  },
  slice: {
    ...EVALUATE,
    commands: ['evaluate', 'compare', 'check', 'report'],
    type: listOf(TEXT),
    argument: 'COL',
    help: 'give the metrics for each value of this column',
    resultFields: ['slices', 'acrossSlices'],
  },
  period: {
    ...EVALUATE,
    commands: ['evaluate', 'compare', 'check', 'report'],
    type: oneOf('day', 'week', 'month'),
    argument: 'day|week|month',
    help: 'how a sliced column of dates is cut (default: to suit its range)',
  },
  dateOrder: {
    ...EVALUATE,
    type: oneOf('day-first', 'month-first'),
    argument: 'ORDER',
    help: 'day-first or month-first, for dates such as 03/04/2026',
  },
  findSlices: {
    ...ERRORS,
    commands: ['evaluate', 'compare'],
    type: SWITCH,
    help: 'search for the slices that do clearly worse; in a comparison, for those that got worse',
  },
  pool: { ...CHECK, commands: ['evaluate'], type: SWITCH, help: 'read several files as one, with a column "file"' },
  clinical: {
    ...CHECK,
    commands: ['evaluate'],
    type: SWITCH,
    help: 'print sensitivity, specificity, PPV and NPV as a table for a paper',
  },

  min: {
    ...CHECK,
    inConfig: true,
    type: NAMED_NUMBERS,
    argument: 'METRIC=VALUE',
    help: 'fail the check below this value, as in f1=0.8 or classes.cat.recall=0.9',
  },
  max: {
    ...CHECK,
    inConfig: true,
    type: NAMED_NUMBERS,
    argument: 'METRIC=VALUE',
    help: 'fail the check above this value',
  },
  maxDrop: {
    ...CHECK,
    inConfig: true,
    type: NAMED_NUMBERS,
    argument: 'METRIC=AMOUNT',
    help: 'fail the check if this metric is worse than in the base by more than this',
  },
  each: {
    ...CHECK,
    inConfig: true,
    type: listOf(TEXT),
    argument: 'COL',
    help: 'apply --min and --max to each slice of this column that is large enough',
  },
  allowNewRows: { ...CHECK, inConfig: true, type: SWITCH, help: 'let the file have rows that the base lacks' },
  allowCorrections: {
    ...CHECK,
    type: SWITCH,
    help: 'let the corrections differ from those of the git base',
  },
  cell: {
    ...ERRORS,
    type: TEXT,
    argument: 'CELL',
    help: 'list only these rows: fp, fn, tp, tn, TRUTH:PREDICTED, a kind of error, band (the review band), suspect (likely wrong labels) or sample (random right rows); with a base, fixed or broken',
  },
  search: { ...ERRORS, type: TEXT, argument: 'TEXT', help: 'list only the rows with this text in any column' },
  limit: {
    ...ERRORS,
    type: numberType('a whole number from 0', (count) => Number.isSafeInteger(count) && count >= 0),
    argument: 'N',
    help: 'list this many rows (default: 20)',
  },
  format: {
    ...ERRORS,
    commands: ['evaluate', 'compare', 'check', 'errors'],
    type: oneOf('text', 'json', 'csv', 'markdown', 'latex'),
    argument: 'FORMAT',
    help: 'text, json or markdown; csv for errors; csv or latex with --clinical',
  },
  base: {
    ...CHECK,
    commands: ['check', 'errors'],
    type: PATH,
    argument: 'FILE',
    help: 'fail the check if worse than this file, or if its rows differ; list the rows fixed and broken since',
  },
  baseRef: {
    ...CHECK,
    commands: ['compare', 'check', 'errors', 'report'],
    type: TEXT,
    argument: 'GIT_REF',
    help: 'take the file as it is at this git ref for the base',
  },
  output: {
    ...REPORT,
    commands: ['report', 'labels', 'policy'],
    type: PATH,
    shortFlag: 'o',
    argument: 'OUT',
    help: 'where the report, the labels or the policy go; for a report or a policy, - is standard output',
  },
  rows: {
    ...REPORT,
    type: numberType('a whole number up to 1000', (count) => Number.isInteger(count) && count >= 0 && count <= 1000),
    argument: 'N',
    help: 'put the N most confident rows of each cell in the report',
  },
  memoryLimit: {
    ...ANY_COMMAND,
    type: numberType('a number of megabytes', (megabytes) => megabytes > 0),
    argument: 'MB',
    help: "the most memory for one file's columns (default: half of the machine's, at most 4096)",
  },
  json: { ...ANY_COMMAND, type: SWITCH, help: 'print one JSON document on standard output' },
} as const satisfies Record<string, Option>;

type Table = typeof OPTIONS;
export type OptionName = keyof Table;

/** The values of one stage's options. One that is absent is inferred, or has its default. */
export type OptionValues<S extends Stage = Stage> = {
  readonly [Name in OptionName as Table[Name]['stage'] extends S ? Name : never]?: ReturnType<
    Table[Name]['type']['fromFlag']
  >;
};

/** How to read a file. */
export type ReadOptions = OptionValues<'read'>;

/** What to report about a file once it is read. It includes a few options that only the panel can set. */
export type EvaluateOptions = OptionValues<'evaluate'> & v.InferOutput<typeof panelOnlySchema>;

/** With a test, it is a filter. */
const sliceSchema = v.object({ column: v.string(), value: v.string(), test: v.optional(v.picklist(FILTER_TESTS)) });

const codeSchema = v.object({ path: v.string(), name: v.string(), line: v.number(), model: v.optional(v.string()) });

const panelOnlySchema = v.partial(
  v.object({
    /** Thresholds of single models or labels, named by `thresholdName`. They take precedence over `goal`. */
    thresholds: NAMED_NUMBERS.schema,
    /** Only among pinned options: where in the code their threshold comes from. */
    code: codeSchema,
    /** The same for the lower end of their review band. */
    reviewCode: codeSchema,
    /** The slice to which the panel is narrowed, and the others that its rows must be in too. */
    narrow: v.object({ ...sliceSchema.entries, within: v.optional(v.array(sliceSchema)) }),
    /** In a file with several classes, the class that is open, which is shown against the rest. */
    focus: v.string(),
  }),
);

export function optionEntries(stage?: Stage): [OptionName, Option][] {
  // `Object.entries` forgets which keys an object has.
  const all = Object.entries(OPTIONS) as [OptionName, Option][];
  return all.filter(([, option]) => stage === undefined || option.stage === stage);
}

export function flagOf(name: OptionName): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Checks the options of one stage, and drops those of the others. */
function optionsSchema<S extends Stage>(stage: S): v.GenericSchema<unknown, OptionValues<S>> {
  const entries = optionEntries(stage).map(([name, { type }]) => [name, v.optional(type.schema)] as const);
  // Each entry has its own option's type, which `Object.fromEntries` forgets.
  return v.object(Object.fromEntries(entries)) as v.GenericSchema<unknown, OptionValues<S>>;
}

export const readOptionsSchema = optionsSchema('read');

export const evaluateOptionsSchema: v.GenericSchema<unknown, EvaluateOptions> = v.intersect([
  optionsSchema('evaluate'),
  panelOnlySchema,
]);

/** Maps every option that is a path. An empty path, which switches off a pinned file, stays empty. */
export function mapPaths(
  options: ReadOptions,
  change: (path: string, name: OptionName) => string | undefined,
): ReadOptions {
  const values = new Map<string, unknown>(Object.entries(options));
  for (const [name, { type }] of optionEntries('read')) {
    const value = values.get(name);
    if (type.isPath && typeof value === 'string' && value !== '') values.set(name, change(value, name));
  }
  return v.parse(readOptionsSchema, Object.fromEntries(values));
}

/** The options that are set, each in the form that `cutoff.json` has for it. */
export function configValues(options: OptionValues): [OptionName, unknown][] {
  return optionEntries().flatMap(([name, { type }]): [OptionName, unknown][] => {
    const value = options[name];
    return value === undefined ? [] : [[name, type.toConfig?.(value) ?? value]];
  });
}
