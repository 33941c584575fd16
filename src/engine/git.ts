import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { Refusal } from '../shared/problem';
import { quote } from '../shared/text';
import { realPathOf } from './real-path';
import { hasCode } from './system-error';

/** The id of a file's content at a ref. Git runs without a shell, and the ref is never taken for an option. */
export async function blobAt(file: string, ref: string): Promise<string> {
  const path = await realPathOf(file);
  const name = quote(basename(path));
  const ask = (orElse: string, ...args: string[]) =>
    promisify(execFile)('git', ['-C', dirname(path), 'rev-parse', ...args], GIT).then(
      ({ stdout }) => stdout.trim(),
      (error: unknown) => {
        const isMissing = hasCode(error, 'ENOENT');
        throw new Refusal('no-base', isMissing ? 'Git is not installed; install it, or compare with a file.' : orElse);
      },
    );
  await ask(`${name} is not in a git repository; compare with a file instead.`, '--git-dir');
  const unknown = `Git has no commit ${quote(ref)}; name a branch, a tag or a commit, and fetch it first if need be.`;
  if (ref.startsWith('-')) throw new Refusal('no-base', unknown);
  const commit = await ask(unknown, '--verify', `${ref}^{commit}`);
  return ask(
    `${name} is not tracked by git at ${quote(ref)}; commit it, or compare with a file.`,
    '--verify',
    `${commit}:./${basename(path)}`,
  );
}

/** Writes a blob of `file`'s repository to a new file. */
export async function extractBlob(file: string, blob: string, to: string): Promise<void> {
  const folder = dirname(await realPathOf(file));
  const git = spawn('git', ['-C', folder, 'cat-file', 'blob', blob], { ...GIT, stdio: ['ignore', 'pipe', 'ignore'] });
  await Promise.all([once(git, 'close'), pipeline(git.stdout, createWriteStream(to))]);
  const name = quote(basename(file));
  if (git.exitCode !== 0)
    throw new Refusal('no-base', `Git has no content for ${name} at that commit; fetch it, or compare with a file.`);
  if ((await stat(to)).size < 1024 && (await readFile(to, 'latin1')).startsWith('version https://git-lfs')) {
    throw new Refusal(
      'no-base',
      `Git holds only an LFS pointer for ${name}; check that version out under another name, and compare with that file.`,
    );
  }
}

/** A partial clone would otherwise go to the network for a blob that it lacks. */
const GIT = { env: { ...process.env, GIT_NO_LAZY_FETCH: '1' }, windowsHide: true };
