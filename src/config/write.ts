import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { spelledAsOnDisk } from '../read/files/real-path';
import { replaceFile } from '../read/files/replace-file';
import { LINK_KEYS, type CodeLink, type LinkKey } from '../shared/code-link';
import type { NamedValues } from '../shared/option-types';
import { configValues, mapPaths, type OptionValues } from '../shared/options';
import { hasBandGoal, POLICY_KEYS, policyDifferences } from '../shared/policy-rules';
import { InputError, reasonOf } from '../shared/problem';
import type { DecisionRules, PolicyRules } from '../shared/threshold-rules';
import { nodeAt, withValue } from './edit-json';
import { nearestConfig } from './find';
import { matches, parseConfig, patternFor, settingsIn, type Patterns } from './parse';
import { VERSION } from './schema';
import { CONFIG_NAME, type ConfigFile } from './settings';
export interface SaveRequest {
  readonly file: string;
  /** Where to start a `cutoff.json` if none applies to the file yet. */
  readonly folder: string;
  /** These are added to what the file's entry has. */
  readonly options: OptionValues;
  /** All of the file's thresholds and goals, if they are to change. */
  readonly rules?: DecisionRules;
  /** The band and the segments that are to apply, or `null` to remove the file's own. */
  readonly policy?: PolicyRules | null;
  /** A link to set, or `null` to remove the file's own. */
  readonly link?: CodeLink | null;
  readonly linkKey?: LinkKey;
  /** These are added to the file's `min`. */
  readonly minimums?: NamedValues<number>;
}

/**
 * Writes a file's settings to the `cutoff.json` that applies to it, and returns that path. All other content is kept,
 * including comments. Throws if the existing file does not parse or is of a newer version.
 */
export async function saveSettings({
  file: given,
  folder,
  options,
  rules,
  policy,
  link,
  linkKey = 'thresholdFrom',
  minimums = [],
}: SaveRequest): Promise<string> {
  const file = spelledAsOnDisk(given);
  const config = (await nearestConfig(dirname(file))) ?? { path: join(folder, CONFIG_NAME), text: '' };
  const filePattern = patternFor(config.path, file);
  const matching = parseConfig(config).filter(([pattern]) => matches(pattern, filePattern));
  const byteOrderMark = config.text.startsWith('\uFEFF') ? '\uFEFF' : '';
  let text = config.text.slice(byteOrderMark.length);
  // A file that has only comments may end inside a line comment, so the object starts on a new line.
  if (!nodeAt(text, [])) text += /[^\n]$/.test(text) ? '\n{}\n' : '{}\n';
  if (!nodeAt(text, ['version'])) text = withValue(text, ['version'], VERSION);

  const values = configValues({ ...options, ...mapPaths(options, (path) => patternFor(config.path, path)) });
  const keys = [
    ...values.map(([key]) => key),
    ...(rules || link || policy ? RULE_KEYS : []),
    ...minimums.map(() => 'min'),
  ];
  const entry = ['files', effectivePattern(filePattern, matching, keys)];
  for (const [key, value] of values) text = withValue(text, [...entry, key], value);
  for (const [metric, limit] of minimums) text = withValue(text, [...entry, 'min', metric], limit);
  if (policy !== undefined) text = textWithPolicy({ ...config, text }, file, entry, policy);
  if (rules) text = textWithRules({ ...config, text }, file, entry, rules);
  if (link !== undefined) {
    const source = link && {
      file: patternFor(config.path, link.path),
      name: link.name,
      ...(link.model !== undefined && { model: link.model }),
    };
    text = withValue(text, [...entry, linkKey], source ?? undefined);
    if (!link && settingsIn({ ...config, text }, file)[linkKey]) throw pinnedByWiderPattern(config);
  }

  await replaceFile(config.path, byteOrderMark + text).catch((error: unknown) => {
    const message = `${CONFIG_NAME} could not be written (${reasonOf(error)}); check its folder's permissions.`;
    throw new InputError('bad-config', message, { file: config.path });
  });
  return config.path;
}

const RULE_KEYS = ['goal', 'confidence', 'threshold', 'thresholds', 'goals', ...POLICY_KEYS, ...LINK_KEYS];

/** An empty value switches off that of a wider pattern, but only for this file. */
function textWithPolicy(
  config: ConfigFile,
  file: string,
  entry: readonly string[],
  policy: PolicyRules | null,
): string {
  let { text } = config;
  for (const key of POLICY_KEYS) {
    const differs = () =>
      !policy || policyDifferences(policy, settingsIn({ ...config, text }, file).options).includes(key);
    const isSegments = key === 'segmentThresholds';
    const value = isSegments ? policy?.[key] && Object.fromEntries(policy[key]) : policy?.[key];
    // Thresholds that have lost their column differ in nothing, and would otherwise stay behind.
    if (differs() || (isSegments && !policy?.thresholdBy)) text = withValue(text, [...entry, key], value);
    if (policy && differs()) text = withValue(text, [...entry, key], isSegments ? {} : '');
  }
  return text;
}

/**
 * Edits the file's own entry until these rules apply. Only the keys that differ are written, so that the others still
 * come from a wider pattern. Writing one may displace another of that pattern, so it takes a second round.
 */
function textWithRules(config: ConfigFile, file: string, entry: readonly string[], rules: DecisionRules): string {
  let { text } = config;
  const differences = () => {
    const now = ruleValues(settingsIn({ ...config, text }, file).options);
    return Object.entries(ruleValues(rules)).filter(([key, value]) => !isDeepStrictEqual(value, now[key]));
  };
  for (let round = 0; round < 2; round++) {
    for (const [key, value] of differences()) text = withValue(text, [...entry, key], value);
    // An empty object switches off the named rules of a wider pattern, but only for this file.
    for (const [key, value] of differences())
      if (value === undefined && key === 'goals') text = withValue(text, [...entry, key], {});
  }
  // Plain numbers need no validation file.
  const tunesBand = hasBandGoal(settingsIn({ ...config, text }, file).options);
  if (rules.threshold !== undefined && rules.goal === undefined && !rules.goals && !tunesBand)
    text = withValue(text, [...entry, 'tuneOn'], undefined);
  if (differences().length === 0) return text;
  throw pinnedByWiderPattern(config);
}

function pinnedByWiderPattern(config: ConfigFile): InputError {
  const message = `That is pinned by a pattern that covers other files too; change it in ${CONFIG_NAME} itself.`;
  return new InputError('bad-config', message, { file: config.path });
}

function ruleValues({ threshold, thresholds, goal, goals, confidence }: DecisionRules): Record<string, unknown> {
  const named = <T>(values: NamedValues<T> | undefined) => (values?.length ? Object.fromEntries(values) : undefined);
  return { goal, confidence, threshold: named(thresholds) ?? threshold, goals: named(goals) };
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
