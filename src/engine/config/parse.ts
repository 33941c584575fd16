import { dirname, relative, resolve, sep } from 'node:path';
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import picomatch from 'picomatch';
import * as v from 'valibot';
import type { Choices, Decision, Filter } from '../../shared/choices';
import { Refusal } from '../../shared/problem';
import { quote } from '../../shared/text';
import { CONFIG_NAME, lastBounds, type Bound, type ConfigFile, type Settings } from './find';
import { configSchema, entrySchema, VERSION, type Entry } from './schema';

export type Patterns = readonly (readonly [pattern: string, entry: Entry])[];

/** The entries that match a file, later ones over earlier ones. */
export function settingsIn(config: ConfigFile, file: string): Settings {
  const entries = parseConfig(config).filter(([pattern]) => matches(pattern, patternFor(config.path, file)));
  const entry = entries.reduce<Entry>((merged, [, own]) => ({ ...merged, ...displacedBy(own), ...own }), {});
  return {
    path: entries.length > 0 ? config.path : undefined,
    choices: choicesOf(entry, config.path),
    decision: decisionOf(entry),
    bounds: lastBounds(entries.flatMap(([, own]) => boundsOf(own))),
  };
}

/** A goal and a threshold are two answers to one question, so the later displaces the earlier. */
function displacedBy({ goal, threshold }: Entry): Entry {
  if (goal !== undefined) return { threshold: undefined, confidence: undefined };
  return typeof threshold === 'number' ? { goal: undefined, confidence: undefined, tuneOn: undefined } : {};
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
  const refuse = (offset: number, cause: string) => {
    const line = text.slice(0, offset).split('\n').length;
    return new Refusal('bad-config', `${CONFIG_NAME}, line ${line}: ${cause}.`, { file: config.path, line });
  };
  if (errors.length > 0)
    throw refuse(errors[0].offset, `this is not valid JSON (${printParseErrorCode(errors[0].error)}); correct it`);
  if (!root) return [];

  const version = findNodeAtLocation(root, ['version']);
  if (typeof version?.value === 'number' && version.value > VERSION) {
    throw refuse(version.offset, `version ${version.value} is newer than this Cutoff reads; update Cutoff`);
  }
  const check = <T extends v.GenericSchema>(schema: T, node: Node): v.InferOutput<T> => {
    const parsed = v.safeParse(schema, getNodeValue(node));
    if (parsed.success) return parsed.output;
    const [issue] = parsed.issues;
    const key = issue.path?.[0].key;
    if (typeof key !== 'string') throw refuse(node.offset, 'an object is expected here; correct it');
    const unknown = issue.path?.length === 1 && issue.expected === 'never';
    const cause = unknown
      ? `${quote(key)} is not a setting; correct or remove it`
      : `${quote(key)} has a value of the wrong kind (${issue.message}); correct it`;
    throw refuse((findNodeAtLocation(node, [key]) ?? node).offset, cause);
  };
  check(configSchema, root);
  const properties = findNodeAtLocation(root, ['files'])?.children ?? [];
  return properties.flatMap(({ children: [key, value] = [] }) => [
    [String(key.value), check(entrySchema, value)] as const,
  ]);
}

export function boundsOf(entry: Entry): Bound[] {
  return (['min', 'max'] as const).flatMap((kind) =>
    (entry[kind] ?? []).map(([metric, limit]) => ({ kind, metric, limit })),
  );
}

function listOf<T>(value: T | T[] | undefined): T[] | undefined {
  if (value === undefined) return undefined;
  return Array.isArray(value) ? value : [value];
}

function choicesOf(entry: Entry, configPath: string): Choices {
  const { truth, positive, lowerIsPositive, id, weight, count } = entry;
  const where = entry.where?.flatMap(([column, wanted]): Filter[] => {
    const negated = typeof wanted === 'object' && !Array.isArray(wanted);
    return (listOf(negated ? wanted.not : wanted) ?? []).map((value) => ({
      column,
      test: negated ? 'is-not' : 'is',
      value,
    }));
  });
  const [labels, tuneOn] = [entry.labels, entry.tuneOn].map((path) => path && resolve(dirname(configPath), path));
  return {
    truth,
    score: listOf(entry.score),
    predicted: listOf(entry.predicted),
    positive,
    lowerIsPositive,
    labels,
    id,
    weight,
    count,
    where,
    tuneOn,
  };
}

function decisionOf({ threshold, goal, confidence, prevalence, top, slice }: Entry): Decision {
  return {
    ...(typeof threshold === 'object' ? { thresholds: threshold } : { threshold }),
    goal,
    confidence,
    prevalence,
    top: listOf(top),
    slice: listOf(slice),
  };
}
