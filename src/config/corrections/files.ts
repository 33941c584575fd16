import { existsSync } from 'node:fs';
import { access, constants, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { hasCode, unreadable } from '../../read/files/errors';
import { requireReadable } from '../../read/files/readable';
import { realPathOf, spelledAsOnDisk } from '../../read/files/real-path';
import { replaceFile } from '../../read/files/replace-file';
import type { CorrectionChange, CorrectionTarget } from '../../shared/corrections';
import { InputError, reasonOf } from '../../shared/problem';
import { quote } from '../../shared/text';
import { nearestConfig, settingsFor } from '../find';
import { CONFIG_NAME } from '../settings';
import { saveSettings } from '../write';
import { editedText } from './edit';
import { headerOf, parseCorrections, type Corrections, type Header } from './format';

export async function readCorrections(path: string): Promise<Corrections> {
  return parseCorrections(path, await bytesOf(path));
}

/** Parses only the first line, so that a fault further down stops no other test set. */
export async function readHeader(path: string): Promise<Header | undefined> {
  const bytes = await bytesOf(path);
  return parseCorrections(path, bytes.subarray(0, bytes.indexOf('\n') + 1 || undefined)).header;
}

function bytesOf(path: string): Promise<Buffer> {
  requireReadable(path);
  return readFile(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
}

export interface CorrectRequest {
  /** The prediction file. */
  readonly file: string;
  /** Where to start a `cutoff.json` if none applies to the file yet. */
  readonly folder: string;
  readonly target: CorrectionTarget;
  readonly changes: readonly CorrectionChange[];
}

/**
 * Adds changes to what the file of corrections holds now, and resolves once they are on disk. The first changes to a test
 * set start a file beside `cutoff.json`, and name it there.
 */
export async function saveCorrections({ file, folder, target, changes }: CorrectRequest): Promise<void> {
  if (target.path !== undefined) return addChanges(target.path, target, changes);
  const config = (await nearestConfig(dirname(spelledAsOnDisk(file))))?.path ?? join(folder, CONFIG_NAME);
  await whileLocked(config, async () => {
    // Another window may have started the file since this one read the settings.
    const named = (await settingsFor(file)).readOptions.corrections;
    if (named) return addChanges(named, target, changes);
    const path = await pathForTestSet(dirname(config), target.testSet);
    await addChanges(path, target, changes, { mayCreate: true });
    await saveSettings({ file, folder, options: { corrections: path } });
  });
}

/** The first of the usual names that is free, or that has the corrections of this test set. */
async function pathForTestSet(folder: string, testSet: string | undefined): Promise<string> {
  for (let number = 1; ; number++) {
    const path = join(folder, number === 1 ? 'corrections.jsonl' : `corrections-${number}.jsonl`);
    if (!existsSync(path)) return path;
    const header = await readHeader(path).catch(() => undefined);
    if (testSet !== undefined && header?.testSet === testSet) return path;
  }
}

function addChanges(
  path: string,
  { key, testSet }: CorrectionTarget,
  changes: readonly CorrectionChange[],
  { mayCreate = false } = {},
): Promise<void> {
  return whileLocked(path, async () => {
    const existing = mayCreate && !existsSync(path) ? undefined : await readCorrections(path);
    const header = existing?.header ?? headerOf(key, testSet);
    if (header.key !== key) {
      const message = `${quote(basename(path))} now names its rows by ${quote(header.key)}, not by ${quote(key)}; review these rows again.`;
      throw new InputError('bad-corrections', message, { file: path });
    }
    // Renaming would get past a file that is marked read-only.
    if (existing) await access(path, constants.W_OK);
    await replaceFile(path, editedText(header, existing?.lines ?? [], changes));
  });
}

/** A lock that a crash has left behind is taken over after this long. */
const STALE_LOCK_MS = 5000;

/** Keeps other windows from changing a file between this one's reading and writing it. */
async function whileLocked(path: string, work: () => Promise<void>): Promise<void> {
  const { lock } = await import('proper-lockfile');
  const retries = { retries: 200, factor: 1, minTimeout: STALE_LOCK_MS / 100, randomize: true };
  try {
    const real = realPathOf(path);
    // Taking the lock would otherwise be tried for seconds in a folder that cannot be written.
    await access(dirname(real), constants.W_OK);
    const options = { realpath: false, stale: STALE_LOCK_MS, retries, onCompromised: () => undefined };
    const release = await lock(real, options);
    await work().finally(() => release().catch(() => undefined));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const remedy = hasCode(error, 'ENOSPC', 'EDQUOT') ? 'free some space' : 'check its permissions';
    const reason = reasonOf(error).replace(/, \w+ '.*$/s, '');
    const message = `${quote(basename(path))} could not be written (${reason}), and is unchanged; ${remedy}, and try again.`;
    throw new InputError('unwritable', message, { file: path });
  }
}
