import type { Choices } from './choices';
import type { Intent } from './messages';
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
    case 'top':
      return { ...preferences, decision: { ...decision, top: [intent.k] } };
    case 'model':
      return { ...preferences, model: intent.name };
    case 'focus':
      return { ...preferences, decision: { ...decision, focus: intent.label } };
    case 'forget':
      return NO_PREFERENCES;
  }
}

function sidesOf({ positive, lowerIsPositive = false }: Choices): string {
  return JSON.stringify([positive, lowerIsPositive]);
}
