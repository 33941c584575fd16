import { basename, join, resolve } from 'node:path';
import { settingsIn } from '../../config/parse';
import { CONFIG_NAME } from '../../config/settings';
import { dataFileNames } from '../../read/files/folder-files';
import { requireReadable } from '../../read/files/readable';
import { ancestorsOf, realPathOf } from '../../read/files/real-path';
import type { FileContent } from '../../read/files/revision';
import { InputError, problemOf } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { FileVersion } from '../file-version';
import type { OpenRequest } from '../request';
import { isLfsPointer, isUnchangedUnderDvc, isUnchangedUnderLfs } from './pointers';
import { findGit, Repository, type GitObject } from './repository';

/** The files of a commit. They are read into memory, so nothing is left on disk even if the process is killed. */
export async function gitVersion(request: OpenRequest, ref: string): Promise<FileVersion> {
  const file = request.path;
  const { repository, commit, followed } = await findCommit(request, ref);
  const objectAt = async (path: string) => {
    const inRepository = repository.pathOf(path === file ? followed : path);
    const object = inRepository === undefined ? undefined : await repository.objectAt(commit, inRepository);
    if (object) requireReadable(path);
    return object;
  };
  const textAt = async (path: string) => {
    const object = await objectAt(path);
    return object?.type === 'blob' ? (await repository.read(object)).toString() : undefined;
  };
  if (!(await objectAt(file)))
    throw new InputError(
      'no-base',
      `${quote(basename(file))} is not tracked by git at ${quote(ref)}; commit it, or compare with a file.`,
    );

  return {
    has: async (path) => (await objectAt(path)) !== undefined || isUnchangedUnderDvc(path, textAt),

    async revisionOf(path, { budget }) {
      const object = await objectAt(path);
      if (!object) return undefined;
      const isFolder = object.type === 'tree';
      const blobs = isFolder ? await partsIn(repository, object, path) : [{ ...object, path }];
      const files: FileContent[] = [];
      for (const blob of blobs) {
        budget.take(blob.size);
        const bytes = await repository.read(blob);
        if (isLfsPointer(bytes)) {
          if (!isFolder && (await isUnchangedUnderLfs(path, bytes))) return undefined;
          const message = `Git holds only an LFS pointer for ${quote(basename(blob.path))}; check that version out under another name, and compare with that file.`;
          throw new InputError('no-base', message);
        }
        files.push({ path: blob.path, size: blob.size, bytes });
      }
      return { path, stamp: object.id, isFolder, files, writtenAt: 0 };
    },

    async settingsFor(path) {
      for (const folder of ancestorsOf(resolve(path))) {
        const config = join(folder, CONFIG_NAME);
        const text = await textAt(config);
        if (text === undefined) continue;
        try {
          const settings = settingsIn({ path: config, text }, resolve(path));
          return settings.path === undefined ? undefined : settings;
        } catch (error) {
          throw InputError.of({ ...problemOf(error), line: undefined });
        }
      }
      return undefined;
    },
  };
}

/** The id of the commit that a ref names in a file's repository. */
export async function commitOf(request: OpenRequest, ref: string): Promise<string> {
  return (await findCommit(request, ref)).commit;
}

/** `followed` is the file's path, or the target of its symbolic link if only the target is in a repository. */
async function findCommit({ path: file, gitPaths }: OpenRequest, ref: string) {
  const git = await findGit(gitPaths);
  const open = async (followed: string) => ({ followed, repository: await Repository.around(git, followed) });
  const { repository, followed } = await open(file).catch(async (error: unknown) => {
    const target = realPathOf(file);
    if (target === resolve(file)) throw error;
    return open(target);
  });
  return { repository, followed, commit: await repository.commitOf(ref) };
}

async function partsIn(repository: Repository, tree: GitObject, folder: string) {
  const blobs = new Map((await repository.blobsIn(tree)).map((blob) => [blob.name, blob]));
  const parts = dataFileNames(folder, [...blobs.keys()]).flatMap((name) => blobs.get(name) ?? []);
  return parts.map((blob) => ({ ...blob, path: join(folder, blob.name) }));
}
