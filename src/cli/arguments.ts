import type { Bound } from '../engine/config/find';
import type { Choices, Decision, Filter } from '../shared/choices';
import { GOAL_FORMS, parseGoal } from '../shared/goal';
import { listText, parseThreshold, quote } from '../shared/text';
import { one, oneNumber, parseNumber, readFlags, type Flag, type Flags } from './flags';
import { badOption } from './problems';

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
  for (const flag of flags.keys()) {
    const owner: string = ONLY_FOR[flag] ?? command;
    if (owner !== command) throw badOption(`--${flag} is for cutoff ${owner}, and would do nothing here.`);
  }
  if (flags.has('tune-on') && files.length > 1)
    throw badOption('--tune-on holds one model\'s scores; give each file its own "tuneOn" in cutoff.json.');

  const megabytes = oneNumber(flags, 'memory-limit');
  return {
    command,
    files,
    json: flags.has('json'),
    bounds: (['min', 'max'] as const).flatMap((kind) => (flags.get(kind) ?? []).map((text) => parseBound(kind, text))),
    base: one(flags, 'base'),
    baseRef: one(flags, 'base-ref'),
    output: one(flags, 'output'),
    rows: oneNumber(flags, 'rows') ?? 0,
    choices: choicesOf(flags),
    decision: decisionOf(flags),
    memoryLimit: megabytes && megabytes * 2 ** 20,
  };
}

function choicesOf(flags: Flags): Choices {
  return {
    truth: one(flags, 'truth'),
    score: flags.get('score'),
    predicted: flags.get('predicted'),
    positive: one(flags, 'positive'),
    lowerIsPositive: flags.has('lower-is-positive') || undefined,
    labels: one(flags, 'labels'),
    id: one(flags, 'id'),
    weight: one(flags, 'weight'),
    count: one(flags, 'count'),
    where: flags.get('where')?.map(parseFilter),
    tuneOn: one(flags, 'tune-on'),
  };
}

function decisionOf(flags: Flags): Decision {
  const goal = one(flags, 'goal');
  if (goal !== undefined && !parseGoal(goal))
    throw badOption(`${quote(goal)} is not a goal; write one like ${GOAL_FORMS}.`);
  if (goal !== undefined && flags.has('threshold'))
    throw badOption('--goal finds the threshold, so give only one of --goal and --threshold.');
  return {
    threshold: oneNumber(flags, 'threshold'),
    goal,
    confidence: oneNumber(flags, 'confidence'),
    prevalence: oneNumber(flags, 'prevalence'),
    slice: flags.get('slice'),
    top: flags.get('top')?.map((text) => parseNumber('top', text)),
  };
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
