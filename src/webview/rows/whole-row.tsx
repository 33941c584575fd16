import { useContext } from 'preact/hooks';
import { flatText, isPlainList, turnsOf, type PlainValue, type ShownRow } from '../../shared/rows';
import { countText } from '../../shared/text';
import { useAnswer } from '../host';
import { ItemViewContext } from './item-view';
import { Marked } from './marked';
import { MediaView } from './media';
import { scoreText } from './outcome-text';
import type { RowsProps } from './use-open-row';

/** Every value of one row, with what each model makes of it. Long values come first. */
export function WholeRow({ page: { columns }, row, model, revision, search, media }: RowsProps & { row: ShownRow }) {
  const { answer, problem } = useAnswer({ kind: 'row', model, index: row.index }, revision);
  const values = answer?.values.length === columns.length ? answer.values : row.cells;
  const items = useContext(ItemViewContext);
  const image = items?.picture && columns.find(({ kind }) => kind === 'image');
  const fields = columns.flatMap(({ name, kind, isEvaluated }, index) => {
    if (items && isEvaluated) return [];
    const value = values[index];
    const isMedia = columns[index] !== image && (kind === 'image' || kind === 'audio');
    const isLong = isMedia || flatText(value).length > 40 || turnsOf(value) !== undefined;
    const element = (
      <div key={index} class={isLong ? 'long' : undefined}>
        <dt>{name}</dt>
        <dd>
          {isMedia && (
            <MediaView kind={kind} column={name} index={row.index} text={row.cells[index]} loader={media} isFullSize />
          )}
          <Value value={value} search={search} />
        </dd>
      </div>
    );
    return { isLong, element };
  });
  return (
    <div class="whole">
      {problem && <p class="hint">{problem.message}</p>}
      {items?.picture &&
        items.details(
          row,
          search,
          image && (
            <MediaView
              kind="image"
              column={image.name}
              index={row.index}
              text={row.cells[columns.indexOf(image)]}
              loader={media}
              isFullSize
            />
          ),
        )}
      <dl>
        {[true, false].flatMap((long) => fields.filter(({ isLong }) => isLong === long).map(({ element }) => element))}
      </dl>
      {!items?.picture && items?.details(row, search, undefined)}
      <ul class="outcomes">
        {(items ? [] : answer?.models)?.map((own) => (
          <li key={own.name}>
            <span class="key">{own.name}</span> <strong>{scoreText(own.score)}</strong> predicts{' '}
            {own.predicted || 'none'}, which is {own.predicted === own.truth ? 'right' : 'wrong'}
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
    <ul class="tree">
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
