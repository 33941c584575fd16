import { useState } from 'preact/hooks';

/** A search box, and a test of whether a label has what is typed in it. */
export function useSearch(placeholder: string) {
  const [typed, setTyped] = useState('');
  const wanted = typed.trim().toLowerCase();
  const box = (
    <input
      class="search"
      type="search"
      aria-label={placeholder}
      placeholder={placeholder}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
  return { box, wanted, matches: (label: string) => label.toLowerCase().includes(wanted) };
}
