import { stat } from 'node:fs/promises';
import { basename, delimiter, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { ancestorsOf, isWithin, realPathOf, spelledAsOnDisk } from '../../read/files/real-path';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';

export interface GitObject {
  readonly id: string;
  readonly type: string;
  /** In bytes. */
  readonly size: number;
}

/** Reads a git repository. Git runs without a shell, and never writes or uses the network. */
export class Repository {
  private constructor(
    private readonly git: string,
    private readonly root: string,
  ) {}

  /** The repository whose working tree holds a file. */
  static async around(git: string, file: string): Promise<Repository> {
    const root = await runGit(git, dirname(resolve(file)), ['rev-parse', '--show-toplevel'], (cause) =>
      cause.includes('not a git repository')
        ? `${quote(basename(file))} is not in a git repository; compare with a file instead.`
        : `Git refuses to open the repository (${cause}); correct that, or compare with a file.`,
    );
    return new Repository(git, realPathOf(root.toString().trim()));
  }

  async commitOf(ref: string): Promise<string> {
    const unknown = `Git has no commit ${quote(ref)}; name a branch, a tag or a commit, and fetch it first if need be.`;
    // Git would take a ref that starts with a hyphen for an option.
    if (ref.startsWith('-')) throw new InputError('no-base', unknown);
    const commit = await runGit(this.git, this.root, ['rev-parse', '--verify', `${ref}^{commit}`], () => unknown);
    return commit.toString().trim();
  }

  /**
   * A path as git spells it; `undefined` for one outside the working tree. Links inside the tree are not followed
   * here, because a commit may have them point elsewhere.
   */
  pathOf(path: string): string | undefined {
    const spelled = spelledAsOnDisk(resolve(path));
    const steps = [spelled, ...ancestorsOf(spelled)].reverse();
    for (const [index, folder] of steps.slice(0, -1).entries()) {
      const real = realPathOf(folder);
      if (!isWithin(real, this.root)) continue;
      const names = steps.slice(index + 1).map((step) => basename(step));
      return posix.join(...relative(this.root, real).split(sep), ...names);
    }
    return undefined;
  }

  /** What a commit has at a path, following the commit's own links; `undefined` if it has nothing. */
  async objectAt(commit: string, path: string): Promise<GitObject | undefined> {
    const output = await this.run(['cat-file', '--batch-check', '--follow-symlinks'], `${commit}:${path}\n`);
    const found = /^(\w+) (blob|tree) (\d+)\n$/.exec(output.toString());
    return found ? { id: found[1], type: found[2], size: Number(found[3]) } : undefined;
  }

  /** All files below a tree, each with its path from there. */
  async blobsIn(tree: GitObject): Promise<(GitObject & { name: string })[]> {
    const output = await this.run(['ls-tree', '-r', '-l', '-z', tree.id]);
    const entries = output.toString().matchAll(/\d+ blob (\w+) +(\d+)\t([^\0]*)\0/g);
    return [...entries].map(([, id, size, name]) => ({ id, type: 'blob', size: Number(size), name }));
  }

  read(blob: GitObject): Promise<Buffer> {
    return this.run(['cat-file', 'blob', blob.id]);
  }

  private run(args: readonly string[], input?: string): Promise<Buffer> {
    const explain = (cause: string) => `Git cannot read that commit (${cause}); fetch it, or compare with a file.`;
    return runGit(this.git, this.root, args, explain, input);
  }
}

/** Git's full path. Windows would look for a bare `git` in the current folder first, where a project could plant one. */
export async function findGit(preferred: readonly string[] = []): Promise<string> {
  const name = process.platform === 'win32' ? 'git.exe' : 'git';
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder.replaceAll('"', ''), name));
  for (const path of [...preferred, ...onPath].filter(isAbsolute))
    if ((await stat(path).catch(() => undefined))?.isFile()) return path;
  throw new InputError('no-base', 'Git is not installed; install it, or compare with a file.');
}

/** Makes the message of a failure from git's own words. */
type Explain = (cause: string) => string;

async function runGit(git: string, folder: string, args: readonly string[], explain: Explain, input = '') {
  const { execFile } = await import('node:child_process');
  return new Promise<Buffer>((finish, fail) => {
    const options = { env: gitEnvironment(), encoding: 'buffer', maxBuffer: Infinity, windowsHide: true } as const;
    const { stdin } = execFile(git, ['-C', folder, ...args], options, (error, output, errors) => {
      const [cause] = errors.toString().split('\n');
      if (error) fail(new InputError('no-base', explain(cause.replace(/^fatal: /, ''))));
      else finish(output);
    });
    // Git may exit before it reads its input, and then says why itself.
    stdin?.on('error', () => undefined).end(input);
  });
}

function gitEnvironment(): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE, ...others } = process.env;
  // A git hook inherits GIT_DIR without GIT_WORK_TREE. Git would then take the file's folder for the root of the
  // working tree, so the two are passed on only together.
  const location = GIT_DIR && GIT_WORK_TREE ? { GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: resolve(GIT_WORK_TREE) } : {};
  // Without GIT_NO_LAZY_FETCH, a partial clone goes to the network for a blob that it lacks.
  return { ...others, ...location, GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
}
