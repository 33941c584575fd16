import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { useHost, useKept } from '../host';

export type Tab = readonly [title: string, content: () => ComponentChildren];

/** A request to open the tab `to`. It takes effect each time that `when` changes to a non-empty string. */
export interface TabRequest {
  readonly to: string;
  readonly when: string;
}

interface Props {
  /** A tab that is `false` has nothing to show for this file, and is left out. */
  readonly tabs: readonly (Tab | false)[];
  readonly tabRequest: TabRequest;
  /** The Errors tab opens whenever this becomes another object. */
  readonly showsErrorsFor?: object;
  /** Goes at the end of the strip. */
  readonly children?: ComponentChildren;
}

export function Tabs({ tabs: all, tabRequest, showsErrorsFor, children }: Props) {
  const tabs = all.filter((tab) => tab !== false);
  // An overview and its open class are mounted together, and start with different tabs.
  const [chosen, setChosen] = useKept(`tab ${tabs[0][0]}`, '');
  const [handled, setHandled] = useKept(`request ${tabs[0][0]}`, '');
  useEffect(() => {
    if (tabRequest.when !== '' && tabRequest.when !== handled) setChosen(tabRequest.to);
    setHandled(tabRequest.when);
  }, [tabRequest.when]);
  useEffect(() => showsErrorsFor && setChosen('Errors'), [showsErrorsFor]);
  const root = useSearchShortcut(() => setChosen('Errors'));
  const id = useId();
  const titles = tabs.map(([title]) => title);
  const open = Math.max(0, titles.indexOf(chosen));
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const by = event.key === 'ArrowRight' ? 1 : event.key === 'ArrowLeft' ? -1 : 0;
    if (by === 0) return;
    const next = (open + by + tabs.length) % tabs.length;
    setChosen(titles[next]);
    event.currentTarget.querySelectorAll('button')[next].focus();
  };
  return (
    <section class="tabs" ref={root}>
      <div class="strip">
        <div role="tablist" onKeyDown={onKeyDown}>
          {titles.map((title, index) => (
            <button
              key={title}
              role="tab"
              id={`${id}-${index}`}
              aria-selected={index === open}
              tabIndex={index === open ? 0 : -1}
              onClick={() => setChosen(title)}
            >
              {title}
            </button>
          ))}
        </div>
        {children}
      </div>
      <div role="tabpanel" aria-labelledby={`${id}-${open}`} key={titles[open]}>
        {tabs[open][1]()}
      </div>
    </section>
  );
}

/** Ctrl+F goes to the search of the list of rows. `showList` is called first if no list is on show. */
function useSearchShortcut(showList: () => void) {
  const { isLive } = useHost();
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    const searchBox = () => root.current?.querySelector<HTMLInputElement>('.rows input[type=search]');
    const onKeyDown = (event: KeyboardEvent) => {
      const isShortcut = event.key === 'f' && (event.ctrlKey || event.metaKey) && !event.altKey;
      if (!isLive || !isShortcut || !root.current?.checkVisibility()) return;
      event.preventDefault();
      event.stopPropagation();
      if (!searchBox()) showList();
      setTimeout(() => {
        searchBox()?.focus();
        searchBox()?.select();
      });
    };
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, []);
  return root;
}
