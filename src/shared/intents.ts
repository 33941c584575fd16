import type { Choices } from './choices';
import type { Intent } from './messages';
import { rivalKey, type Rival } from './rivals';
import { NO_PREFERENCES, type Preferences } from './state';

export function applyIntent(preferences: Preferences, intent: Intent): Preferences {
  const { decision } = preferences;
  switch (intent.type) {
    case 'choose': {
      // A threshold for one class means nothing for the other, or in the other direction.
      const keeps = sidesOf(intent.choices) === sidesOf(preferences.choices);
      return {
        ...preferences,
        choices: intent.choices,
        decision: keeps ? decision : { ...decision, thresholds: undefined },
      };
    }
    case 'threshold': {
      const others = decision.thresholds?.filter(([name]) => name !== intent.name) ?? [];
      const thresholds = intent.value === undefined ? others : [...others, [intent.name, intent.value] as const];
      return { ...preferences, decision: { ...decision, thresholds } };
    }
    case 'goal':
      // A goal speaks for every model and label, so the thresholds set by hand give way to it.
      return {
        ...preferences,
        decision: { ...decision, goal: intent.goal, confidence: intent.confidence, thresholds: undefined },
      };
    case 'prevalence':
      return { ...preferences, decision: { ...decision, prevalence: intent.share } };
    case 'narrow':
      return { ...preferences, decision: { ...decision, narrow: intent.group } };
    case 'top':
      return { ...preferences, decision: { ...decision, top: [intent.k] } };
    case 'model':
      return { ...preferences, model: intent.name };
    case 'focus':
      return { ...preferences, decision: { ...decision, focus: intent.label } };
    case 'drop-rival':
      return { ...preferences, rivals: preferences.rivals?.filter((rival) => rivalKey(rival) !== intent.key) };
    case 'forget':
      return NO_PREFERENCES;
  }
}

/** Each rival holds its columns in memory, so their number is capped; the oldest makes way. */
export const MOST_RIVALS = 7;

export function withRivals(preferences: Preferences, added: readonly Rival[]): Preferences {
  const byKey = new Map([...(preferences.rivals ?? []), ...added].map((rival) => [rivalKey(rival), rival]));
  return { ...preferences, rivals: [...byKey.values()].slice(-MOST_RIVALS) };
}

function sidesOf({ positive, lowerIsPositive = false }: Choices): string {
  return JSON.stringify([positive, lowerIsPositive]);
}
