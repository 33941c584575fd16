import type { ComponentChildren } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';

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
}

export function Tabs({ tabs: all, tabRequest }: Props) {
  const tabs = all.filter((tab) => tab !== false);
  const [chosen, setChosen] = useState<string>();
  useEffect(() => {
    if (tabRequest.when !== '') setChosen(tabRequest.to);
  }, [tabRequest.when]);
  const id = useId();
  const open = Math.max(
    0,
    tabs.findIndex(([title]) => title === chosen),
  );
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const by = event.key === 'ArrowRight' ? 1 : event.key === 'ArrowLeft' ? -1 : 0;
    if (by === 0) return;
    const next = (open + by + tabs.length) % tabs.length;
    setChosen(tabs[next][0]);
    event.currentTarget.querySelectorAll('button')[next].focus();
  };
  return (
    <section class="tabs">
      <div role="tablist" onKeyDown={onKeyDown}>
        {tabs.map(([title], index) => (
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
      <div role="tabpanel" aria-labelledby={`${id}-${open}`} key={tabs[open][0]}>
        {tabs[open][1]()}
      </div>
    </section>
  );
}
