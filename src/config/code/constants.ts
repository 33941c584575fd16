import { basename } from 'node:path';
import { groupBy } from '../../core/group-by';
import { LINKED_NAMES, type CodeConstant, type CodeLink, type LinkKey } from '../../shared/code-link';
import { InputError, type Problem } from '../../shared/problem';
import { listText, quote, quoteList } from '../../shared/text';
import { CONFIG_NAME } from '../settings';
import type { Assignment } from './assignment';
import { assignmentsInJson, assignmentsInYaml } from './in-data';
import { assignmentsInSource, ENV, JAVASCRIPT, PYTHON, R, TOML } from './in-source';

// The numbers that a file of code or settings gives names to. The file is read, never run.

/** Every assignment in a file, whose name tells its language. */
async function assignmentsIn(path: string, text: string): Promise<Assignment[]> {
  const name = basename(path).toLowerCase();
  if (/\.jsonc?$/.test(name)) return assignmentsInJson(text);
  if (/\.ya?ml$/.test(name)) return assignmentsInYaml(text);
  const syntax = SYNTAXES.find(([pattern]) => pattern.test(name))?.[1];
  if (syntax) return assignmentsInSource(text, syntax);
  const message = `A threshold cannot be read from ${quote(basename(path))}; keep it in Python, R, JavaScript, TypeScript, YAML, TOML, JSON or .env.`;
  throw new InputError('bad-config', message);
}

const SYNTAXES = [
  [/\.pyi?$/, PYTHON],
  [/\.r$/, R],
  [/\.[cm]?[jt]sx?$/, JAVASCRIPT],
  [/\.toml$/, TOML],
  [/^\.env|\.env$/, ENV],
] as const;

/** The one number that a file gives a name. The name may leave off the keys around it. */
export async function constantNamed(
  path: string,
  text: string,
  name: string,
  key: LinkKey = 'thresholdFrom',
): Promise<CodeConstant> {
  const all = await assignmentsIn(path, text);
  const exact = all.filter((assignment) => assignment.name === name);
  const found = exact.length > 0 ? exact : all.filter((assignment) => assignment.name.endsWith(`.${name}`));
  const lines = found.map(({ start }) => lineAt(text, start));
  const refuse = (cause: string) => brokenLink({ path, name }, key, cause, { line: lines.at(-1) });
  if (found.length === 0) throw refuse(`nothing is assigned to that name; ${correctLink(key)}`);
  const fullNames = [...new Set(found.map((assignment) => assignment.name))];
  if (fullNames.length > 1)
    throw refuse(`that could be ${quoteList(fullNames, 'or')}; give the full name in ${CONFIG_NAME}`);
  if (found.length > 1)
    throw refuse(`it is assigned more than once, on lines ${listText(lines.map(String))}; assign it once`);
  const [{ value, start, end }] = found;
  if (value === undefined)
    throw refuse(`its value on line ${lines[0]} is not a plain number; assign it one, such as 0.5`);
  return { path, name, value, line: lines[0], start, end };
}

export function correctLink(key: LinkKey): string {
  return `correct or remove "${key}" in ${CONFIG_NAME}`;
}

/** The error for a link that gives no number. The panel offers to link again or to unlink. */
export function brokenLink(
  { path, name }: CodeLink,
  key: LinkKey,
  cause: string,
  { code = 'bad-config', line }: Partial<Pick<Problem, 'code' | 'line'>> = {},
): InputError {
  const message = `The ${LINKED_NAMES[key]} is to come from ${quote(name)} in ${quote(basename(path))}, but ${cause}.`;
  return new InputError(code, message, { file: path, line, fix: { kind: 'link', key } });
}

/** The plain numbers that a threshold could be linked to. */
export async function constantsIn(path: string, text: string): Promise<CodeConstant[]> {
  const byName = groupBy(await assignmentsIn(path, text), ({ name }) => name);
  return [...byName.values()]
    .slice(0, MAX_CONSTANTS)
    .flatMap(([{ value, ...place }, ...others]) =>
      value === undefined || others.length > 0 ? [] : { ...place, path, value, line: lineAt(text, place.start) },
    );
}

const MAX_CONSTANTS = 2000;

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
