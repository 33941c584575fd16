import { comparedFileKey, type ComparedFile } from './compared-files';
import type { Intent } from './messages';
import type { ReadOptions } from './options';
import { NO_PREFERENCES, type Preferences } from './state';

export function applyIntent(preferences: Preferences, intent: Intent): Preferences {
  const { options } = preferences;
  switch (intent.type) {
    case 'choose': {
      // The thresholds are dropped if the positive class or the direction changes, because they no longer apply.
      const keeps = directionKey(intent.readOptions) === directionKey(preferences.readOptions);
      return {
        ...preferences,
        readOptions: intent.readOptions,
        options: keeps ? options : { ...options, thresholds: undefined },
      };
    }
    case 'threshold': {
      const others = options.thresholds?.filter(([name]) => name !== intent.name) ?? [];
      const thresholds = intent.value === undefined ? others : [...others, [intent.name, intent.value] as const];
      return { ...preferences, options: { ...options, thresholds } };
    }
    case 'goal':
      // A goal applies to every model and label, so it replaces the thresholds that were set by hand.
      return {
        ...preferences,
        options: { ...options, goal: intent.goal, confidence: intent.confidence, thresholds: undefined },
      };
    case 'options': {
      const kept = Object.entries(options).filter(([name]) => !intent.unset?.includes(name));
      return { ...preferences, options: { ...Object.fromEntries(kept), ...intent.set } };
    }
    case 'model':
      return { ...preferences, model: intent.name };
    case 'drop-compared-file':
      return {
        ...preferences,
        comparedFiles: preferences.comparedFiles?.filter(
          (comparedFile) => comparedFileKey(comparedFile) !== intent.key,
        ),
      };
    case 'forget':
      return NO_PREFERENCES;
  }
}

/** Each compared file keeps its columns in memory, so their number is limited. Adding one more drops the oldest. */
export const MAX_COMPARED_FILES = 7;

export function withComparedFiles(preferences: Preferences, added: readonly ComparedFile[]): Preferences {
  const byKey = new Map(
    [...(preferences.comparedFiles ?? []), ...added].map((comparedFile) => [
      comparedFileKey(comparedFile),
      comparedFile,
    ]),
  );
  return { ...preferences, comparedFiles: [...byKey.values()].slice(-MAX_COMPARED_FILES) };
}

function directionKey({ positive, lowerIsPositive = false }: ReadOptions): string {
  return JSON.stringify([positive, lowerIsPositive]);
}
