import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_MEMORY } from '../read/limits';
import type { EvaluateOptions } from '../shared/options';
import { override } from '../shared/override';
import type { PinStatus } from '../shared/pin';
import { policyOf } from '../shared/policy-rules';
import { thresholdParts, type ModelResult } from '../shared/result';
import { summarise } from '../shared/summary';
import type { EvaluatedFile } from './evaluated-file';
import { loadFile } from './load';

// What the team and the command line get from `cutoff.json` alone, without the choices of this user.

/** Compares one model's numbers under the user's choices with those of the pinned model, for the same open class. */
export async function pinStatus(file: EvaluatedFile, model: number, options: EvaluateOptions): Promise<PinStatus> {
  const { focus } = options;
  const asPinned = await readAsPinned(file);
  const pinned = asPinned && numbersOf(asPinned, asPinned.modelIndex(undefined), { focus });
  return {
    isSame: isDeepStrictEqual(numbersOf(file, model, options), pinned),
    pinned: pinned && { name: pinned.name, main: pinned.main },
    minimums: file.predictions.whyNoThreshold ? undefined : (file.source.settings.gate.min ?? []),
  };
}

const secondReads = new WeakMap<EvaluatedFile, Promise<EvaluatedFile | undefined>>();

/**
 * The file as `cutoff.json` alone reads it, or `undefined` if that fails. If the user reads it in another way, this is a
 * second copy, which lives as long as the first.
 */
export async function readAsPinned(file: EvaluatedFile): Promise<EvaluatedFile | undefined> {
  const { request, settings } = file.source;
  const [inForce, pinned] = [request.readOptions, {}].map((given) =>
    JSON.stringify(override(settings.readOptions, given)),
  );
  if (inForce === pinned && !request.pooled?.length) return file;
  const memoryLimit = Math.max(1, (request.memoryLimit ?? DEFAULT_MEMORY) - file.bytes);
  const read = async () => {
    const attempt = await loadFile({ ...request, readOptions: {}, options: {}, pooled: undefined, memoryLimit });
    return 'file' in attempt ? attempt.file : undefined;
  };
  if (!secondReads.has(file)) secondReads.set(file, read());
  return secondReads.get(file);
}

/** A metric at k is left out, because asking for one changes no other number. */
function numbersOf(file: EvaluatedFile, model: number, options: EvaluateOptions) {
  const { task, rows, models } = file.focusedResult(options) ?? file.result(options);
  const { name, main, columns } = summarise(task, models[model]);
  return {
    name,
    rows,
    main,
    columns: columns.filter(({ key }) => key !== 'precisionAtK'),
    thresholds: thresholdParts(models[model]).map(({ threshold }) => threshold),
    policy: policyNumbers(models[model]),
  };
}

function policyNumbers(model: ModelResult) {
  const { review, perDay, thresholdBy, segments } = policyOf(model);
  return [review?.threshold, perDay, thresholdBy, segments?.map(({ value, threshold }) => [value, threshold])];
}
