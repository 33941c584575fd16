import { dirname, join } from 'node:path';
import { applyEdits, createScanner, findNodeAtLocation, modify, parseTree, type Node } from 'jsonc-parser';
import { replaceFile } from '../read/replace-file';
import { mapPaths, optionEntries, type EvaluateOptions, type OptionValues, type ReadOptions } from '../shared/options';
import { InputError, reasonOf } from '../shared/problem';
import { ALL_OTHERS } from '../shared/threshold-names';
import { nearestConfig } from './find';
import { matches, parseConfig, patternFor, type Patterns } from './parse';
import { VERSION } from './schema';
import { CONFIG_NAME } from './settings';

export interface SaveRequest {
  readonly file: string;
  /** Where to start a `cutoff.json` if none applies to the file yet. */
  readonly folder: string;
  readonly readOptions: ReadOptions;
  readonly options: EvaluateOptions;
}

/** The options that determine the threshold. */
const THRESHOLD_OPTIONS = ['threshold', 'thresholds', 'goal', 'confidence'];

type Thresholds = NonNullable<EvaluateOptions['thresholds']>;

/**
 * Writes a file's settings to the `cutoff.json` that applies to it, and returns that path. All other content is kept,
 * including comments. Throws if the existing file does not parse or is of a newer version.
 */
export async function saveSettings({ file, folder, readOptions, options }: SaveRequest): Promise<string> {
  const config = (await nearestConfig(dirname(file))) ?? { path: join(folder, CONFIG_NAME), text: '' };
  const own = patternFor(config.path, file);
  const matching = parseConfig(config).filter(([pattern]) => matches(pattern, own));
  const byteOrderMark = config.text.startsWith('\uFEFF') ? '\uFEFF' : '';
  let text = config.text.slice(byteOrderMark.length);
  // A file that has only comments may end inside a line comment, so the object starts on a new line.
  if (!parseTree(text)) text += /[^\n]$/.test(text) ? '\n{}\n' : '{}\n';
  if (!nodeAt(text, ['version'])) text = withValue(text, ['version'], VERSION);

  const named = options.thresholds ?? [];
  const values = configValues({
    ...mapPaths(readOptions, (path) => patternFor(config.path, path)),
    threshold: named.length > 0 ? undefined : options.threshold,
    goal: options.goal,
    confidence: options.confidence,
  });
  // A goal or a general threshold replaces all earlier threshold options.
  const replacesThreshold = options.goal !== undefined || (options.threshold !== undefined && named.length === 0);
  const keys = [...values.map(([key]) => key), ...(replacesThreshold || named.length > 0 ? THRESHOLD_OPTIONS : [])];
  const entry = ['files', effectivePattern(own, matching, keys)];
  const displaced = [...THRESHOLD_OPTIONS, ...(options.goal === undefined ? ['tuneOn'] : [])].filter(
    (key) => replacesThreshold && !values.some(([kept]) => kept === key),
  );
  for (const [key, value] of values) text = withValue(text, [...entry, key], value);
  for (const key of displaced) text = without(text, [...entry, key]);
  if (named.length > 0) text = withThresholds(text, [...entry, 'threshold'], matching, named);
  await replaceFile(config.path, byteOrderMark + text).catch((error: unknown) => {
    const message = `${CONFIG_NAME} could not be written (${reasonOf(error)}); check its folder's permissions.`;
    throw new InputError('bad-config', message, { file: config.path });
  });
  return config.path;
}

/**
 * Finds a pattern that matches only this file, and under which these keys take effect. If a later pattern would
 * override the file's own entry, it returns another spelling of the path, so that a new entry is added last.
 */
function effectivePattern(path: string, matching: Patterns, keys: readonly string[]): string {
  for (let spelling = path.replace(/[*?[\]{}()!|]/g, '\\$&'); ; spelling = `./${spelling}`) {
    const index = matching.findIndex(([pattern]) => pattern === spelling);
    const later = index < 0 ? [] : matching.slice(index + 1);
    if (!later.some(([, entry]) => keys.some((key) => key in entry))) return spelling;
  }
}

/** Adds to the named thresholds that apply now. Each is set by itself, so that comments between them stay. */
function withThresholds(text: string, path: string[], matching: Patterns, named: Thresholds): string {
  const last = matching.findLast(([, entry]) => (entry.threshold ?? entry.thresholds ?? entry.goal) !== undefined)?.[1];
  const pinned = last?.threshold ?? last?.thresholds;
  const start = nodeAt(text, path)?.type === 'object' ? text : withValue(text, path, {});
  const all = new Map([...(typeof pinned === 'number' ? [[ALL_OTHERS, pinned] as const] : (pinned ?? [])), ...named]);
  return [...all].reduce((edited, [name, value]) => withValue(edited, [...path, name], value), start);
}

function withValue(text: string, path: string[], value: unknown): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +(?=")/m.exec(text)?.[0].length ?? 2 };
  const edited = applyEdits(text, modify(text, path, value, { formattingOptions }));
  // An infinity comes out as `null`. JSON has no word for it, but a number too large for a double reads back as one.
  const node = (value === Infinity || value === -Infinity) && nodeAt(edited, path);
  if (!node) return edited;
  return applyEdits(edited, [{ offset: node.offset, length: node.length, content: value > 0 ? '1e999' : '-1e999' }]);
}

/** Removes a property and one comma beside it. `modify` would take the comments around it too. */
function without(text: string, path: string[]): string {
  const property = nodeAt(text, path)?.parent;
  const siblings = property?.parent?.children;
  if (!property || !siblings) return text;
  const index = siblings.indexOf(property);
  const commaAfter = ({ offset, length }: Node) => {
    const scanner = createScanner(text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? [{ offset: scanner.getTokenOffset(), length: 1, content: '' }] : [];
  };
  const own = commaAfter(property);
  const indent = /\r?\n[ \t]*$/.exec(text.slice(0, property.offset))?.[0].length ?? 0;
  // Remove the whole line, unless something else is on it.
  const isAlone = /^\s*,?[ \t]*\r?\n/.test(text.slice(property.offset + property.length));
  const start = property.offset - (isAlone ? indent : 0);
  const removal = { offset: start, length: property.offset + property.length - start, content: '' };
  return applyEdits(text, [removal, ...(own.length > 0 || index === 0 ? own : commaAfter(siblings[index - 1]))]);
}

function nodeAt(text: string, path: string[]): Node | undefined {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, path);
}

/** The options that are set, each in the form that `cutoff.json` has for it. */
function configValues(options: OptionValues): [string, unknown][] {
  return optionEntries().flatMap(([name, { type }]): [string, unknown][] => {
    const value = options[name];
    return value === undefined ? [] : [[name, type.toConfig?.(value) ?? value]];
  });
}
