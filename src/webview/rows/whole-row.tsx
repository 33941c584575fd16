import { useContext } from 'preact/hooks';
import type { Problem } from '../../shared/problem';
import { flatText, isPlainList, turnsOf, type PlainValue, type RowDetails, type ShownRow } from '../../shared/rows';
import { countText } from '../../shared/text';
import { useAnswer } from '../host';
import { ItemViewContext } from './item-view';
import { Marked } from './marked';
import { MediaView } from './media';
import { memberColumns, Members } from './members';
import { scoreText } from './outcome-text';
import type { CellsProps, RowsProps } from './use-open-row';
import { WrongLabels } from './wrong-labels';

/** An open row of a list. */
export function WholeRow({ model, revision, ...props }: RowsProps & { row: ShownRow }) {
  const { answer, problem } = useAnswer({ kind: 'row', model, index: props.row.index }, revision);
  return <RowContent {...props} details={answer} problem={problem} />;
}

interface ContentProps extends CellsProps {
  readonly row: ShownRow;
  /** Without them, the row shows its shortened cells. */
  readonly details: RowDetails | undefined;
  readonly problem?: Problem;
}

/** Every value of one row, with what each model makes of it. Its heading comes first, and long values before short ones. */
export function RowContent({ details: answer, problem, ...props }: ContentProps) {
  const { page, row, search } = props;
  const { columns } = page;
  const values = answer?.values.length === columns.length ? answer.values : row.cells;
  const items = useContext(ItemViewContext);
  const image = items?.picture ? columns.findIndex(({ kind }) => kind === 'image') : -1;
  const mediaAt = (column: number) => <MediaView {...props} column={column} isFullSize />;
  const heading = columns.findIndex(({ isHeading }) => isHeading);
  const ofMembers = row.group ? memberColumns(columns, row.group) : [];
  const detailsLead = items?.picture !== undefined || heading >= 0;
  const details = items?.details(row, search, image < 0 ? undefined : mediaAt(image));
  const fields = columns.flatMap(({ name, kind, isEvaluated }, index) => {
    if ((items && isEvaluated) || index === heading || ofMembers.includes(index)) return [];
    const value = values[index];
    const isMedia = index !== image && (kind === 'image' || kind === 'audio');
    const isLong = isMedia || flatText(value).length > 40 || turnsOf(value) !== undefined;
    const element = (
      <div key={index} class={isLong ? 'long' : undefined}>
        <dt>{name}</dt>
        <dd>
          {isMedia && mediaAt(index)}
          <Value value={value} search={search} />
        </dd>
      </div>
    );
    return { isLong, element };
  });
  return (
    <div class="whole">
      {problem && <p class="hint">{problem.message}</p>}
      {heading >= 0 && (
        <div class="row-heading">
          <span class="key">{columns[heading].name}</span> <Value value={values[heading]} search={search} />
        </div>
      )}
      {detailsLead && details}
      <dl>
        {[true, false].flatMap((long) => fields.filter(({ isLong }) => isLong === long).map(({ element }) => element))}
      </dl>
      {!detailsLead && details}
      {row.group && <Members {...props} group={row.group} />}
      <ul class="model-outcomes">
        {(row.group ?? row.missed) && (
          <li>
            <span class="key">{row.group ? 'truth of the group' : 'truth'}</span> {row.truth || 'none'}
          </li>
        )}
        {items?.modelText &&
          answer?.models.map((outcome) => (
            <li key={outcome.name}>
              <span class="key">{outcome.name}</span> {items.modelText?.(outcome)}
            </li>
          ))}
        {(items ? [] : answer?.models)?.map((outcome) => (
          <li key={outcome.name}>
            <span class="key">{outcome.name}</span> <strong>{scoreText(outcome.score)}</strong> predicts{' '}
            {outcome.predicted || 'none'}, which is {outcome.predicted === outcome.truth ? 'right' : 'wrong'}
            {outcome.missed && outcome.predicted !== outcome.truth && <WrongLabels outcome={outcome} />}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A long list, such as an embedding, shows only its start. */
const MAX_ITEMS = 200;

function Value({ value, search }: { value: PlainValue; search: string }) {
  if (typeof value === 'string') return <Marked text={value} search={search} />;
  const turns = turnsOf(value);
  if (turns)
    return (
      <ol class="turns">
        {turns.map(({ role, text }, index) => (
          <li key={index} class={role === turns.at(-1)?.role ? 'last-speaker' : undefined}>
            <b>{role}</b>
            <Marked text={text} search={search} />
          </li>
        ))}
      </ol>
    );
  const entries = isPlainList(value) ? value.map((item, index) => [String(index), item] as const) : value.entries;
  const more = entries.length > MAX_ITEMS && ` and ${countText(entries.length - MAX_ITEMS)} more`;
  if (isPlainList(value) && value.every((item) => typeof item === 'string' && item.length <= 40))
    return (
      <>
        <Marked text={flatText(value.slice(0, MAX_ITEMS))} search={search} />
        {more}
      </>
    );
  return (
    <ul>
      {entries.slice(0, MAX_ITEMS).map(([key, part]) => (
        <li key={key}>
          {typeof part === 'string' ? (
            <>
              <span class="key">{key}:</span> <Marked text={part} search={search} />
            </>
          ) : (
            <details open>
              <summary class="key">{key}</summary>
              <Value value={part} search={search} />
            </details>
          )}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
