import * as v from 'valibot';
import type { LinkKey } from '../shared/code-link';
import { entriesOf, NAMED_NUMBERS } from '../shared/option-types';
import { optionEntries, type EvaluateOptions, type ReadOptions } from '../shared/options';
import { capitalised } from '../shared/text';
import type { GateOptions } from './settings';

export const VERSION = 1;

/** The settings under one pattern of `cutoff.json`. */
export type Entry = ReadOptions &
  EvaluateOptions &
  GateOptions &
  Partial<Record<LinkKey, { readonly file: string; readonly name: string; readonly model?: string }>>;

const CONFIG_OPTIONS = optionEntries().filter(([, { inConfig }]) => inConfig);

/** The key `threshold` holds either one number or an object of named ones, which are two options in memory. */
export const entrySchema: v.GenericSchema<unknown, Entry> = v.pipe(
  v.strictObject({
    ...Object.fromEntries(CONFIG_OPTIONS.map(([name, { type }]) => [name, v.optional(type.configSchema)])),
    threshold: v.optional(v.union([v.number(), NAMED_NUMBERS.configSchema])),
    thresholdFrom: v.optional(v.strictObject({ file: v.string(), name: v.string(), model: v.optional(v.string()) })),
    reviewFrom: v.optional(v.strictObject({ file: v.string(), name: v.string() })),
  }),
  v.transform(({ threshold, ...others }): Entry => {
    if (threshold === undefined) return others;
    return typeof threshold === 'number' ? { ...others, threshold } : { ...others, thresholds: threshold };
  }),
);

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.optional(v.literal(VERSION)),
  files: v.optional(entriesOf(v.unknown())),
});

/** The same schema for the editor, which completes and checks `cutoff.json` with it. The build writes it to a file. */
export function configJsonSchema(): object {
  const properties = Object.fromEntries(
    CONFIG_OPTIONS.map(([name, { type, help }]) => [
      name,
      { ...type.jsonSchema, description: `${capitalised(help)}.` },
    ]),
  );
  const threshold = {
    ...NAMED_NUMBERS.jsonSchema,
    type: ['number', 'object'],
    description: 'One threshold, or one for each model or label by name.',
  };
  const thresholdFrom = {
    type: 'object',
    description: 'Take the threshold from the number that a file of code or settings assigns to a name.',
    required: ['file', 'name'],
    additionalProperties: false,
    properties: { file: { type: 'string' }, name: { type: 'string' }, model: { type: 'string' } },
  };
  const reviewFrom = {
    ...thresholdFrom,
    description:
      'Take the lower end of the review band from the number that a file of code or settings assigns to a name.',
    properties: { file: { type: 'string' }, name: { type: 'string' } },
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'cutoff.json',
    description: 'How Cutoff reads and judges the prediction files in and below this folder.',
    type: 'object',
    allowComments: true,
    allowTrailingCommas: true,
    additionalProperties: false,
    properties: {
      $schema: { type: 'string' },
      version: { const: VERSION, description: 'The version of this format.' },
      files: {
        type: 'object',
        description:
          'Settings by path or pattern. Paths are relative to this file. Later patterns override earlier ones.',
        additionalProperties: {
          type: 'object',
          additionalProperties: false,
          properties: { ...properties, threshold, thresholdFrom, reviewFrom },
        },
      },
    },
  };
}
