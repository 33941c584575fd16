import { constants, mkdtempSync, rmSync } from 'node:fs';
import { copyFile, mkdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';

/** The limit for all copies together, since the temporary folder may be held in memory. */
const MAX_BYTES = 1024 * 2 ** 20;

/** Keeps earlier versions of prediction files in a private folder on disk. When it is full, the oldest are deleted. */
export class TemporaryCopies {
  private folder: string | undefined;
  private made = 0;
  private disposed = false;
  private readonly sizes = new Map<string, number>();

  constructor(private readonly maxBytes = MAX_BYTES) {}

  /** A copy of a file as it is now; `undefined` for a folder, or a file so large that it would push all others out. */
  async keep(file: string): Promise<string | undefined> {
    const info = await stat(file);
    if (!info.isFile() || info.size > this.maxBytes / 2) return undefined;
    if (this.disposed) throw new Error('Copies are no longer kept');
    this.folder ??= mkdtempSync(join(tmpdir(), 'cutoff-'));
    // The copy has the original's name, which helps to tell its format.
    const path = join(this.folder, String(++this.made), basename(file));
    await mkdir(dirname(path));
    try {
      await copyFile(file, path, constants.COPYFILE_FICLONE);
      this.sizes.set(path, (await stat(path)).size);
    } catch (error) {
      this.drop(path);
      throw error;
    }
    let total = [...this.sizes.values()].reduce((sum, size) => sum + size);
    for (const [older, size] of this.sizes) {
      if (total <= this.maxBytes || older === path) break;
      total -= size;
      this.drop(older);
    }
    return path;
  }

  has(path: string): boolean {
    return this.sizes.has(path);
  }

  drop(path: string): void {
    // Never remove a file that this class did not create.
    if (!this.folder || !path.startsWith(this.folder)) return;
    this.sizes.delete(path);
    void rm(dirname(path), { recursive: true, force: true }).catch(() => undefined);
  }

  dispose(): void {
    this.disposed = true;
    // Retry, because Windows refuses to remove a copy that a worker has not finished closing.
    if (this.folder) rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    this.sizes.clear();
    this.folder = undefined;
  }
}
