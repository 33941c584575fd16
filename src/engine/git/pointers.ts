import { createReadStream } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ancestorsOf } from '../../read/files/real-path';
import { valueAt } from '../../shared/metrics';

// A commit may hold only the checksum of a file that DVC or Git LFS stores. That shows whether the current file is the same.

/** Looks in the file's own `.dvc` file and in each `dvc.lock` above it. `textAt` reads a file of the commit. */
export async function isUnchangedUnderDvc(
  file: string,
  textAt: (path: string) => Promise<string | undefined>,
): Promise<boolean> {
  const path = resolve(file);
  for (const pointer of [`${path}.dvc`, ...ancestorsOf(path).map((folder) => join(folder, 'dvc.lock'))]) {
    const text = await textAt(pointer);
    const listed = text === undefined ? [] : await dvcOutputs(text);
    const output = listed.find((entry) => resolve(dirname(pointer), String(valueAt(entry, 'path'))) === path);
    if (output !== undefined) return hasChecksum(path, 'md5', valueAt(output, 'md5'));
  }
  return false;
}

export function isLfsPointer(bytes: Buffer): boolean {
  return bytes.length < 1024 && bytes.toString('latin1').startsWith('version https://git-lfs');
}

export function isUnchangedUnderLfs(path: string, pointer: Buffer): Promise<boolean> {
  return hasChecksum(path, 'sha256', /^oid sha256:(\w+)$/m.exec(pointer.toString())?.[1]);
}

/** A `.dvc` file lists its outputs at the top, and `dvc.lock` under each stage. */
async function dvcOutputs(text: string): Promise<unknown[]> {
  const { parseDocument } = await import('yaml');
  // The failsafe schema keeps a checksum of only digits a text.
  const document: unknown = parseDocument(text, { schema: 'failsafe' }).toJS();
  const membersOf = (value: unknown): unknown[] => (typeof value === 'object' && value ? Object.values(value) : []);
  return [document, ...membersOf(valueAt(document, 'stages'))].flatMap((stage) => membersOf(valueAt(stage, 'outs')));
}

/** A folder, or a file that cannot be read, has none. */
async function hasChecksum(path: string, algorithm: 'md5' | 'sha256', checksum: unknown): Promise<boolean> {
  const hash = process.getBuiltinModule('node:crypto').createHash(algorithm);
  const chunks: AsyncIterable<Buffer> = createReadStream(path);
  try {
    for await (const chunk of chunks) hash.update(chunk);
  } catch {
    return false;
  }
  return hash.digest('hex') === checksum;
}
