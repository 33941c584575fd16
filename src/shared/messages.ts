import * as v from 'valibot';
import { LINK_KEYS } from './code-link';
import { correctionChangeSchema } from './corrections';
import { MAX_ROWS_TO_LABEL } from './estimates';
import { evaluateOptionsSchema, OPTIONS, readOptionsSchema } from './options';
import type { Problem } from './problem';
import { findSchema, indexSchema, querySchema, rowsCellSchema, type Answer } from './queries';
import type { FileState } from './state';
import type { View } from './view';
import { fromWire } from './wire';

/** What the panel shows. */
export interface PanelState extends Omit<FileState, 'view'>, Partial<View> {
  readonly path: string;
  readonly name: string;
  /** The title of the tab to start on. */
  readonly tab?: string;
  /** In a report: why its numbers were not those of a whole, current file. */
  readonly caveat?: string;
}

export type ToPanel =
  /** The fields of the state that have changed, and the names of those that were removed. */
  | { readonly type: 'state'; readonly changed: Partial<PanelState>; readonly gone: readonly string[] }
  | { readonly type: 'answer'; readonly id: number; readonly answer?: Answer; readonly problem?: Problem };

/** A message cannot carry `undefined`, so the options to remove are listed by name. */
const unsetSchema = v.optional(v.array(v.string()));

const intentSchema = v.variant('type', [
  /** Has only what changes, because the panel may not have heard of the choice before it yet. */
  v.object({ type: v.literal('choose'), readOptions: readOptionsSchema, unset: unsetSchema }),
  /** Like `choose`, for a reading that a question offered. */
  v.object({ type: v.literal('answer'), readOptions: readOptionsSchema, unset: unsetSchema }),
  v.object({ type: v.literal('options'), set: v.optional(evaluateOptionsSchema), unset: unsetSchema }),
  v.object({ type: v.literal('threshold'), name: v.string(), value: v.optional(v.number()) }),
  /** Without a name, the goal is for all models and labels, and replaces their own rules unless `keepsNamed` is set. */
  v.object({
    type: v.literal('goal'),
    name: v.optional(v.string()),
    goal: OPTIONS.goal.type.schema,
    keepsNamed: v.optional(v.boolean()),
  }),
  v.object({ type: v.literal('model'), name: v.string() }),
  v.object({ type: v.literal('drop-compared-file'), key: v.string() }),
  v.object({ type: v.literal('fold'), isFolded: v.boolean() }),
  v.object({ type: v.literal('tick'), keys: v.array(v.string()) }),
  v.object({ type: v.picklist(['drop-compared-files', 'unpool', 'forget', 'restore-choices', 'keep-choices']) }),
]);

/** A user action that changes the file's remembered choices. */
export type Intent = v.InferOutput<typeof intentSchema>;

const pinSchema = v.object({
  type: v.picklist(['pin', 'pin-number', 'unpin', 'save-limit']),
  /** The thresholds on show. The rules for them are the host's, which may be newer than the panel's numbers. */
  shown: v.pipe(
    v.array(v.object({ model: indexSchema, label: v.optional(v.string()), value: v.number() })),
    v.minLength(1),
  ),
});

export type PinRequest = v.InferOutput<typeof pinSchema>;

const PNG_IN_BASE64 = 'iVBORw0KGgo';

const fromPanelSchema = v.variant('type', [
  intentSchema,
  v.object({
    type: v.picklist([
      'ready',
      'retry',
      'cancel',
      'mark-complete',
      'choose-media-folder',
      'add-file',
      'add-git-head',
      'add-git-ref',
      'save-choices',
      'save-all-choices',
      'open-settings',
      'open-corrections',
      'export-corrected',
    ]),
  }),
  pinSchema,
  v.object({ type: v.picklist(['link-code', 'unlink-code', 'write-code']), key: v.optional(v.picklist(LINK_KEYS)) }),
  v.object({ type: v.literal('export-policy'), model: indexSchema }),
  v.object({ type: v.literal('choose-file'), option: v.picklist(['labels', 'classNames', 'tuneOn']) }),
  v.object({ type: v.literal('open-compared-file'), key: v.string() }),
  v.object({ type: v.literal('export-report'), slice: v.optional(v.string()), hasFindings: v.optional(v.boolean()) }),
  v.object({ type: v.literal('copy'), text: v.string() }),
  v.object({
    type: v.literal('export-chart'),
    name: v.picklist(['curve', 'thresholds', 'roc', 'calibration']),
    base64: v.pipe(v.string(), v.startsWith(PNG_IN_BASE64)),
  }),
  v.object({ type: v.literal('export-rows'), model: indexSchema, cell: rowsCellSchema, find: v.optional(findSchema) }),
  v.object({
    type: v.literal('export-to-label'),
    model: indexSchema,
    count: v.pipe(indexSchema, v.minValue(1), v.maxValue(MAX_ROWS_TO_LABEL)),
  }),
  /** It gets an `answer` without content once the changes are on disk. */
  v.object({ type: v.literal('correct'), id: indexSchema, changes: v.array(correctionChangeSchema) }),
  v.object({ type: v.literal('cancel-ask'), id: indexSchema }),
  v.object({ type: v.literal('ask'), id: indexSchema, query: querySchema }),
  v.object({ type: v.literal('reveal'), line: v.pipe(indexSchema, v.minValue(1)), file: v.optional(v.string()) }),
]);

export type FromPanel = v.InferOutput<typeof fromPanelSchema>;

/** The host does not trust the panel's page, so it checks each message. */
export function parsePanelMessage(received: unknown): FromPanel | undefined {
  const parsed = v.safeParse(fromPanelSchema, fromWire(received));
  return parsed.success ? parsed.output : undefined;
}
