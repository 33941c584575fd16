import { describeFilter, type Choices } from '../shared/choices';
import { problemOf, Refusal, type Fix, type Problem } from '../shared/problem';

// Problems as the command line words them: with the file that they are in, and the flag that is the way out.

export function badOption(message: string): Refusal {
  return new Refusal('bad-option', message);
}

/** Makes a refusal say which of several files it is about. */
export function about<T>(file: string | undefined, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw file === undefined ? error : Refusal.of(inFile(file, problemOf(error)));
  });
}

export function inFile(file: string, found: Problem): Problem {
  return { ...found, message: `${file}: ${found.message}`, file: found.file ?? file };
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
