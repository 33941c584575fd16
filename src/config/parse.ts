import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type JSONVisitor,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { dirname, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import * as v from 'valibot';
import type { LinkKey } from '../shared/code-link';
import { evaluateOptionsSchema, mapPaths } from '../shared/options';
import { hasBandGoal } from '../shared/policy-rules';
import { InputError, problem, type Problem } from '../shared/problem';
import { quote } from '../shared/text';
import { NO_RULES } from '../shared/threshold-rules';
import { configSchema, entrySchema, VERSION, type Entry } from './schema';
import { CONFIG_NAME, overrideGate, type ConfigFile, type Settings } from './settings';

export type Patterns = readonly (readonly [pattern: string, entry: Entry])[];

/** Merges the entries that match a file. Later entries override earlier ones. */
export function settingsIn(config: ConfigFile, file: string): Settings {
  const entries = parseConfig(config).filter(([pattern]) => matches(pattern, patternFor(config.path, file)));
  const entry = entries.reduce<Entry>(
    (merged, [, later]) => ({ ...merged, ...displacedBy(later, merged), ...later }),
    {},
  );
  const linkOf = (link: Entry[LinkKey]) =>
    link && { path: resolve(dirname(config.path), link.file), name: link.name, model: link.model };
  return {
    path: entries.length > 0 ? config.path : undefined,
    readOptions: mapPaths(entry, (path) => resolve(dirname(config.path), path)),
    options: v.parse(evaluateOptionsSchema, entry),
    gate: entries.map(([, matching]) => matching).reduce(overrideGate, {}),
    thresholdFrom: linkOf(entry.thresholdFrom),
    reviewFrom: linkOf(entry.reviewFrom),
    problems: duplicateKeys(config, new Set(entries.map(([pattern]) => pattern))),
  };
}

/** The files of corrections that any entry names. */
export function correctionsNamedIn(config: ConfigFile): string[] {
  const named = parseConfig(config).flatMap(([, { corrections }]) => corrections || []);
  return [...new Set(named.map((path) => resolve(dirname(config.path), path)))];
}

/** A key that is written twice loses one of its values. Those under other patterns than these do not matter here. */
function duplicateKeys({ path, text }: ConfigFile, patterns: ReadonlySet<string>): Problem[] {
  const seen = new Set<string>();
  const problems: Problem[] = [];
  const onObjectProperty: JSONVisitor['onObjectProperty'] = (key, _offset, _length, line, _column, parents) => {
    const keys = [...parents(), key].map(String);
    const name = JSON.stringify(keys);
    if (seen.has(name) && (keys.length === 1 || patterns.has(keys[1]))) {
      const message = `${CONFIG_NAME}, line ${line + 1}: ${quote(key)} is written twice, so one may hide the other; merge them.`;
      problems.push(problem('duplicate-setting', message, { file: path, line: line + 1 }));
    }
    seen.add(name);
  };
  visit(text.replace(/^\uFEFF/, ' '), { onObjectProperty }, { allowTrailingComma: true });
  return problems.slice(0, 1);
}

/**
 * A goal and a threshold are alternatives, so setting one in a later entry clears the other from earlier entries. Neither
 * clears a link, because the number in the code is the one that ships.
 * Thresholds for the values of one column say nothing about those of another.
 */
function displacedBy(later: Entry, earlier: Entry): Entry {
  const { goal, threshold, thresholds, thresholdBy = earlier.thresholdBy } = later;
  const ofSegments = thresholdBy === (earlier.thresholdBy ?? thresholdBy) ? {} : { segmentThresholds: undefined };
  if (goal !== undefined) return { ...ofSegments, ...NO_RULES };
  if (threshold === undefined) return thresholds ? { ...ofSegments, threshold: undefined } : ofSegments;
  return { ...ofSegments, ...NO_RULES, tuneOn: hasBandGoal({ ...earlier, ...later }) ? earlier.tuneOn : undefined };
}

/** A file's path as `cutoff.json` spells it: relative, with forward slashes on every system. */
export function patternFor(configPath: string, file: string): string {
  return relative(dirname(configPath), file).split(sep).join('/');
}

/** A path matches itself even where it has brackets or other characters of a pattern. */
export function matches(pattern: string, path: string): boolean {
  return pattern === path || (pattern !== '' && picomatch(pattern, { dot: true })(path));
}

export function parseConfig(config: ConfigFile): Patterns {
  const text = config.text.replace(/^\uFEFF/, ' ');
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const configError = (offset: number, cause: string) => {
    const line = text.slice(0, offset).split('\n').length;
    return new InputError('bad-config', `${CONFIG_NAME}, line ${line}: ${cause}.`, { file: config.path, line });
  };
  if (errors.length > 0)
    throw configError(errors[0].offset, `this is not valid JSON (${printParseErrorCode(errors[0].error)}); correct it`);
  if (!root) return [];

  const version = findNodeAtLocation(root, ['version']);
  if (typeof version?.value === 'number' && version.value > VERSION) {
    throw configError(version.offset, `version ${version.value} is newer than this Cutoff reads; update Cutoff`);
  }
  const check = <T extends v.GenericSchema>(schema: T, node: Node): v.InferOutput<T> => {
    const parsed = v.safeParse(schema, getNodeValue(node));
    if (parsed.success) return parsed.output;
    const [issue] = parsed.issues;
    const key = issue.path?.[0].key;
    if (typeof key !== 'string') throw configError(node.offset, 'an object is expected here; correct it');
    const unknown = issue.path?.length === 1 && issue.expected === 'never';
    const cause = unknown
      ? `${quote(key)} is not a setting; correct or remove it`
      : `${quote(key)} has a value of the wrong kind (${issue.message}); correct it`;
    throw configError((findNodeAtLocation(node, [key]) ?? node).offset, cause);
  };
  check(configSchema, root);
  const properties = findNodeAtLocation(root, ['files'])?.children ?? [];
  return properties.flatMap(({ children: [key, value] = [] }) => [
    [String(key.value), check(entrySchema, value)] as const,
  ]);
}
