import { flagOf, optionEntries, OPTIONS, type Option, type OptionName, type OptionValues } from '../shared/options';
import { outcomeText, type Fix, type Problem, type ProblemCode } from '../shared/problem';

/** The problems that only repeat a failed check. */
export const FAILED_CHECK_CODES: readonly ProblemCode[] = ['check-failed', 'worse-at-threshold'];

/** The panel has a button for a problem's fix, and for each reading. Here the message names the flags instead. */
export function withFlags({ fix, ...problem }: Problem): Problem {
  const advice = [...new Set(answersTo(problem, fix))].join(' or ');
  return {
    ...problem,
    message: advice ? problem.message.replace(/[.?]?$/, (mark) => ` (${advice})${mark || '.'}`) : problem.message,
    readings: problem.readings?.map((reading) => ({ ...reading, flags: argumentsThatSet(reading.readOptions) })),
  };
}

/** The lines that follow a question: for each reading, its flags and what it would give. */
export function readingLines({ readings = [] }: Problem): string[] {
  const flags = readings.map(({ readOptions }) => flagsThatSet(readOptions));
  const width = Math.max(...flags.map(({ length }) => length));
  return readings.map((reading, index) =>
    [`  ${flags[index].padEnd(width)}  ${reading.title}`, outcomeText(reading)].filter(Boolean).join(': '),
  );
}

function answersTo({ readings = [], candidates }: Problem, fix: Fix | undefined): string[] {
  const offered = readings.map(({ readOptions }) => flagsThatSet(readOptions));
  // A single reading may be the wrong one, so the fix says how to name another.
  if (!fix || offered.length > 1) return offered;
  // A candidate for the prediction may need either of two flags, so those are left to `flagsFor`.
  if (offered.length > 0 || fix.kind !== 'choose' || fix.what === 'score' || !candidates)
    return [...offered, flagsFor(fix)];
  return candidates.slice(0, 3).map((name) => `${flagOf(fix.what)} ${shellWord(name)}`);
}

function flagsFor(fix: Fix): string {
  switch (fix.kind) {
    case 'choose':
      return fix.what === 'score' ? usageOf('score', 'predicted') : usageOf(fix.what);
    case 'labels-file':
      return `${usageOf('labels', 'truth')}${fix.hasScores ? `, or ${flagOf('noTruth')} to count what is flagged` : ''}`;
    case 'link':
      return '';
    case 'slice':
      return usageOf('slice');
    case 'date-order':
      return '--date-order day-first or --date-order month-first';
    case 'raise-memory':
      return usageOf('memoryLimit');
    case 'apply':
      return `to change that: ${flagsThatSet(fix.readOptions)}`;
  }
}

function usageOf(...names: OptionName[]): string {
  const table: Readonly<Record<OptionName, Option>> = OPTIONS;
  return names.map((name) => `${flagOf(name)} ${table[name].argument ?? ''}`).join(' or ');
}

/** For a person to paste into a shell. */
function flagsThatSet(options: OptionValues): string {
  const flags = flagValues(options).map(([flag, value]) => {
    if (typeof value === 'boolean') return value ? flag : `without ${flag}`;
    return `${flag}${value.startsWith('--') ? '=' : ' '}${shellWord(value)}`;
  });
  return flags.join(' ');
}

/** For a program to pass on without a shell, so the values are exact. */
function argumentsThatSet(options: OptionValues): string[] {
  return flagValues(options).flatMap(([flag, value]) => {
    if (typeof value === 'boolean') return value ? flag : [];
    return value.startsWith('--') ? `${flag}=${value}` : [flag, value];
  });
}

function flagValues(options: OptionValues): (readonly [flag: string, value: string | boolean])[] {
  return optionEntries().flatMap(([name, { type }]) => {
    const value = options[name];
    if (value === undefined) return [];
    const values = typeof value === 'object' ? (type.toFlag?.(value) ?? []) : [value];
    return values.map((one) => [flagOf(name), typeof one === 'number' ? String(one) : one] as const);
  });
}

/** Users paste suggested flags into a shell, so a label that the shell could execute is replaced by a placeholder. */
function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_.=/+-]+$/u.test(text)) return text;
  // A shell leaves `!` alone inside double quotes when `=` follows it.
  return /^([\p{L}\p{N}_.,=/+ <>[\]-]|!=)*$/u.test(text) ? `"${text}"` : 'VALUE';
}
