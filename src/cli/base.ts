import { evaluateBeside, evaluateLike } from '../engine/beside';
import { Copies } from '../engine/copies';
import type { Evaluation } from '../engine/evaluation';
import { blobAt, extractBlob } from '../engine/git';
import type { Options } from './arguments';
import { succeeded } from './files';
import { about } from './problems';

/** Evaluates what `--base` or `--base-ref` names for a file, and keeps any copies for as long as `use` takes. */
export async function withBase(
  file: string,
  own: Evaluation,
  options: Options,
  use: (base: Evaluation, name: string) => Promise<void>,
): Promise<void> {
  const { base, baseRef = '', choices, memoryLimit } = options;
  const request = { path: file, choices, decision: {}, memoryLimit };
  if (base !== undefined) return use(await about(base, evaluateBeside(request, own, base).then(succeeded)), base);

  const copies = new Copies();
  const checkOut = async (path: string, blob: string) => copies.write(path, (to) => extractBlob(path, blob, to));
  try {
    const path = await checkOut(file, await blobAt(file, baseRef));
    // The labels of that commit too, where it has them, or dropping hard rows from the labels file would pass.
    const { labels } = own.origin.reading;
    const blob = labels && (await blobAt(labels, baseRef).catch(() => undefined));
    const then = { ...choices, labels: labels && blob ? await checkOut(labels, blob) : labels };
    await use(
      await about(baseRef, evaluateLike({ ...request, path, choices: then, settingsOf: file }, own).then(succeeded)),
      baseRef,
    );
  } finally {
    copies.dispose();
  }
}
