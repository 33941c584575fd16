import type { Truth } from '../../shared/corrections';
import type { TaskKind } from '../../shared/task-kinds';
import { CORRECTED } from './corrected';
import { modelsLabel, truthText, type Decision, type Labels } from './decisions';
import type { QueuedRow } from './queued-row';
import type { ReviewSession } from './session';

/** One key and its button. Without `act`, it does not apply to this row. */
export interface Action {
  readonly key: string;
  readonly title: string;
  readonly hint?: string;
  readonly act: (() => void) | undefined;
}

/** What the user is typing. */
export type Box = 'label' | 'tag' | 'note';

export function labelsOf({ reviewing }: ReviewSession): Labels | undefined {
  return reviewing && 'key' in reviewing ? reviewing.labels : undefined;
}

/** Giving a label to an excluded row brings it back. */
export function relabelling({ review }: QueuedRow, label: Truth): Decision {
  return review.isExcluded ? { label, exclude: false } : { label };
}

export function labelActions(session: ReviewSession, task: TaskKind, open: (box: Box) => void): Action[] {
  const [row, labels] = [session.current, labelsOf(session)];
  if (!labels) return [];
  const was = row?.review.was;
  const giving = (label: Truth | undefined) =>
    row && label !== undefined ? () => session.decide(relabelling(row, label)) : undefined;
  const keep = { key: 'K', title: was === undefined ? 'Keep' : `Keep ${truthText(was)}`, act: giving(was) };
  const choose = { key: 'C', title: 'Choose…', hint: 'Choose another label', act: row && (() => open('label')) };
  // A verdict has no model's label to accept, so the key gives the opposite verdict.
  const isVerdict = CORRECTED[task] === 'verdict';
  const others = labels.choices.filter((choice) => choice !== was);
  const offered = row && (isVerdict ? others.at(0) : modelsLabel(row.row, labels));
  const verb = isVerdict ? 'Change to' : 'Accept';
  return [
    { key: 'A', title: offered === undefined ? 'Accept' : `${verb} ${truthText(offered)}`, act: giving(offered) },
    keep,
    choose,
  ];
}

export function rowActions(session: ReviewSession, open: (box: Box) => void): Action[] {
  const row = session.current;
  const exclude = !row?.review.isExcluded;
  return [
    {
      key: 'X',
      title: exclude ? 'Exclude' : 'Include',
      hint: 'An excluded row counts in no number',
      act: row && (() => session.decide({ exclude }, exclude ? 'move on' : 'stay')),
    },
    { key: 'T', title: 'Tag…', act: row && (() => open('tag')) },
    { key: 'N', title: 'Note…', act: row && (() => open('note')) },
  ];
}

export function moveActions(session: ReviewSession): Action[] {
  return [
    { key: 'Z', title: 'Undo', act: session.steps.length > 0 ? () => session.undo() : undefined },
    { key: 'ArrowLeft', title: 'Back', act: session.canGoBack ? () => session.move(-1) : undefined },
    { key: 'ArrowRight', title: 'Skip', act: session.current && (() => session.move(1)) },
  ];
}

/** Adds a tag and moves on, or removes one that the row has. */
export function toggleTag(session: ReviewSession, tag: string): void {
  if (session.current?.review.tags.includes(tag)) session.decide({ removeTags: [tag] }, 'stay');
  else session.decide({ addTags: [tag] });
}

export function tagActions(session: ReviewSession, tags: readonly string[]): Action[] {
  return tags.slice(0, 9).map((tag, place) => ({
    key: String(place + 1),
    title: session.current?.review.tags.includes(tag) ? `✓ ${tag}` : tag,
    act: session.current && (() => toggleTag(session, tag)),
  }));
}
