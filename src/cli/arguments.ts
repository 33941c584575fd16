import { parseArgs } from 'node:util';
import type { Bound } from '../engine/config/find';
import type { Choices, Decision, Filter } from '../shared/choices';
import { GOAL_FORMS, isConfidence, parseGoal } from '../shared/goal';
import { Refusal } from '../shared/problem';
import { listText, parseThreshold, quote } from '../shared/text';

export interface Options {
  readonly files: readonly string[];
  readonly json: boolean;
  readonly bounds: readonly Bound[];
  readonly base: string | undefined;
  readonly baseRef: string | undefined;
  readonly output: string | undefined;
  /** How many rows of each cell a report holds. */
  readonly rows: number;
  readonly choices: Choices;
  readonly decision: Decision;
  /** In bytes. */
  readonly memoryLimit: number | undefined;
}

const COMMANDS = ['evaluate', 'compare', 'check', 'curve', 'report'] as const;

export type Call =
  | { readonly command: 'help' }
  | { readonly command: 'version' }
  | ({ readonly command: (typeof COMMANDS)[number] } & Options);

const VALUES = [
  'truth',
  'score',
  'predicted',
  'positive',
  'labels',
  'id',
  'weight',
  'count',
  'where',
  'threshold',
  'goal',
  'confidence',
  'prevalence',
  'tune-on',
  'top',
  'slice',
  'min',
  'max',
  'base',
  'base-ref',
  'output',
  'rows',
  'memory-limit',
] as const;
const SWITCHES = ['lower-is-positive', 'json', 'help', 'version'] as const;
type Flag = (typeof VALUES)[number] | (typeof SWITCHES)[number];

const ONLY_FOR: Readonly<Partial<Record<Flag, string>>> = {
  min: 'check',
  max: 'check',
  base: 'check',
  'base-ref': 'check',
  output: 'report',
  rows: 'report',
};

export function parseCall(args: readonly string[]): Call {
  const { flags, positionals } = readFlags(args);
  const [name, ...files] = positionals;
  if (flags.has('version')) return { command: 'version' };
  if (flags.has('help') || name === 'help') return { command: 'help' };
  const command = COMMANDS.find((known) => known === name);
  if (!command) {
    const cause = positionals.length === 0 ? 'No command was given' : `${quote(name)} is not a command`;
    throw badOption(`${cause}; use ${listText(COMMANDS, 'or')}, or see cutoff --help.`);
  }

  const misplaced = [...flags.keys()].find((flag) => (ONLY_FOR[flag] ?? command) !== command);
  if (misplaced)
    throw badOption(`--${misplaced} is for cutoff ${ONLY_FOR[misplaced] ?? ''}, and would do nothing here.`);

  const one = (flag: Flag) => {
    const values = flags.get(flag) ?? [];
    if (new Set(values).size > 1) throw badOption(`--${flag} is given twice with different values; give it once.`);
    return values.at(0);
  };
  const number = (flag: Flag, text: string, wanted: string, isValid: (value: number) => boolean) => {
    const value = parseThreshold(text);
    if (value === undefined || !isValid(value)) throw badOption(`--${flag} needs ${wanted}, not ${quote(text)}.`);
    return value;
  };
  const oneNumber = (flag: Flag, wanted: string, isValid: (value: number) => boolean = () => true) => {
    const text = one(flag);
    return text === undefined ? undefined : number(flag, text, wanted, isValid);
  };
  const goal = one('goal');
  if (goal !== undefined && !parseGoal(goal))
    throw badOption(`${quote(goal)} is not a goal; write one like ${GOAL_FORMS}.`);
  if (goal !== undefined && flags.has('threshold'))
    throw badOption('--goal finds the threshold, so give only one of --goal and --threshold.');
  if (flags.has('tune-on') && files.length > 1)
    throw badOption('--tune-on holds one model\'s scores; give each file its own "tuneOn" in cutoff.json.');
  const megabytes = oneNumber('memory-limit', 'a number of megabytes', (value) => value > 0);
  return {
    command,
    files,
    json: flags.has('json'),
    bounds: (['min', 'max'] as const).flatMap((kind) => (flags.get(kind) ?? []).map((text) => parseBound(kind, text))),
    base: one('base'),
    baseRef: one('base-ref'),
    output: one('output'),
    rows:
      oneNumber(
        'rows',
        'a whole number up to 1000',
        (count) => Number.isInteger(count) && count >= 0 && count <= 1000,
      ) ?? 0,
    choices: {
      truth: one('truth'),
      score: flags.get('score'),
      predicted: flags.get('predicted'),
      positive: one('positive'),
      lowerIsPositive: flags.has('lower-is-positive') || undefined,
      labels: one('labels'),
      id: one('id'),
      weight: one('weight'),
      count: one('count'),
      where: flags.get('where')?.map(parseFilter),
      tuneOn: one('tune-on'),
    },
    decision: {
      threshold: oneNumber('threshold', 'a number, such as 0.5'),
      goal,
      confidence: oneNumber('confidence', 'a level from 0.5 to under 1, such as 0.95', isConfidence),
      prevalence: oneNumber('prevalence', 'a share between 0 and 1, such as 0.01', (share) => share > 0 && share < 1),
      slice: flags.get('slice'),
      top: flags
        .get('top')
        ?.map((text) => number('top', text, 'a whole number from 1', (k) => Number.isSafeInteger(k) && k > 0)),
    },
    memoryLimit: megabytes && megabytes * 2 ** 20,
  };
}

export function badOption(message: string): Refusal {
  return new Refusal('bad-option', message);
}

/** Parsed loosely and checked here, because the strict parser takes the value of `--threshold -1.5` for a flag. */
function readFlags(args: readonly string[]): { flags: Map<Flag, string[]>; positionals: string[] } {
  const options = {
    ...Object.fromEntries(VALUES.map((flag) => [flag, { type: 'string' } as const])),
    output: { type: 'string', short: 'o' },
    help: { type: 'boolean', short: 'h' },
  } as const;
  const { tokens, positionals } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  const flags = new Map<Flag, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const flag = [...VALUES, ...SWITCHES].find((known) => known === token.name);
    if (!flag) throw badOption(`${quote(token.rawName)} is not an option; see cutoff --help.`);
    const takesValue = VALUES.some((known) => known === flag);
    if (takesValue && (token.value === undefined || (!token.inlineValue && token.value.startsWith('--'))))
      throw badOption(`--${flag} needs a value.`);
    if (!takesValue && token.value !== undefined) throw badOption(`--${flag} takes no value.`);
    flags.set(flag, [...(flags.get(flag) ?? []), token.value ?? '']);
  }
  return { flags, positionals };
}

function parseBound(kind: Bound['kind'], text: string): Bound {
  const at = text.lastIndexOf('=');
  const limit = parseThreshold(text.slice(at + 1));
  if (at < 1 || limit === undefined)
    throw badOption(`--${kind} needs METRIC=VALUE, such as f1=0.8, not ${quote(text)}.`);
  return { kind, metric: text.slice(0, at).trim(), limit };
}

function parseFilter(text: string): Filter {
  const match = /^(.+?)(!=|==?)(.*)$/s.exec(text);
  if (!match) throw badOption(`--where needs COLUMN=VALUE or COLUMN!=VALUE, not ${quote(text)}.`);
  return { column: match[1].trim(), test: match[2] === '!=' ? 'is-not' : 'is', value: match[3] };
}
