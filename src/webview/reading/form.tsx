import { useState } from 'preact/hooks';
import type { ReadOptions } from '../../shared/options';
import type { Result } from '../../shared/result';
import { TASK_KINDS } from '../../shared/task-kinds';
import { fileName } from '../../shared/text';
import type { PreviewColumn } from '../../shared/view';
import { useHost } from '../host';
import { viewOf } from '../tasks/views';
import { AddFilter, FilterChips } from '../ui/filters';
import { BoxChoices } from './box-choices';
import { Choice, type Option } from './choice';
import { chosenModel, modelOptions, modelReadOptions } from './model-options';
import type { PickerField } from './question';

interface Props {
  readonly readOptions: ReadOptions;
  /** The result with these read options, if the file can be read. */
  readonly result: Result | undefined;
  readonly question: PickerField | undefined;
  readonly columns: readonly PreviewColumn[];
  readonly truthColumns: readonly PreviewColumn[];
  readonly truth: PreviewColumn | undefined;
}

/** A control for each read option. Each change applies at once. */
export function Form({ readOptions, result, question, columns, truthColumns, truth }: Props) {
  const { send } = useHost();
  const choose = (change: ReadOptions) => send({ type: 'choose', readOptions: { ...readOptions, ...change } });
  const reading = result?.reading;
  const own = columns.filter(({ inLabelsFile }) => !inLabelsFile);
  const hasLabelsFile = own.length < columns.length;
  const classes = result?.models[0].classes?.map(({ label }) => label) ?? truth?.values ?? [];
  const positive = result?.positive;
  const has = (field: PickerField | 'direction') =>
    (result && viewOf(result).pickerFields)?.includes(field) ?? question !== 'imageSize';
  const filters = readOptions.where ?? reading?.where ?? [];
  const numeric = options(
    columns.filter(
      ({ kind, values }) => kind === 'scores' || kind === 'either' || values.every((value) => /^\d/.test(value)),
    ),
  );
  const flags = truthColumns
    .filter(({ kind, values }) => kind === 'labels' && values.length <= 3)
    .map(({ name }) => name);
  const listed = (readOptions.truth ?? result?.truth ?? '').split(', ').filter((name) => flags.includes(name));
  const [ticked, setTicked] = useState<readonly string[]>();
  const several = ticked ?? (readOptions.truth !== undefined && listed.length > 1 ? listed : undefined);
  const lowerIsPositive = readOptions.lowerIsPositive ?? reading?.lowerIsPositive ?? false;

  const choosePositive = (value: string | undefined) => {
    // A single score still measures the same class, so choosing the other class as positive flips the direction.
    const flipsDirection = value === result?.negative && !reading?.scoresByClass;
    choose({
      positive: value,
      lowerIsPositive:
        value === undefined ? undefined : flipsDirection ? !lowerIsPositive : readOptions.lowerIsPositive,
    });
  };

  return (
    <div class="form">
      <Choice
        field="task"
        label="Task"
        chosen={named(readOptions.task)}
        inferred={result?.task}
        isAsked={question === 'task'}
        options={TASK_KINDS.map(optionOf)}
        onChange={(task) => choose({ task: TASK_KINDS.find((kind) => kind === task), query: undefined })}
      />
      {(question === 'query' ||
        readOptions.query !== undefined ||
        (result && viewOf(result).pickerFields?.includes('query'))) && (
        <Choice
          field="query"
          label="Query"
          chosen={named(readOptions.query)}
          inferred={undefined}
          isAsked={question === 'query'}
          options={options(own)}
          onChange={(query) => choose({ query })}
        />
      )}
      <Choice
        field="truth"
        label="Truth"
        chosen={several ? SEVERAL : named(readOptions.truth)}
        inferred={result?.truth}
        isAsked={question === 'truth'}
        options={[...options(truthColumns), ...(flags.length > 1 ? [SEVERAL] : [])]}
        onChange={(value) => {
          setTicked(value === SEVERAL.value ? listed : undefined);
          if (value !== SEVERAL.value) choose({ truth: value, positive: undefined });
        }}
      />
      {several && (
        <TruthColumns
          names={flags}
          ticked={several}
          onChange={(names) => {
            setTicked(names);
            if (names.length > 1) choose({ truth: names.join(', '), positive: undefined });
          }}
        />
      )}
      <Choice
        field="score"
        label="Score"
        chosen={chosenModel(readOptions)}
        inferred={result?.models.map(({ name }) => name).join(', ')}
        isAsked={question === 'score'}
        options={modelOptions(own.filter((column) => column !== truth))}
        onChange={(value) => choose(modelReadOptions(value))}
      />
      {has('positive') && (
        <Choice
          field="positive"
          label="Positive class"
          chosen={named(readOptions.positive)}
          inferred={result && (positive ?? 'all classes')}
          isAsked={question === 'positive'}
          options={classes.slice(0, 1000).map(optionOf)}
          onChange={choosePositive}
        />
      )}
      {has('direction') && (
        <>
          <label for="pick-direction">Direction</label>
          <select
            id="pick-direction"
            value={lowerIsPositive ? 'lower' : 'higher'}
            onChange={(event) => choose({ lowerIsPositive: event.currentTarget.value === 'lower' })}
          >
            <option value="higher">higher scores are positive</option>
            <option value="lower">lower scores are positive</option>
          </select>
        </>
      )}
      {(question === 'imageSize' || (result && has('imageSize') && viewOf(result).pickerFields)) && (
        <BoxChoices readOptions={readOptions} choose={choose} />
      )}
      <label for="pick-where">Only rows where</label>
      <div class="filters">
        <FilterChips filters={filters} onChange={(where) => choose({ where })} />
        <AddFilter
          id="pick-where"
          placeholder={filters.length > 0 ? 'and…' : 'all rows'}
          columns={columns}
          onAdd={(filter) => choose({ where: [...filters, filter] })}
        />
      </div>
      {(['weight', 'count'] as const).filter(has).map((what) => (
        <Choice
          key={what}
          field={what}
          label={what === 'weight' ? 'Weight' : 'Row count'}
          chosen={named(readOptions[what])}
          inferred={reading?.[what] ?? 'none'}
          options={[{ value: '', text: 'none' }, ...numeric]}
          onChange={(value) => choose({ [what]: value })}
        />
      ))}
      <Choice
        field="group"
        label="Group"
        chosen={named(readOptions.group)}
        inferred={reading?.group ?? 'none'}
        isAsked={question === 'group'}
        options={[
          { value: '', text: 'none' },
          ...options(columns.filter((column) => column.kind !== 'scores' && column !== truth)),
        ]}
        onChange={(group) =>
          choose({
            group,
            aggregate: group ? readOptions.aggregate : reading?.aggregate && group === '' ? 'none' : undefined,
          })
        }
      />
      {has('modelColumn') && (
        <Choice
          field="modelColumn"
          label="Model column"
          chosen={named(readOptions.modelColumn)}
          inferred={reading?.modelColumn ?? 'none'}
          options={[
            { value: '', text: 'none' },
            ...options(own.filter((column) => column.values.length > 1 && column !== truth)),
          ]}
          onChange={(modelColumn) => choose({ modelColumn })}
        />
      )}
      <label for="pick-missing">No prediction</label>
      <select
        id="pick-missing"
        value={readOptions.missing ?? reading?.missing ?? 'skip'}
        onChange={(event) => choose({ missing: event.currentTarget.value === 'wrong' ? 'wrong' : 'skip' })}
      >
        <option value="skip">leave the row out</option>
        <option value="wrong">count it as an error</option>
      </select>
      <span>Labels file</span>
      <span class="inline">
        <button class="link" onClick={() => send({ type: 'choose-labels' })}>
          {fileName(readOptions.labels || reading?.labels || 'Choose…')}
        </button>
        {(hasLabelsFile || readOptions.labels) && (
          <button class="link" onClick={() => choose({ labels: '', truth: undefined, id: undefined })}>
            Remove
          </button>
        )}
      </span>
      {hasLabelsFile && (
        <Choice
          field="id"
          label="Pair rows by"
          chosen={named(readOptions.id)}
          inferred={result && (reading?.id ?? 'position')}
          isAsked={question === 'id'}
          options={options(own)}
          onChange={(id) => choose({ id })}
        />
      )}
    </div>
  );
}

/** No column can have this value as its name. */
const SEVERAL: Option = { value: '', text: 'several columns, one for each label…' };

function TruthColumns({
  names,
  ticked,
  onChange,
}: {
  names: readonly string[];
  ticked: readonly string[];
  onChange: (names: string[]) => void;
}) {
  return (
    <div class="ticks-list" role="group" aria-label="The columns of the truth">
      {names.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={ticked.includes(name)}
            onChange={() => onChange(names.filter((own) => (own === name) !== ticked.includes(own)))}
          />{' '}
          {name}
        </label>
      ))}
    </div>
  );
}

function optionOf(name: string): Option {
  return { value: name, text: name };
}

function named(name: string | undefined): Option | undefined {
  return name === undefined ? undefined : optionOf(name);
}

function options(columns: readonly PreviewColumn[]): Option[] {
  return columns.map(({ name }) => optionOf(name));
}
