import { searchPattern } from '../../shared/rows';

/** A text with each match of a search marked. */
export function Marked({ text, search }: { text: string; search: string }) {
  const pattern = searchPattern(search);
  if (!pattern) return <>{text}</>;
  const parts = text.normalize('NFC').split(new RegExp(`(${pattern.source})`, pattern.flags));
  return <>{parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part))}</>;
}
