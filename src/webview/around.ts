import type { PanelState } from '../shared/messages';
import { PREVIOUS_SAVE, type RivalView } from '../shared/rivals';
import type { Competition } from './compare/competition';
import type { Slicing } from './slices/slicing';
import type { Jump } from './tabs';

/** What the tabs need besides the result in view. */
export interface Around {
  readonly fileName: string;
  readonly jump: Jump;
  readonly slicing: Slicing;
  readonly competition: Competition;
}

export function aroundOf({ name, tab = '', result, focused, narrowed, preview, standing, trend }: PanelState): Around {
  const showsClasses = !focused && result?.task !== 'binary';
  // The old rivals stay until the new standing comes, unless they are for another kind of view.
  const fits = ({ model }: RivalView) => !model || 'macro' in model === showsClasses;
  const rivals = narrowed ? [] : (standing?.rivals.filter(fits) ?? []);
  // Whoever adds a file to compare wants to see the comparison.
  const added = rivals.flatMap(({ key }) => (key === PREVIOUS_SAVE ? [] : key)).join();
  return {
    fileName: name,
    jump: added === '' ? { to: tab, when: tab } : { to: 'Compare', when: added },
    slicing: { columns: preview?.sliceable ?? [], narrowed },
    competition: { rivals, trend: focused ? [] : (trend ?? []) },
  };
}
