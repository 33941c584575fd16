import { useEffect, useRef } from 'preact/hooks';
import type { Choices } from '../../shared/choices';
import type { PanelState } from '../../shared/messages';
import type { Fix } from '../../shared/problem';
import { fileName } from '../../shared/text';
import type { Preview } from '../../shared/view';
import { useLink } from '../link';
import { Choice, type Option } from './choice';
import { Filters } from './filters';
import { FirstRows } from './first-rows';

export type PickerField = (Fix & { kind: 'choose' })['what'];

interface Props {
  readonly state: PanelState;
  readonly preview: Preview;
  /** The one that gets the keyboard's focus. */
  readonly field: PickerField;
  readonly onDone: () => void;
}

/** Shows the first rows and asks which column is what. Each change applies at once, and is remembered. */
export function Picker({ state, preview, field, onDone }: Props) {
  const { send } = useLink();
  const { choices } = state.preferences;
  // A stale result says how the file used to be read, which is no guide now.
  const result = state.status.is === 'failed' ? undefined : state.result;
  const reading = result?.reading;
  const choose = (change: Choices) => send({ type: 'choose', choices: { ...choices, ...change } });
  const root = useRef<HTMLElement>(null);
  useEffect(() => root.current?.querySelector<HTMLElement>(`#pick-${field}`)?.focus({ preventScroll: true }), [field]);

  const { columns } = preview;
  const hasLabelsFile = columns.some(({ inLabelsFile }) => inLabelsFile);
  const options = (list: typeof columns): Option[] => list.map(({ name }) => ({ value: name, text: name }));
  const own = columns.filter(({ inLabelsFile }) => !inLabelsFile);
  const truthColumns = columns.filter(({ inLabelsFile }) => inLabelsFile === hasLabelsFile);
  const truth = truthColumns.find(({ name }) => name === (choices.truth ?? result?.truth));
  const classes =
    result && result.task !== 'binary' ? result.models[0].classes.map(({ label }) => label) : (truth?.values ?? []);
  const positive = result?.task === 'binary' ? result.positive : undefined;
  const numeric = options(
    columns.filter(({ kind, values }) => kind === 'scores' || values.every((value) => /^\d/.test(value))),
  );
  const model = choices.score?.length
    ? `score:${choices.score[0]}`
    : choices.predicted?.length
      ? `predicted:${choices.predicted[0]}`
      : undefined;
  const lowerIsPositive = choices.lowerIsPositive ?? reading?.lowerIsPositive ?? false;

  const chooseModel = (value: string | undefined) => {
    const name = value?.slice(value.indexOf(':') + 1) ?? '';
    // Each of the two overrides what `cutoff.json` says for the other.
    choose(
      value === undefined
        ? { score: undefined, predicted: undefined }
        : value.startsWith('score:')
          ? { score: [name], predicted: [] }
          : { score: [], predicted: [name] },
    );
  };
  const choosePositive = (value: string | undefined) => {
    // The one score stays the score of the same class, so the other class is at its other end.
    const turns = result?.task === 'binary' && value === result.negative && !result.reading.scoresByClass;
    choose({
      positive: value,
      lowerIsPositive: value === undefined ? undefined : turns ? !lowerIsPositive : choices.lowerIsPositive,
    });
  };

  return (
    <section
      class="picker"
      aria-label="How the file is read"
      ref={root}
      onKeyDown={(event) => event.key === 'Escape' && result && onDone()}
    >
      <FirstRows
        preview={preview}
        truth={truth}
        models={result?.models.map(({ name }) => name) ?? [...(choices.score ?? []), ...(choices.predicted ?? [])]}
      />
      <div class="form">
        <Choice
          id="pick-truth"
          label="Truth"
          value={choices.truth}
          inferred={result?.truth}
          options={options(truthColumns)}
          onChange={(value) => choose({ truth: value, positive: undefined })}
        />
        <Choice
          id="pick-score"
          label="Score"
          value={model}
          inferred={result?.models.map(({ name }) => name).join(', ')}
          options={[
            ...own
              .filter((column) => column !== truth && column.kind === 'scores')
              .map(({ name }) => ({ value: `score:${name}`, text: name })),
            ...own
              .filter((column) => column !== truth && column.kind !== 'scores')
              .flatMap(({ name, kind, values }) => [
                { value: `predicted:${name}`, text: `${name} (predicted labels)` },
                ...(kind === 'labels' && values.length > 2 && values.every((value) => /^-?\d/.test(value))
                  ? [{ value: `score:${name}`, text: `${name} (score)` }]
                  : []),
              ]),
          ]}
          onChange={chooseModel}
        />
        <Choice
          id="pick-positive"
          label="Positive class"
          value={choices.positive}
          inferred={result && (positive ?? 'all classes')}
          options={classes.slice(0, 1000).map((label) => ({ value: label, text: label }))}
          onChange={choosePositive}
        />
        <label for="pick-direction">Direction</label>
        <select
          id="pick-direction"
          value={lowerIsPositive ? 'lower' : 'higher'}
          onChange={(event) => choose({ lowerIsPositive: event.currentTarget.value === 'lower' })}
        >
          <option value="higher">higher scores are positive</option>
          <option value="lower">lower scores are positive</option>
        </select>
        <Filters
          columns={columns}
          filters={choices.where ?? reading?.where ?? []}
          onChange={(where) => choose({ where })}
        />
        {(['weight', 'count'] as const).map((what) => (
          <Choice
            key={what}
            id={`pick-${what}`}
            label={what === 'weight' ? 'Weight' : 'Row count'}
            value={choices[what]}
            inferred={reading?.[what] ?? 'none'}
            options={[{ value: '', text: 'none' }, ...numeric]}
            onChange={(value) => choose({ [what]: value })}
          />
        ))}
        <span>Labels file</span>
        <span class="inline">
          <button class="link" onClick={() => send({ type: 'choose-labels' })}>
            {fileName(choices.labels || reading?.labels || 'Choose…')}
          </button>
          {(hasLabelsFile || choices.labels) && (
            <button class="link" onClick={() => choose({ labels: '', truth: undefined, id: undefined })}>
              Remove
            </button>
          )}
        </span>
        {hasLabelsFile && (
          <Choice
            id="pick-id"
            label="Pair rows by"
            value={choices.id}
            inferred={result && (reading?.id ?? 'position')}
            options={options(own)}
            onChange={(id) => choose({ id })}
          />
        )}
      </div>
      <div class="actions">
        <button disabled={!state.result} onClick={onDone}>
          Done
        </button>
        {Object.values(choices).some((value) => value !== undefined) && (
          <>
            <button
              class="secondary"
              disabled={!result}
              title="Write these choices to cutoff.json"
              onClick={() => send({ type: 'save-choices' })}
            >
              Remember for the team
            </button>
            <button class="link" onClick={() => send({ type: 'forget' })}>
              Forget my choices
            </button>
          </>
        )}
        {reading?.config !== undefined && (
          <button class="link" onClick={() => send({ type: 'reveal', file: reading.config, line: 1 })}>
            Open cutoff.json
          </button>
        )}
      </div>
    </section>
  );
}
