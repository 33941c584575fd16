import { Fragment } from 'preact';
import { conditionsOf, conditionWords, slicesText } from '../../shared/scope';
import { rowCountText, type TaskKind } from '../../shared/task-kinds';
import type { Narrowed } from '../../shared/view';
import { useHost } from '../host';
import { Link } from '../ui/link';
import { narrowingTo } from './slicing';

/** Names the slices to which the panel is narrowed, with a way out of each and of all. */
export function NarrowedNote({ narrowed: { slices, of }, task }: { narrowed: Narrowed; task: TaskKind }) {
  const { isLive } = useHost();
  const conditions = conditionsOf(slices);
  return (
    <p class="narrowed">
      Only{' '}
      {conditions.map((condition, index) => {
        const { column, operator, value } = conditionWords(condition);
        const sharesColumn = slices.some((slice) => slice.column === column && !condition.includes(slice));
        const widen = sharesColumn ? `Remove ${slicesText(condition)}` : `Show every ${column}`;
        return (
          <Fragment key={slicesText(condition)}>
            <span>
              {index > 0 && 'and '}
              {column} {operator} <strong>{value}</strong>
              {isLive && conditions.length > 1 && (
                <Link
                  data-widens
                  title={widen}
                  aria-label={widen}
                  sends={narrowingTo(conditions.toSpliced(index, 1).flat())}
                >
                  ×
                </Link>
              )}
            </span>{' '}
          </Fragment>
        );
      })}
      {isLive ? <Link sends={narrowingTo([])}>Show all {rowCountText(of, task)}</Link> : `of ${rowCountText(of, task)}`}
    </p>
  );
}
