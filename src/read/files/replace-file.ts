import { rmSync } from 'node:fs';
import { chmod, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { realPathOf } from './real-path';

export type Content = string | Uint8Array | AsyncIterable<string>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Writes a draft and renames it, so that no reader sees a partial file and a failure or a crash leaves the old one whole. It follows
 * a symbolic link, and keeps the file's permissions.
 */
export async function replaceFile(path: string, content: Content): Promise<void> {
  const target = realPathOf(path);
  const draft = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
  const removeAndStop = (signal: NodeJS.Signals) => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, removeAndStop);
  try {
    await writeFile(draft, content, { flush: true });
    const existing = await stat(target).catch(() => undefined);
    if (existing) await chmod(draft, existing.mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, removeAndStop);
  }
}
