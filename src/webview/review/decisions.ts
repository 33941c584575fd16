import type { CorrectionChange, Reviewing, RowReview, Truth } from '../../shared/corrections';
import type { ShownRow } from '../../shared/rows';

// What a change does to a row, how it is undone, and how it is worded.

export type Labels = NonNullable<Extract<Reviewing, { key: string }>['labels']>;

/** A change without the row that it is about. */
export type Decision = Omit<CorrectionChange, keyof Subject>;

type Subject = Pick<CorrectionChange, 'key' | 'was' | 'verdictOf'>;

export function subjectOf({ key, was, verdictOf }: Subject): Subject {
  return { key, was, verdictOf };
}

/** The key alone is not enough, because several tries of one example share it. */
export function identityOf(subject: Subject): string {
  return JSON.stringify([subject.key, subject.was, subject.verdictOf?.model, subject.verdictOf?.answer]);
}

/** The engine does not list excluded rows, but a review can go back to one. */
export interface Reviewed extends RowReview {
  readonly isExcluded?: boolean;
}

export function afterDecision(before: Reviewed, decision: Decision): Reviewed {
  const { label = before.label, exclude = before.isExcluded, note = before.note } = decision;
  const tags = [...new Set([...before.tags, ...(decision.addTags ?? [])])];
  return {
    ...before,
    label: label ?? undefined,
    isExcluded: exclude,
    tags: tags.filter((tag) => !decision.removeTags?.includes(tag)),
    note: note || undefined,
  };
}

/** It names only what the decision changed, so that it leaves the work of another window alone. */
export function undoOf(before: Reviewed, { label, exclude, addTags, removeTags, note }: Decision): Decision {
  return {
    ...(label !== undefined && { label: before.label ?? null }),
    ...(exclude !== undefined && { exclude: before.isExcluded ?? false }),
    ...(addTags && { removeTags: addTags.filter((tag) => !before.tags.includes(tag)) }),
    ...(removeTags && { addTags: removeTags.filter((tag) => before.tags.includes(tag)) }),
    ...(note !== undefined && { note: before.note ?? '' }),
  };
}

/** A note alone decides nothing. */
export function isDecided({ label, isExcluded = false, tags }: Reviewed): boolean {
  return label !== undefined || isExcluded || tags.length > 0;
}

/** The truth under which the model is right about a row, if there is just one. "Not cat" names no class, for example. */
export function modelsLabel(row: ShownRow, { choices, several }: Labels): Truth | undefined {
  // A suspect may be on the right side of a threshold, although the model finds the other label likelier.
  const label = row.predicted === row.truth ? (row.suggested ?? row.predicted) : row.predicted;
  if (!several) return choices.includes(label) ? label : undefined;
  // Where one label is open, the row says only whether it has that label, and whether it is predicted.
  const missed = row.missed ?? [row.truth].filter((truth) => truth !== label);
  const extra = row.extra ?? choices.filter((choice) => choice === label);
  const kept = labelsIn(row.review?.label ?? row.review?.was).filter((truth) => !missed.includes(truth));
  return [...new Set([...kept, ...extra])];
}

export function labelsIn(truth: Truth | undefined): readonly string[] {
  return typeof truth === 'string' ? [truth] : (truth ?? []);
}

export function truthText(truth: Truth | undefined): string {
  return labelsIn(truth).join(', ') || 'none';
}

/** Empty for a row about which nothing is decided. */
export function decisionText({ was, label, isExcluded, tags }: Reviewed): string {
  const isKept = JSON.stringify(labelsIn(was).toSorted()) === JSON.stringify(labelsIn(label).toSorted());
  const ofLabel = isKept ? `kept ${truthText(was)}` : `changed from ${truthText(was)} to ${truthText(label)}`;
  const parts = [
    isExcluded ? 'excluded' : label !== undefined && ofLabel,
    tags.length > 0 && `tagged ${tags.join(', ')}`,
  ];
  return parts.filter((part) => part !== false).join('; ');
}
