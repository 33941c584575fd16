import { isDeepStrictEqual } from 'node:util';
import type { CorrectionChange } from '../../shared/corrections';
import { lineText, subjectOf, type Correction, type CorrectionLine, type Header } from './format';

/** The text of a file of corrections after some changes. A line that no change is about stays as it is written. */
export function editedText(
  header: Header,
  lines: readonly CorrectionLine[],
  changes: readonly CorrectionChange[],
): string {
  const bySubject = new Map<string, Correction & { text: string }>(lines.map((line) => [subjectOf(line), line]));
  for (const change of changes.flatMap(byLine)) {
    const subject = { key: change.key, ...change.verdictOf };
    const correction = changed(bySubject.get(subjectOf(subject)) ?? subject, change);
    const { label, exclude, tags, note } = correction;
    if ((label ?? exclude ?? tags ?? note) === undefined) bySubject.delete(subjectOf(subject));
    else bySubject.set(subjectOf(subject), { ...correction, text: lineText(header, correction) });
  }
  const sorted = [...bySubject].sort(([a], [b]) => (a < b ? -1 : 1));
  return [header, ...sorted.map(([, line]) => line)].map(({ text }) => `${text}\n`).join('');
}

/** One answer's verdict has its own line, because the example's exclusion and tags hold for every answer. */
function byLine(change: CorrectionChange): CorrectionChange[] {
  const { key, was, label, verdictOf, ...ofExample } = change;
  return verdictOf
    ? [
        { key, was, label, verdictOf },
        { key, ...ofExample },
      ]
    : [change];
}

function changed(before: Correction, change: CorrectionChange): Correction {
  const isAbout = (truth: Correction['was']) => isDeepStrictEqual(truth, change.was);
  const isStale =
    before.was !== undefined && change.was !== undefined && !isAbout(before.was) && !isAbout(before.label);
  // A new look at a row replaces a decision that was about another truth.
  const standing = isStale ? { ...before, was: undefined, label: undefined, exclude: undefined } : before;
  const added = change.addTags?.map((tag) => tag.trim()) ?? [];
  const tags = [...new Set([...(before.tags ?? []), ...added])].filter(
    (tag) => tag !== '' && !change.removeTags?.includes(tag),
  );
  return {
    ...standing,
    was: change.label === undefined ? (standing.was ?? change.was) : change.was,
    label: change.label === undefined ? standing.label : (change.label ?? undefined),
    exclude: (change.exclude ?? standing.exclude) || undefined,
    tags: tags.length > 0 ? tags : undefined,
    note: (change.note ?? before.note) || undefined,
  };
}
