import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface Props {
  readonly title: string;
  /** It is called only while the menu is open. */
  readonly children: (close: () => void) => ComponentChildren;
}

/** A button that opens a small box below it. Escape or a click elsewhere closes the box. */
export function Menu({ title, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const close = () => {
    setOpen(false);
    root.current?.querySelector('button')?.focus();
  };
  useEffect(() => {
    const closeFromOutside = ({ target }: Event) =>
      target instanceof Node && !root.current?.contains(target) && setOpen(false);
    const controller = new AbortController();
    if (isOpen) for (const type of ['pointerdown', 'focusin']) addEventListener(type, closeFromOutside, controller);
    return () => controller.abort();
  }, [isOpen]);
  return (
    <div class="menu" ref={root} onKeyDown={(event) => event.key === 'Escape' && close()}>
      <button class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {title}
      </button>
      {isOpen && (
        <div class="menu-box" role="group" aria-label={title}>
          {children(close)}
        </div>
      )}
    </div>
  );
}
