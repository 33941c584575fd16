import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Result } from '../../shared/result';
import { ROW_NOUNS } from '../../shared/task-kinds';
import { countText, plural, shorten } from '../../shared/text';
import { LineLink } from '../rows/cells';
import { ItemViewContext } from '../rows/item-view';
import { scoreText } from '../rows/outcome-text';
import { RowContent } from '../rows/whole-row';
import { labelActions, moveActions, rowActions, tagActions, type Action, type Box } from './actions';
import { TypingBox } from './boxes';
import { DecisionNote } from './decision-note';
import { decisionText, identityOf, isDecided } from './decisions';
import type { QueuedRow } from './queued-row';
import type { ReviewSession } from './session';
import { UnsavedNotice } from './unsaved-notice';
import { useKeys } from './use-keys';
import type { Review } from './use-review';

interface Props {
  readonly review: Review;
  readonly session: ReviewSession;
  readonly result: Result;
}

/** The Errors tab during a review: one row at a time, under the buttons that decide about it. */
export function ReviewTab({ review: { writer, stop }, session, result }: Props) {
  const root = useRef<HTMLElement>(null);
  const [box, setBox] = useState<Box>();
  const { current, reviewing, problem, steps } = session;
  const focus = () => root.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    // Someone who is moving along the tabs with the arrows keeps the focus.
    if (document.activeElement?.role !== 'tab') focus();
    // With the curve folded, the numbers stay pinned above the tabs.
    (root.current?.closest('.folded .view') ?? root.current?.closest('.tabs'))?.scrollIntoView();
  }, [session]);
  // A tag keeps its digit, although the counts change.
  const known = useMemo(() => new Set<string>(), [session]);
  for (const { tag } of result.corrections?.tags ?? []) known.add(tag);
  for (const tag of steps.at(-1)?.row.review.tags ?? []) known.add(tag);
  const tags = [...known];

  const finish = () => {
    root.current?.closest('.tabs')?.querySelector<HTMLElement>('[role=tab][aria-selected=true]')?.focus();
    stop();
  };
  const groups = (): Action[][] => [
    labelActions(session, result.task, setBox),
    [...rowActions(session, setBox), ...moveActions(session)],
    tagActions(session, tags),
  ];
  useKeys(root, (key, isHeld) => {
    if (box && key === 'Escape') close();
    if (box) return key === 'Escape';
    const act =
      key === 'Escape'
        ? finish
        : groups()
            .flat()
            .find((action) => action.key === key)?.act;
    if (!isHeld || key.startsWith('Arrow')) act?.();
    return act !== undefined;
  });
  const button = ({ key, title, hint, act }: Action) => (
    <button
      key={key}
      class="secondary"
      title={hint ?? title}
      aria-keyshortcuts={key}
      disabled={!act}
      onClick={() => {
        setBox(undefined);
        focus();
        act?.();
      }}
    >
      <kbd aria-hidden>{KEY_NAMES[key] ?? key}</kbd> {title}
    </button>
  );
  const close = () => {
    setBox(undefined);
    focus();
  };

  const whyNot = reviewing && 'whyNot' in reviewing ? reviewing.whyNot : undefined;
  const last = steps.at(-1)?.row.review;
  const decided = new Set(steps.flatMap(({ row }) => (isDecided(row.review) ? row : [])));
  const [noun, nouns] = ROW_NOUNS[result.task];
  return (
    <section class="rows review" aria-label="Review" tabIndex={-1} ref={root}>
      <div class="rows-head">
        {whyNot ? <h2>Review</h2> : <ListMenu session={session} />}
        {button({ key: 'Escape', title: 'Done', hint: 'Go back to the list', act: finish })}
      </div>
      {whyNot ? (
        <p class="remark">{whyNot}</p>
      ) : (
        <>
          {groups().map((actions, group) => (
            <div key={group} class={`review-keys ${['labels', 'others', 'tags'][group]}`}>
              {actions.map(button)}
            </div>
          ))}
          <p class="hint last-step" role="status">
            {last
              ? `${plural(decided.size, noun, nouns)} reviewed. ${shorten(last.key, 24)}: ${decisionText(last) || (last.note ? 'note written' : 'no decision')}`
              : 'Each decision is saved at once.'}
          </p>
          <UnsavedNotice writer={writer} />
          {box && current && (
            <TypingBox
              key={box + identityOf(current.review)}
              box={box}
              session={session}
              row={current}
              tags={tags}
              close={close}
            />
          )}
          {current ? (
            <RowUnderReview key={identityOf(current.review)} queued={current} />
          ) : problem ? (
            <p class="remark">
              {problem.message}{' '}
              <button class="link" onClick={() => void session.listAhead()}>
                Try again
              </button>
            </p>
          ) : (
            <p>{session.isFinished ? `No ${nouns} are left to review in this list.` : `Listing ${nouns}…`}</p>
          )}
        </>
      )}
    </section>
  );
}

const KEY_NAMES: Partial<Record<string, string>> = { ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc' };

function ListMenu({ session }: { session: ReviewSession }) {
  const { lists, list, totals } = session;
  const textOf = (index: number) => {
    const total = totals.get(index);
    return lists[index].title + (total === undefined ? '' : ` (${countText(total)})`);
  };
  const offered = [...lists.keys()].filter((index) => index === list || totals.get(index) !== 0);
  if (offered.length === 1) return <h2>{textOf(list)}</h2>;
  return (
    <select
      aria-label="Rows to review"
      value={String(list)}
      onChange={({ currentTarget }) => {
        session.switchTo(Number(currentTarget.value));
        // In a menu, the keys of the review would choose another list.
        currentTarget.closest('section')?.focus({ preventScroll: true });
      }}
    >
      {offered.map((index) => (
        <option key={index} value={String(index)}>
          {textOf(index)}
        </option>
      ))}
    </select>
  );
}

function RowUnderReview({ queued: { row, review, details, origin, loadMedia } }: { queued: QueuedRow }) {
  const hasItems = useContext(ItemViewContext) !== undefined;
  return (
    <article>
      <h3>
        <span class="row-key">{shorten(review.key, 60)}</span>{' '}
        {origin.isCurrent() && (
          <span class="hint">
            {row.line === undefined ? 'row' : 'line'} <LineLink row={row} />
          </span>
        )}
      </h3>
      {!hasItems && (
        <p class="outcome">
          Labelled <strong>{row.truth || 'none'}</strong>, predicted <strong>{row.predicted || 'none'}</strong>{' '}
          <span class="hint">{scoreText(row.score)}</span>
        </p>
      )}
      <DecisionNote review={review} />
      <RowContent page={origin.page} row={row} details={details} search="" media={{ load: loadMedia }} />
    </article>
  );
}
