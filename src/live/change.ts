import { difference } from '../core/counts';
import { PREVIOUS_SAVE } from '../shared/compared-files';
import { type FileState } from '../shared/state';
import { headlineOf } from '../shared/summary';

/** The change in the main metric since the previous save, or why there is none to show. */
export function changeSinceLastSave(
  state: FileState,
): { readonly change: number } | { readonly reason: string } | undefined {
  const { view, comparisons, preferences } = state;
  // Comparisons made for an older revision would show the change from an earlier save.
  if (!view || view.narrowed || comparisons?.stamp !== view.stamp || state.incomplete) return undefined;
  const previous = comparisons.comparedFiles.find(({ key }) => key === PREVIOUS_SAVE);
  if (!previous?.model) return undefined;
  const headline = headlineOf(view.focused ?? view.result, preferences.model);
  if (!previous.hasSameRows) return { reason: 'The previous save has other rows.' };
  if (previous.model.thresholdKey !== headline.thresholdKey)
    return { reason: 'The previous save is at another threshold.' };
  const change = difference(previous.model.main.value, headline.main.value);
  return change === null ? undefined : { change };
}
