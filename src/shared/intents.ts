import { comparedFileKey, type ComparedFile } from './compared-files';
import type { Intent } from './messages';
import { withChoicesRestored } from './opened-run';
import type { EvaluateOptions, ReadOptions } from './options';
import { override } from './override';
import { NO_PREFERENCES, type Preferences } from './state';
import { withNamedRule } from './threshold-rules';

export function applyIntent(preferences: Preferences, intent: Intent): Preferences {
  const { options } = preferences;
  switch (intent.type) {
    case 'choose': {
      const next = { ...without(preferences.readOptions, intent.unset), ...intent.readOptions };
      const chosen = withDirectionFollowingClass(preferences, withLabelsInUse(preferences, next));
      // The thresholds are dropped if the positive class or the direction changes, because they no longer apply.
      const keeps = directionKey(chosen.readOptions) === directionKey(preferences.readOptions);
      return { ...preferences, ...chosen, options: keeps ? options : withoutNumbers(options) };
    }
    case 'answer': {
      // The question gave the numbers of the whole file and its usual model, so those are shown next.
      const whole = { ...options, focus: undefined, narrow: undefined };
      const reset = { ...preferences, options: whole, model: undefined, isFlippedByClass: undefined };
      return applyIntent(reset, { ...intent, type: 'choose' });
    }
    case 'threshold':
      return { ...preferences, options: withNamedRule(options, intent.name, intent.value) };
    case 'goal': {
      if (intent.name !== undefined)
        return { ...preferences, options: withNamedRule(options, intent.name, intent.goal) };
      const general = { ...options, goal: intent.goal, confidence: undefined };
      // The thresholds of compared files always stay.
      const thresholds = options.thresholds?.filter(([name]) => name.startsWith('file:'));
      return { ...preferences, options: intent.keepsNamed ? general : { ...general, goals: undefined, thresholds } };
    }
    case 'options':
      return { ...preferences, options: { ...without(options, intent.unset), ...intent.set } };
    case 'fold':
      return { ...preferences, isFolded: intent.isFolded };
    case 'model':
      return { ...preferences, model: intent.name };
    case 'drop-compared-file': {
      const comparedFiles = preferences.comparedFiles?.filter((file) => comparedFileKey(file) !== intent.key);
      return { ...preferences, comparedFiles };
    }
    case 'tick':
      return { ...preferences, ticked: intent.keys };
    case 'drop-compared-files':
      return { ...preferences, comparedFiles: undefined, ticked: undefined, sweep: undefined };
    case 'restore-choices':
      return withChoicesRestored(preferences);
    case 'keep-choices':
      return { ...preferences, setAside: undefined };
    case 'unpool':
      return { ...preferences, pooled: undefined, options: { ...options, narrow: undefined } };
    case 'forget':
      return NO_PREFERENCES;
  }
}

/** Goals stay, because they find their numbers again. */
function withoutNumbers(options: EvaluateOptions): EvaluateOptions {
  const review = typeof options.review === 'number' ? undefined : options.review;
  return override<EvaluateOptions>({}, { ...options, thresholds: undefined, segmentThresholds: undefined, review });
}

export function withComparedFiles(preferences: Preferences, added: readonly ComparedFile[]): Preferences {
  const all = [...(preferences.comparedFiles ?? []), ...added];
  const byKey = new Map(all.map((file) => [comparedFileKey(file), file]));
  return { ...preferences, comparedFiles: [...byKey.values()], ticked: undefined };
}

/**
 * Choosing the other class of a single score flips the direction with it. That flip ends when the class, the truth or the
 * score changes again.
 */
function withDirectionFollowingClass(
  { readOptions: before, isFlippedByClass }: Preferences,
  next: ReadOptions,
): Pick<Preferences, 'readOptions' | 'isFlippedByClass'> {
  const differs = (name: keyof ReadOptions) => JSON.stringify(before[name]) !== JSON.stringify(next[name]);
  if (differs('lowerIsPositive'))
    return { readOptions: next, isFlippedByClass: differs('positive') && next.lowerIsPositive === true };
  if (!isFlippedByClass || !(['positive', 'truth', 'labels', 'score', 'predicted'] as const).some(differs))
    return { readOptions: next, isFlippedByClass };
  const positive = differs('positive') ? next.positive : undefined;
  return { readOptions: { ...next, positive, lowerIsPositive: undefined }, isFlippedByClass: false };
}

/** Choosing a truth, a labels file or a task ends a reading without labels. */
function withLabelsInUse({ readOptions: before }: Preferences, next: ReadOptions): ReadOptions {
  const isChosen = (['truth', 'labels', 'task'] as const).some((name) => next[name] && next[name] !== before[name]);
  return before.noTruth && isChosen ? { ...next, noTruth: false } : next;
}

function without(options: ReadOptions | EvaluateOptions, names: readonly string[] = []): object {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}

function directionKey({ positive, lowerIsPositive = false }: ReadOptions): string {
  return JSON.stringify([positive, lowerIsPositive]);
}
