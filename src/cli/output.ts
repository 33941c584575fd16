import { once } from 'node:events';
import { describeFilter, type Choices } from '../shared/choices';
import type { Fix, Problem } from '../shared/problem';
import { thresholdText } from '../shared/text';

/** What a command has to say. One that failed has only problems. */
export interface Output {
  readonly text?: string;
  readonly json?: object;
  /** Takes the place of `text` or `json` where the output may be too long to hold in memory. */
  readonly chunks?: Iterable<string>;
  readonly problems: readonly Problem[];
}

/** Prints an output, and returns the exit status. */
export async function finish({ text, json, chunks, problems }: Output, asJson: boolean): Promise<number> {
  const told = problems.map(withFlags);
  for (const chunk of chunks ?? []) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  if (asJson && !chunks) process.stdout.write(`${jsonText({ version: 1, ...json, problems: told })}\n`);
  else if (text !== undefined) process.stdout.write(`${text}\n`);
  for (const { severity, message } of told) {
    if (!asJson || severity === 'error')
      process.stderr.write(`${severity === 'info' ? 'note' : severity}: ${inert(message)}\n`);
  }
  const errors = told.filter(({ severity }) => severity === 'error');
  return errors.length === 0
    ? 0
    : errors.every(({ code }) => code === 'goal-unreachable' || code === 'check-failed')
      ? 1
      : 2;
}

/** Text from a file, with whatever a terminal would obey written out instead: escapes, line ends, changes of direction. */
export function inert(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

function escaped(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** JSON has no infinity, so an infinite threshold is the string "inf" or "-inf". */
export function jsonText(document: unknown): string {
  const finite = (_: string, value: unknown) =>
    value === Infinity || value === -Infinity ? thresholdText(value) : value;
  return JSON.stringify(document, finite, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped);
}

/** The panel has a button for a problem's fix. Here the message names the flag. */
export function withFlags({ fix, ...problem }: Problem): Problem {
  const flags = fix && flagsFor(fix);
  return flags ? { ...problem, message: problem.message.replace(/\.?$/, ` (${flags}).`) } : problem;
}

function flagsFor(fix: Fix): string {
  switch (fix.kind) {
    case 'choose':
      return CHOOSING[fix.what];
    case 'labels-file':
      return '--labels FILE or --truth COL';
    case 'slice':
      return '--slice COL';
    case 'raise-memory':
      return '--memory-limit MB';
    case 'apply':
      return `to change that: ${choiceFlags(fix.choices)}`;
  }
}

const CHOOSING = {
  truth: '--truth COL',
  score: '--score COL or --predicted COL',
  positive: '--positive LABEL',
  id: '--id COL',
  where: '--where COL=VALUE',
  weight: '--weight COL',
  count: '--count COL',
};

function choiceFlags({ positive, lowerIsPositive, where = [] }: Choices): string {
  const flags = [
    positive !== undefined && `--positive ${shellWord(positive)}`,
    lowerIsPositive === true && '--lower-is-positive',
    lowerIsPositive === false && 'without --lower-is-positive',
    ...where.map((filter) => `--where ${shellWord(describeFilter(filter))}`),
  ];
  return flags.filter((flag) => flag !== false).join(' ');
}

/** A suggested flag gets pasted into a shell, where a label from the file must not run. */
function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_.=/+-]+$/u.test(text)) return text;
  return /^[\p{L}\p{N}_.=/+ -]+$/u.test(text) ? `"${text}"` : 'VALUE';
}
