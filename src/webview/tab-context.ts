import { PREVIOUS_SAVE, tickedFiles, type ComparedFileView } from '../shared/compared-files';
import type { PanelState } from '../shared/messages';
import type { Scope } from '../shared/scope';
import { markOf } from '../shared/state';
import { toWire } from '../shared/wire';
import type { ComparedContext } from './compare/series';
import type { SliceContext } from './slices/slicing';
import type { RuleLayers } from './threshold/shown-rules';
import type { TabRequest } from './ui/tabs';

/** What the tabs need besides the result in view. */
export interface TabContext {
  readonly fileName: string;
  /** What a copy or a saved chart says that it is about. */
  readonly scope: Omit<Scope, 'result'>;
  readonly tabRequest: TabRequest;
  readonly slicing: SliceContext;
  readonly compared: ComparedContext;
  readonly layers: RuleLayers;
}

export function tabContextOf(state: PanelState): TabContext {
  const { tab = '', result, focused, narrowed, comparisons, preferences } = state;
  // The old comparisons stay until the new ones come, unless they are of another kind of task.
  const fits = ({ model }: ComparedFileView) => !model || model.task === (focused ?? result)?.task;
  const comparedFiles = narrowed ? [] : (comparisons?.comparedFiles.filter(fits) ?? []);
  // Adding a compared file opens the Compare tab, but a run that joins a sweep does not.
  const added = comparedFiles.flatMap(({ key }) => (key === PREVIOUS_SAVE ? [] : key)).join();
  return {
    fileName: state.name,
    scope: { name: state.name, openClass: focused?.positive, narrowed, mark: markOf(state) },
    tabRequest: added === '' ? { to: tab, when: tab } : { to: 'Compare', when: preferences.sweep?.folder ?? added },
    slicing: { columns: state.preview?.sliceable ?? [], narrowed, searchRevision: searchRevisionOf(state) },
    compared: {
      comparedFiles: tickedFiles(comparedFiles, preferences.ticked),
      runs: comparedFiles.filter(({ key, model }) => key.startsWith('file:') && model),
      trend: focused || narrowed ? [] : (state.trend ?? []),
      isIncomplete: state.incomplete !== undefined,
    },
    layers: { given: preferences.options, pinned: state.pinned ?? {}, revision: state.plots?.key },
  };
}

/** The search is always of the whole file, so narrowing the panel does not repeat it. */
function searchRevisionOf({ preview, plots, pinned, preferences }: PanelState): string | undefined {
  if (!preview?.isSearchable) return undefined;
  return JSON.stringify(
    toWire([plots?.session, pinned, { ...preferences.options, narrow: undefined, period: undefined }]),
  );
}
