import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * Calls `onKey` for each plain key that is pressed while `root` is on show, with a letter in upper case. If it returns
 * true, the editor does not get the key. Keys that are typed into a box or belong to the editor's shortcuts are left alone.
 */
export function useKeys(root: RefObject<HTMLElement | null>, onKey: (key: string, isHeld: boolean) => boolean): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    let isInChord = false;
    const onKeyDown = (event: KeyboardEvent) => {
      if (['Control', 'Meta', 'Alt', 'Shift'].includes(event.key)) return;
      const [key, endsChord] = [keyOf(event), isInChord];
      // The editor's two-key shortcuts, such as Ctrl+K Z, start with Ctrl+K.
      isInChord = (event.ctrlKey || event.metaKey) && key === 'K';
      if (endsChord || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const { target } = event;
      if (!(target instanceof Element) || !root.current?.checkVisibility()) return;
      if (target.closest('input, textarea, select, .menu')) return;
      // The tabs, the slider and a player have their own uses for the arrows.
      const ownsArrows = target !== document.body && (!root.current.contains(target) || target.matches('audio'));
      if ((key.length > 1 && ownsArrows) || !latest.current(key, event.repeat)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const leaveChord = () => (isInChord = false);
    const controller = new AbortController();
    addEventListener('keydown', onKeyDown, { capture: true, signal: controller.signal });
    addEventListener('blur', leaveChord, { signal: controller.signal });
    return () => controller.abort();
  }, []);
}

/** On a keyboard without Latin letters or plain digits, a key counts as the one in its place on a US keyboard. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return (key.length === 1 ? /^(?:Key|Digit)(.)$/.exec(code)?.[1] : undefined) ?? key;
}
