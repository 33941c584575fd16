import { useContext, useState } from 'preact/hooks';
import { TAGS_COLUMN } from '../../shared/corrections';
import { valueAt } from '../../shared/metrics';
import type { Result } from '../../shared/result';
import { headlineOf } from '../../shared/summary';
import { ROW_NOUNS, rowCountText } from '../../shared/task-kinds';
import { countText, fileName, metricText, plural, shorten } from '../../shared/text';
import type { Narrowed } from '../../shared/view';
import { narrowingTo } from '../slices/slicing';
import { Link } from '../ui/link';
import { CORRECTED } from './corrected';
import { ReviewContext } from './use-review';

interface Props {
  readonly result: Result;
  readonly modelName: string | undefined;
  readonly narrowed: Narrowed | undefined;
}

const FIRST_TAGS = 6;

/** What the corrections have changed. A report has only the counts, because its slider cannot move the uncorrected figure. */
export function CorrectionsLine({ result, modelName, narrowed }: Props) {
  const review = useContext(ReviewContext);
  const [showsAllTags, setShowsAllTags] = useState(false);
  const { corrections, task, reading } = result;
  if (!corrections) return null;
  const { relabelled, excluded, stale, tags } = corrections;
  const counts = [
    relabelled > 0 && `${plural(relabelled, CORRECTED[task] ?? 'label')} corrected`,
    excluded > 0 && `${rowCountText(excluded, task)} excluded`,
    stale > 0 && `${plural(stale, 'stale correction')} not applied`,
  ].filter((count) => count !== false);
  if (!review && counts.length === 0) return null;
  const { name, main } = headlineOf(result, modelName);
  const uncorrected = valueAt(
    result.models.find((model) => model.name === name),
    `uncorrected.${main.path}`,
  );
  const isChanged = relabelled + excluded > 0;
  const otherSlices = narrowed?.slices.filter(({ column }) => column !== TAGS_COLUMN) ?? [];
  const shownTags = showsAllTags ? tags : tags.slice(0, FIRST_TAGS);
  return (
    <div class="corrections">
      <p>
        {counts.join(', ') || 'No label is changed'}
        {review && isChanged && typeof uncorrected === 'number' && (
          <>
            : {main.label} <strong>{metricText(main.value)}</strong>, uncorrected{' '}
            <strong>{metricText(uncorrected)}</strong>
          </>
        )}
        .{' '}
        {review && (
          <>
            <Link title={reading.corrections && fileName(reading.corrections)} sends={{ type: 'open-corrections' }}>
              Open corrections
            </Link>{' '}
            {isChanged && <Link sends={{ type: 'export-corrected' }}>Save corrected labels</Link>}
          </>
        )}
      </p>
      {review && isChanged && (
        <p class="hint">
          Correcting only one model's errors flatters that model.{' '}
          {CORRECTED[task] && (
            <button class="link" onClick={() => review.start()}>
              Review a sample of the {ROW_NOUNS[task][1]} it got right
            </button>
          )}
        </p>
      )}
      {review && tags.length > 0 && (
        <p class="hint tags">
          Tags:{' '}
          {shownTags.map(({ tag, rows }) => (
            <Link
              key={tag}
              title={`Show only the ${ROW_NOUNS[task][1]} tagged ${tag}`}
              sends={narrowingTo([...otherSlices, { column: TAGS_COLUMN, value: tag }])}
            >
              {shorten(tag, 30)} ({countText(rows)})
            </Link>
          ))}
          {shownTags.length < tags.length && (
            <button class="link" onClick={() => setShowsAllTags(true)}>
              and {countText(tags.length - shownTags.length)} more
            </button>
          )}
        </p>
      )}
    </div>
  );
}
