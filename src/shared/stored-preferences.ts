import * as v from 'valibot';
import { evaluateOptionsSchema, readOptionsSchema } from './options';
import type { Preferences } from './state';
import { fromWire, toWire } from './wire';

// The format of the remembered choices. Users have these stored, so a change of any key needs a migration.

/** The prefix of each key; the file's path follows. A later format should use a new prefix and can keep these keys. */
export const STORAGE_KEY = 'cutoff.preferences.v1:';

const storedSchema = v.object({
  choices: readOptionsSchema,
  decision: evaluateOptionsSchema,
  model: v.optional(v.string()),
  isFlippedByClass: v.optional(v.boolean()),
  ticked: v.optional(v.array(v.string())),
  pooled: v.optional(v.array(v.string())),
  isFolded: v.optional(v.boolean()),
  mediaFolder: v.optional(v.string()),
  rivals: v.optional(
    v.array(
      v.variant('kind', [
        v.object({ kind: v.literal('file'), path: v.string() }),
        v.object({ kind: v.literal('git'), ref: v.string() }),
      ]),
    ),
  ),
});

export function toStored({ readOptions, options, comparedFiles, ...others }: Preferences): unknown {
  return toWire({ choices: readOptions, decision: options, rivals: comparedFiles, ...others });
}

export function fromStored(stored: unknown): Preferences | undefined {
  const parsed = v.safeParse(storedSchema, fromWire(stored));
  if (!parsed.success) return undefined;
  const { choices, decision, model, rivals, ...others } = parsed.output;
  return { readOptions: choices, options: decision, model, comparedFiles: rivals, ...others };
}
