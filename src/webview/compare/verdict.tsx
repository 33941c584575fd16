import { useContext } from 'preact/hooks';
import {
  calibrationText,
  deltaText,
  dominanceText,
  evidenceText,
  verdictWords,
  type ClassChange,
  type Comparison,
} from '../../shared/comparison';
import type { Against } from '../../shared/queries';
import { labelShortener } from '../../shared/short-names';
import { ROW_NOUNS } from '../../shared/task-kinds';
import { plural } from '../../shared/text';
import { useAnswer, useHost } from '../host';
import { ItemViewContext } from '../rows/item-view';
import { WorseSlices } from '../slices/findings';
import { metricColumn, SortableTable, TABLE_LABEL_LENGTH } from '../ui/sortable-table';

export type Change = 'fixed' | 'broken';

interface Props {
  readonly names: { readonly base: string; readonly candidate: string };
  readonly model: number;
  readonly against: Against;
  readonly revision: string;
  /** Absent if the slices where the model got worse are not to be searched for. */
  readonly searchRevision: string | undefined;
  /** The list of rows that is open below. */
  readonly opened: Change | undefined;
  readonly onOpen: (change: Change) => void;
  readonly onRemove: (() => void) | undefined;
}

/** Shows the verdict (better, worse or too close to call) and the evidence for it. */
export function VerdictCard(props: Props) {
  const { names, model, against, revision, searchRevision, onRemove } = props;
  const { answer, problem, isCurrent } = useAnswer({ kind: 'compare', model, against }, revision);
  const comparison = answer?.comparison;
  // An unpaired comparison already says that the rows differ.
  const remarks = answer?.problems.filter(
    ({ code }) => !comparison?.unpaired || (code !== 'unmatched-ids' && code !== 'truth-differs'),
  );
  return (
    <section class="verdict" aria-busy={!isCurrent}>
      {onRemove && (
        <button class="link remove" aria-label={`Remove ${names.base}`} onClick={onRemove}>
          Remove
        </button>
      )}
      <h2>
        {names.candidate} against {names.base}:{' '}
        {comparison ? `${verdictWords(comparison)}.` : problem ? 'no verdict.' : 'working it out…'}
      </h2>
      {problem && <p>{problem.message}</p>}
      {comparison && (
        <>
          <p>
            {evidenceText(comparison)} {dominanceText(comparison, names)}
          </p>
          {comparison.calibration && <p>{calibrationText(comparison.calibration, names)}</p>}
          <Changes {...props} comparison={comparison} />
        </>
      )}
      {comparison && isCurrent && comparison.broken !== 0 && searchRevision && (
        <WorseSlices model={model} against={against} revision={searchRevision} />
      )}
      {remarks?.map(({ message }) => (
        <p key={message} class="remark">
          {message}
        </p>
      ))}
      {comparison?.classes && <ClassChanges changes={comparison.classes} />}
    </section>
  );
}

function Changes({ comparison: { fixed, broken }, opened, onOpen }: Props & { comparison: Comparison }) {
  const { isLive } = useHost();
  const items = useContext(ItemViewContext);
  const [one, several] = items ? ROW_NOUNS[items.task] : ['row', 'rows'];
  if (fixed === null || broken === null) return null;
  const link = (change: Change, count: number) => {
    const text = `${plural(count, `${one} is`, `${several} are`)} ${change}`;
    if (count === 0 || !isLive) return text;
    return (
      <button class="link" aria-expanded={opened === change} onClick={() => onOpen(change)}>
        {text}
      </button>
    );
  };
  return (
    <p>
      {isLive ? '' : 'At the thresholds that this report was made with, '}
      {link('fixed', fixed)} and {link('broken', broken)}.
    </p>
  );
}

function ClassChanges({ changes }: { changes: readonly ClassChange[] }) {
  const moved = changes.filter(({ delta }) => delta !== 0).sort((a, b) => Math.abs(b.delta) - Math.abs(a.delta));
  if (moved.length === 0) return null;
  const shortLabel = labelShortener(changes.map(({ label }) => label));
  return (
    <SortableTable<ClassChange>
      label="The change in each class's F1"
      rows={moved}
      pageSize={6}
      columns={[
        {
          title: 'F1 of',
          value: () => 0,
          show: ({ label }) => (
            <span class="clipped" title={label}>
              {shortLabel(label, TABLE_LABEL_LENGTH)}
            </span>
          ),
        },
        metricColumn('base', ({ base }) => base),
        metricColumn('this', ({ candidate }) => candidate),
        { title: 'change', value: ({ delta }) => delta, show: ({ delta }) => deltaText(delta) },
      ]}
    />
  );
}
