import { flagOf, optionEntries, OPTIONS, type Option, type OptionName, type OptionValues } from '../shared/options';
import type { Fix, Problem } from '../shared/problem';

/** The panel has a button for a problem's fix. Here the message names the flag instead. */
export function withFlags({ fix, ...problem }: Problem): Problem {
  const flags = fix && (candidateFlags(fix, problem.candidates) ?? flagsFor(fix));
  return flags ? { ...problem, message: problem.message.replace(/\.?$/, ` (${flags}).`) } : problem;
}

/** A candidate for the prediction may need either of two flags, so those are left to `flagsFor`. */
function candidateFlags(fix: Fix, candidates: readonly string[] | undefined): string | undefined {
  if (fix.kind !== 'choose' || fix.what === 'score' || !candidates) return undefined;
  return [...new Set(candidates.slice(0, 3).map((name) => `${flagOf(fix.what)} ${shellWord(name)}`))].join(' or ');
}

function flagsFor(fix: Fix): string {
  switch (fix.kind) {
    case 'choose':
      return fix.what === 'score' ? usageOf('score', 'predicted') : usageOf(fix.what);
    case 'labels-file':
      return usageOf('labels', 'truth');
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

function flagsThatSet(options: OptionValues): string {
  const flags = optionEntries().flatMap(([name, { type }]) => {
    const value = options[name];
    if (value === undefined) return [];
    if (typeof value === 'boolean') return value ? flagOf(name) : `without ${flagOf(name)}`;
    const texts = typeof value === 'object' ? (type.toFlag?.(value) ?? []) : [String(value)];
    return texts.map((text) => `${flagOf(name)} ${shellWord(text)}`);
  });
  return flags.join(' ');
}

/** Users paste suggested flags into a shell, so a label that the shell could execute is replaced by a placeholder. */
function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_.=/+-]+$/u.test(text)) return text;
  // A shell leaves `!` alone inside double quotes when `=` follows it.
  return /^([\p{L}\p{N}_.=/+ <>-]|!=)+$/u.test(text) ? `"${text}"` : 'VALUE';
}
