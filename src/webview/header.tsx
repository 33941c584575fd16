import { describeFilter } from '../shared/choices';
import type { PanelState } from '../shared/messages';
import { modelIndex, type Result } from '../shared/result';
import type { Status } from '../shared/state';
import { countText, fileName, percentText, plural } from '../shared/text';
import { useLink } from './link';
import type { PickerField } from './reading/question';
import { groupName } from './slices/slicing';

interface Props {
  readonly state: PanelState;
  readonly onPick: (field: PickerField) => void;
}

/** The file's name, its state, and how it was read, each part a link that changes it. */
export function Header({ state, onPick }: Props) {
  const { send, isLive } = useLink();
  const { name, path, status, result, focused, narrowed, preferences } = state;
  const share = status.is === 'reading' ? status.share : undefined;
  return (
    <header>
      <div class="title">
        <h1 title={result ? `${path} (${result.reading.format})` : path}>{name}</h1>
        <span class={`state ${status.is}`} role="status">
          {isLive ? stateText(status, result !== undefined) : 'Cutoff report'}
        </span>
        {share !== undefined && (
          <button class="link" onClick={() => send({ type: 'cancel' })}>
            Cancel
          </button>
        )}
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
      {narrowed && (
        <p class="narrowed">
          Only {narrowed.column} = <strong>{groupName(narrowed.value)}</strong>{' '}
          <button class="link" onClick={() => send({ type: 'narrow' })}>
            Show all {plural(narrowed.of, 'row')}
          </button>
        </p>
      )}
      {focused && (
        <button class="link back" onClick={() => send({ type: 'focus' })}>
          ← All {result?.task === 'multilabel' ? 'labels' : 'classes'}
        </button>
      )}
    </header>
  );
}

function stateText(status: Status, hasResult: boolean): string {
  switch (status.is) {
    case 'reading':
      return status.share === undefined ? 'reading…' : `reading ${Math.round(status.share * 100)}%`;
    case 'ready':
      return status.settled ? 'watching' : 'still being written';
    case 'failed':
      return hasResult ? 'stale' : '';
  }
}

interface Part {
  readonly field: PickerField;
  readonly text: string;
  readonly after?: string;
  readonly hint: string;
}

function partsOf({ rows, truth, reading }: Result, shown: Result, modelName: string | undefined): Part[] {
  const model = modelIndex(shown, modelName);
  const filters = reading.where ? ` where ${reading.where.map(describeFilter).join(', ')}` : '';
  const truthPart = (): Pick<Part, 'text' | 'after'> => {
    if (shown.task !== 'binary') {
      return {
        text: truth,
        after: ` ${truth.includes(', ') ? 'have' : 'has'} ${countText(shown.models[model].classes.length)} ${shown.task === 'multiclass' ? 'classes' : 'labels'}`,
      };
    }
    const { tp, fn } = shown.models[model];
    const text = truth.includes(', ') ? shown.positive : `${truth} = ${shown.positive}`;
    return { text, after: ` in ${countText(tp + fn)} (${percentText(shown.baseline.prevalence)})` };
  };
  const parts: (Part | false)[] = [
    { field: 'where', text: plural(rows, 'row') + filters, hint: 'Filter the rows' },
    { field: 'truth', ...truthPart(), hint: 'Change the truth or the positive class' },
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
