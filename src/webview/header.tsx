import { describeFilter } from '../shared/filter';
import { groupNoun, rowsText } from '../shared/groups-text';
import { incompleteText } from '../shared/incomplete';
import type { PanelState } from '../shared/messages';
import type { PickerField } from '../shared/problem';
import { otherLinesText } from '../shared/remarks';
import { modelIndex, type Result } from '../shared/result';
import { countText, fileName, plural } from '../shared/text';
import { useChoose, useHost } from './host';
import { CorrectionsLine } from './review/corrections-line';
import { NarrowedNote } from './slices/narrowed-note';
import { viewOf } from './tasks/views';
import { Link } from './ui/link';

interface Props {
  readonly state: PanelState;
  readonly onPick: (field: PickerField) => void;
}

/** Shows the file's name, its status and how it was read. Each read option is a link that opens the picker. */
export function Header({ state, onPick }: Props) {
  const { send, isLive } = useHost();
  const { name, path, status, result, focused, narrowed, preferences, incomplete } = state;
  const share = status.is === 'reading' ? status.share : undefined;
  return (
    <header>
      <div class="title">
        <h1 title={result ? `${path} (${result.reading.format})` : path}>{name}</h1>
        <span class={`state ${status.is}`} role="status">
          {isLive ? stateText(state) : 'Cutoff report'}
        </span>
        {share !== undefined && <Link sends={{ type: 'cancel' }}>Cancel</Link>}
      </div>
      {share !== undefined && <progress value={share} aria-label="Reading" />}
      {result && (
        <p class="reading">
          {partsOf(result, focused ?? result, preferences.model).map(({ text, after, field, hint }) => (
            <span key={field}>
              {isLive ? (
                <button class="link" title={hint} onClick={() => onPick(field)}>
                  {text}
                </button>
              ) : (
                text
              )}
              {after}
            </span>
          ))}
        </p>
      )}
      {result && isLive && <GroupSwitch result={result} />}
      {result?.reading.pooled && (
        <p class="narrowed" title={result.reading.pooled.join('\n')}>
          Pooled with {plural(result.reading.pooled.length, 'other file')}{' '}
          {isLive && <Link sends={{ type: 'unpool' }}>Show this file alone</Link>}
        </p>
      )}
      {narrowed && result && <NarrowedNote narrowed={narrowed} task={result.task} />}
      {result && (
        <CorrectionsLine
          result={focused?.corrections ? focused : result}
          modelName={preferences.model}
          narrowed={narrowed}
        />
      )}
      {preferences.setAside && (
        <p class="remark">
          This run has the leaderboard's settings until you close it.{' '}
          <Link sends={{ type: 'restore-choices' }}>Go back to mine</Link>{' '}
          <Link sends={{ type: 'keep-choices' }}>Keep these</Link>
        </p>
      )}
      {incomplete && isLive && status.is !== 'failed' && (
        <p class="remark">
          {incompleteText(incomplete)} <Link sends={{ type: 'mark-complete' }}>Mark as complete</Link>
        </p>
      )}
      {state.caveat && <p class="remark">{state.caveat}</p>}
      {result && focused && (
        <button class="link back" onClick={() => send({ type: 'options', unset: ['focus'] })}>
          ← All {viewOf(result).classesNoun}
        </button>
      )}
    </header>
  );
}

/** One click between evaluating the rows and evaluating their groups. */
function GroupSwitch({ result: { reading, baseline } }: { result: Result }) {
  const choose = useChoose();
  if (reading.group === undefined || !baseline) return null;
  const noun = groupNoun(reading.group);
  const titles = { none: 'each row', max: `each ${noun} by max`, mean: 'by mean' };
  return (
    <div class="legend" role="group" aria-label="What is evaluated">
      {(['none', 'max', 'mean'] as const).map((aggregate) => (
        <button
          key={aggregate}
          aria-pressed={aggregate === (reading.aggregate ?? 'none')}
          title={aggregate === 'none' ? undefined : `One row for each ${noun}, with the ${aggregate} of its scores`}
          onClick={() => choose({ aggregate })}
        >
          {titles[aggregate]}
        </button>
      ))}
    </div>
  );
}

function stateText({ status, result, incomplete }: PanelState): string {
  switch (status.is) {
    case 'reading':
      return status.share === undefined ? 'reading…' : `reading ${Math.round(status.share * 100)}%`;
    case 'ready':
      if (incomplete?.is === 'short') return 'unfinished';
      return status.settled && !incomplete ? 'watching' : 'still being written';
    case 'failed':
      return result ? 'stale' : '';
  }
}

interface Part {
  readonly field: PickerField;
  readonly text: string;
  readonly after?: string;
  readonly hint: string;
}

function partsOf(result: Result, shown: Result, modelName: string | undefined): Part[] {
  const { reading } = result;
  const model = modelIndex(shown, modelName);
  const filters = reading.where ? ` where ${reading.where.map(describeFilter).join(', ')}` : '';
  const passedOver = reading.lines && otherLinesText(reading.lines);
  const parts: (Part | false)[] = [
    {
      field: 'where',
      text: rowsText(result) + filters,
      after:
        (result.unlabelledRows ? ` and ${countText(result.unlabelledRows)} unlabelled` : '') +
        (passedOver ? ` (${passedOver})` : ''),
      hint: 'Filter the rows',
    },
    { field: 'truth', ...viewOf(shown).truthText(shown, model), hint: 'Change the truth or the positive class' },
    {
      field: 'score',
      text: shown.models[model].name,
      after: reading.lowerIsPositive ? ', lower is positive' : '',
      hint: 'Change the score or its direction',
    },
    reading.labels !== undefined && {
      field: 'id',
      text: fileName(reading.labels),
      after: ` by ${reading.id ?? 'position'}`,
      hint: 'Change the labels file or how rows pair',
    },
    reading.weight !== undefined && {
      field: 'weight',
      text: `weighted by ${reading.weight}`,
      hint: 'Change the weight',
    },
    reading.count !== undefined && { field: 'count', text: `counted by ${reading.count}`, hint: 'Change the count' },
  ];
  return parts.filter((part) => part !== false);
}
