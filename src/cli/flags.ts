import { parseArgs } from 'node:util';
import { isConfidence } from '../shared/goal';
import { parseThreshold, quote } from '../shared/text';
import { badOption } from './problems';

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

export type Flag = (typeof VALUES)[number] | (typeof SWITCHES)[number];

/** Each flag that was given, with its values in order. */
export type Flags = ReadonlyMap<Flag, readonly string[]>;

/** Parsed loosely and checked here, because the strict parser takes the value of `--threshold -1.5` for a flag. */
export function readFlags(args: readonly string[]): { flags: Flags; positionals: string[] } {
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

/** The value of a flag that cannot have several. */
export function one(flags: Flags, flag: Flag): string | undefined {
  const values = flags.get(flag) ?? [];
  if (new Set(values).size > 1) throw badOption(`--${flag} is given twice with different values; give it once.`);
  return values.at(0);
}

export function oneNumber(flags: Flags, flag: keyof typeof NUMBERS): number | undefined {
  const text = one(flags, flag);
  return text === undefined ? undefined : parseNumber(flag, text);
}

export function parseNumber(flag: keyof typeof NUMBERS, text: string): number {
  const [wanted, isValid] = NUMBERS[flag];
  const value = parseThreshold(text);
  if (value === undefined || !isValid(value)) throw badOption(`--${flag} needs ${wanted}, not ${quote(text)}.`);
  return value;
}

const NUMBERS = {
  threshold: ['a number, such as 0.5', () => true],
  confidence: ['a level from 0.5 to under 1, such as 0.95', isConfidence],
  prevalence: ['a share between 0 and 1, such as 0.01', (share) => share > 0 && share < 1],
  top: ['a whole number from 1', (k) => Number.isSafeInteger(k) && k > 0],
  rows: ['a whole number up to 1000', (count) => Number.isInteger(count) && count >= 0 && count <= 1000],
  'memory-limit': ['a number of megabytes', (megabytes) => megabytes > 0],
} satisfies Partial<Record<Flag, [wanted: string, isValid: (value: number) => boolean]>>;
