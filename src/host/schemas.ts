import * as v from 'valibot';
import { isConfidence, parseGoal } from '../shared/goal';
import type { FromPanel } from '../shared/messages';
import type { Preferences } from '../shared/state';
import { fromWire } from '../shared/wire';

// What comes from a webview or from storage is checked before it is believed.

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const fromOne = v.pipe(index, v.minValue(1));
const names = v.array(v.string());

const share = v.pipe(v.number(), v.gtValue(0), v.ltValue(1));
const confidence = v.pipe(v.number(), v.check(isConfidence));
const goal = v.pipe(
  v.string(),
  v.check((text) => parseGoal(text) !== undefined),
);
const group = v.object({ column: v.string(), value: v.string() });

const choices = v.partial(
  v.object({
    truth: v.string(),
    score: names,
    predicted: names,
    positive: v.string(),
    lowerIsPositive: v.boolean(),
    labels: v.string(),
    tuneOn: v.string(),
    id: v.string(),
    weight: v.string(),
    count: v.string(),
    where: v.array(v.object({ column: v.string(), test: v.picklist(['is', 'is-not']), value: v.string() })),
  }),
);

const decision = v.partial(
  v.object({
    thresholds: v.array(v.tuple([v.string(), v.number()])),
    goal: v.string(),
    confidence,
    prevalence: share,
    narrow: group,
    top: v.array(fromOne),
    focus: v.string(),
  }),
);

const rival = v.variant('kind', [
  v.object({ kind: v.literal('file'), path: v.string() }),
  v.object({ kind: v.literal('git'), ref: v.string() }),
]);
const against = v.union([v.object({ model: index }), v.object({ rival: v.string() })]);

const preferences = v.object({ choices, decision, model: v.optional(v.string()), rivals: v.optional(v.array(rival)) });

const cell = v.variant('of', [
  v.object({ of: v.literal('matrix'), cell: v.picklist(['tp', 'fp', 'fn', 'tn']), threshold: v.nullable(v.number()) }),
  v.object({ of: v.literal('change'), against, change: v.picklist(['fixed', 'broken']) }),
  v.object({ of: v.literal('confusion'), truth: v.string(), predicted: v.string() }),
]);

const query = v.variant('kind', [
  v.object({ kind: v.literal('rows'), model: index, cell, page: index }),
  v.object({ kind: v.literal('slices'), model: index, column: v.string() }),
  v.object({ kind: v.literal('compare'), model: index, against }),
  v.object({ kind: v.literal('step'), model: index, threshold: v.number(), toward: v.picklist([1, -1]) }),
]);

const message = v.variant('type', [
  v.object({
    type: v.picklist([
      'ready',
      'retry',
      'cancel',
      'choose-labels',
      'choose-validation',
      'drop-validation',
      'add-file',
      'add-git-head',
      'add-git-ref',
      'export-report',
      'save-choices',
      'open-settings',
    ]),
  }),
  v.object({ type: v.literal('choose'), choices }),
  v.object({ type: v.literal('threshold'), name: v.string(), value: v.optional(v.number()) }),
  v.object({ type: v.literal('goal'), goal: v.union([v.literal(''), goal]), confidence: v.optional(confidence) }),
  v.object({ type: v.literal('prevalence'), share }),
  v.object({ type: v.literal('narrow'), group: v.optional(group) }),
  v.object({
    type: v.literal('pin'),
    pin: v.union([
      v.object({ name: v.string(), value: v.number() }),
      v.object({ goal, confidence: v.optional(confidence) }),
    ]),
  }),
  v.object({ type: v.literal('copy'), text: v.string() }),
  v.object({ type: v.literal('export-chart'), base64: v.pipe(v.string(), v.startsWith('iVBORw0KGgo')) }),
  v.object({ type: v.literal('export-rows'), model: index, cell }),
  v.object({ type: v.literal('top'), k: fromOne }),
  v.object({ type: v.literal('model'), name: v.string() }),
  v.object({ type: v.literal('focus'), label: v.optional(v.string()) }),
  v.object({ type: v.literal('drop-rival'), key: v.string() }),
  v.object({ type: v.literal('forget') }),
  v.object({ type: v.literal('ask'), id: index, query }),
  v.object({ type: v.literal('reveal'), line: fromOne, file: v.optional(v.string()) }),
]);

export function checkedMessage(received: unknown): FromPanel | undefined {
  const parsed = v.safeParse(message, fromWire(received));
  return parsed.success ? parsed.output : undefined;
}

export function checkedPreferences(stored: unknown): Preferences | undefined {
  const parsed = v.safeParse(preferences, fromWire(stored));
  return parsed.success ? parsed.output : undefined;
}

/** The file that a panel showed before a reload. */
export function checkedPanelPath(stored: unknown): string | undefined {
  const parsed = v.safeParse(v.object({ path: v.string() }), stored);
  return parsed.success ? parsed.output.path : undefined;
}
