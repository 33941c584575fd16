import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { applyEdits, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';
import { groupBy } from '../../read/infer/names';
import type { Choices, Decision, Filter } from '../../shared/choices';
import { reasonOf, Refusal } from '../../shared/problem';
import { CONFIG_NAME, nearestConfig } from './find';
import { matches, parseConfig, patternFor } from './parse';
import { VERSION } from './schema';

export interface Saving {
  readonly file: string;
  /** Where to start a `cutoff.json` if none applies to the file yet. */
  readonly folder: string;
  readonly choices: Choices;
  readonly decision: Decision;
}

/**
 * Writes a file's settings to the `cutoff.json` that applies to it, keeping all else as it is, comments included.
 * One that does not parse, or is of a newer version, is refused. Returns its path.
 */
export async function saveSettings({ file, folder, choices, decision }: Saving): Promise<string> {
  const config = (await nearestConfig(dirname(file))) ?? { path: join(folder, CONFIG_NAME), text: '' };
  const patterns = parseConfig(config);
  const own = patternFor(config.path, file);
  const mark = config.text.startsWith('\uFEFF') ? '\uFEFF' : '';
  let text = config.text.slice(mark.length);
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: /^ +(?=")/m.exec(text)?.[0].length ?? 2 };
  const set = (path: string[], value: unknown) =>
    (text = applyEdits(text, modify(text, path, value, { formattingOptions })));

  if (!parseTree(text)) text += '{}\n';
  const root = parseTree(text);
  if (root && !findNodeAtLocation(root, ['version'])) set(['version'], VERSION);
  const matching = patterns.filter(([pattern]) => matches(pattern, own));
  const pinned = matching.findLast(([, { threshold }]) => threshold !== undefined)?.[1].threshold;
  const thresholds =
    decision.thresholds && Object.fromEntries([...(typeof pinned === 'object' ? pinned : []), ...decision.thresholds]);
  const values = {
    ...choices,
    labels: choices.labels && patternFor(config.path, choices.labels),
    where: choices.where && whereOf(choices.where),
    threshold: thresholds ?? decision.threshold,
  };
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) continue;
    // A later pattern would override the file's own entry, so the value goes where it takes effect.
    const overriding = matching
      .slice(matching.findIndex(([pattern]) => pattern === own) + 1)
      .some(([, entry]) => key in entry);
    const ownIsListed = matching.some(([pattern]) => pattern === own);
    set(['files', ownIsListed && overriding ? `./${own}` : own, key], value);
  }
  await replaceFile(config.path, mark + text);
  return config.path;
}

function whereOf(filters: readonly Filter[]): Record<string, unknown> {
  const valuesOf = (own: readonly Filter[]) => (own.length === 1 ? own[0].value : own.map(({ value }) => value));
  return Object.fromEntries(
    [...groupBy(filters, ({ column }) => column)].map(([column, own]) => {
      const unwanted = own.filter(({ test }) => test === 'is-not');
      const wanted = own.filter(({ test, value }) => test === 'is' && !unwanted.some((other) => other.value === value));
      return [column, wanted.length > 0 ? valuesOf(wanted) : { not: valuesOf(unwanted) }];
    }),
  );
}

/** Writes beside the file and renames, so that nobody ever reads half of it. A link is followed, not replaced. */
async function replaceFile(path: string, text: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text);
    const existing = await stat(target).catch(() => undefined);
    if (existing) await chmod(draft, existing.mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new Refusal(
      'bad-config',
      `${CONFIG_NAME} could not be written (${reasonOf(error)}); check its folder's permissions.`,
      { file: path },
    );
  }
}
