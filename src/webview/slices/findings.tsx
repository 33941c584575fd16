import type { Against } from '../../shared/queries';
import { slicesText } from '../../shared/scope';
import { plural, quoteList } from '../../shared/text';
import type { Narrowed } from '../../shared/view';
import type { Findings } from '../../shared/weak-slices';
import { useHost } from '../host';
import { Link } from '../ui/link';
import { narrowingTo } from './slicing';
import { useFindings } from './use-findings';

interface Props {
  readonly model: number;
  readonly revision: string;
}

/** The slices of the whole file where a model does clearly worse than expected. */
export function WeakSlices({ model, revision, narrowed }: Props & { narrowed: Narrowed | undefined }) {
  const { search, cancel, restart } = useFindings({ kind: 'findings', model }, revision);
  const { isLive } = useHost();
  const place = narrowed ? ' in the whole file' : '';
  const shown = search.is === 'done' ? search.findings : search.is === 'running' ? search.earlier : undefined;
  const isRunning = search.is === 'running';
  return (
    <section class="findings" aria-label="Weak slices" data-found={search.is === 'done' || undefined}>
      <p class="hint">
        <span role="status">
          {isRunning && 'Searching for weak slices…'}
          {search.is === 'cancelled' && 'The search for weak slices was cancelled.'}
          {search.is === 'failed' && search.problem.message}
          {search.is === 'done' && outcomeText(search.findings, place)}
        </span>{' '}
        {isLive && search.is !== 'done' && (
          <button class="link" onClick={isRunning ? cancel : restart}>
            {isRunning ? 'Cancel' : 'Search again'}
          </button>
        )}
      </p>
      {search.is === 'done' && search.findings.unread && (
        <p class="hint">There was no room to search {quoteList(search.findings.unread)}.</p>
      )}
      {shown && <FindingList findings={shown} isOutdated={isRunning} narrowed={narrowed} />}
    </section>
  );
}

/** The slices where a model does clearly worse than its base. Until there is one, it shows nothing. */
export function WorseSlices({ model, against, revision }: Props & { against: Against }) {
  const { search } = useFindings({ kind: 'findings', model, against }, revision);
  if (search.is !== 'done' || search.findings.slices.length === 0) return null;
  return (
    <section class="findings" aria-label="Where it got worse">
      <p>It got clearly worse here:</p>
      <FindingList findings={search.findings} isOutdated={false} narrowed={undefined} />
    </section>
  );
}

function outcomeText({ slices, columns }: Findings, place: string): string {
  if (slices.length > 0)
    return `${plural(slices.length, 'slice does', 'slices do')} clearly worse than expected${place}:`;
  if (columns.length === 0) return 'There is no column to search for weak slices.';
  return `A search of ${quoteList(columns, 'and', 4)} found no weak slice${place}.`;
}

interface ListProps {
  readonly findings: Findings;
  /** Outdated findings only keep their room, so that the controls below them do not jump. */
  readonly isOutdated: boolean;
  readonly narrowed: Narrowed | undefined;
}

function FindingList({ findings, isOutdated, narrowed }: ListProps) {
  const { isLive } = useHost();
  if (findings.slices.length === 0) return null;
  return (
    <ol class={isOutdated ? 'outdated' : undefined}>
      {findings.slices.map(({ text, filters }) => {
        const scope = slicesText(filters);
        const isShown = narrowed !== undefined && slicesText(narrowed.slices) === scope;
        return (
          <li key={scope} aria-current={isShown}>
            {isLive ? (
              <Link title={`Narrow the panel to ${scope}`} sends={narrowingTo(filters)}>
                {text}
              </Link>
            ) : (
              text
            )}
          </li>
        );
      })}
    </ol>
  );
}
