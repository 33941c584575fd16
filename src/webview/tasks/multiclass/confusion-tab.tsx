import { useContext, useMemo } from 'preact/hooks';
import { NO_ANSWER, type Confusion, type PerClassModelResult } from '../../../shared/result';
import { labelShortener } from '../../../shared/short-names';
import { countText, percentText } from '../../../shared/text';
import { PreferencesContext, useHost, useKept } from '../../host';
import { RowList } from '../../rows/row-list';
import { useSearch } from '../../ui/search';
import { SortableTable } from '../../ui/sortable-table';
import { MAX_NAMED } from '../per-class/limits';

interface Props {
  readonly result: PerClassModelResult;
  readonly model: number;
  readonly revision: string;
}

type Pair = Pick<Confusion, 'truth' | 'predicted'>;

const MAX_IN_MENU = 100;

/** Shows the confusion matrix, or the most confused pairs with many classes, and the rows of the chosen cell. */
export function ConfusionTab({ result, model, revision }: Props) {
  const mistakes = useMemo(
    () =>
      (result.confusion ?? []).filter(({ truth, predicted }) => truth !== predicted).sort((a, b) => b.count - a.count),
    [result],
  );
  const [picked, onSelect] = useKept<Pair | 'all' | undefined>('confusion', undefined);
  const { isFolded } = useContext(PreferencesContext);
  // A report has no rows of these cells, so there is nothing to choose.
  const { isLive } = useHost();
  const chosen = isLive && picked !== 'all' ? (picked ?? mistakes.at(0)) : undefined;
  const isChosen = ({ truth, predicted }: Pair) => truth === chosen?.truth && predicted === chosen.predicted;
  const shortLabel = useMemo(() => labelShortener(result.classes.map(({ label }) => label)), [result]);
  const listed = [...new Set([...mistakes.slice(0, MAX_IN_MENU), ...(result.confusion ?? []).filter(isChosen)])];
  const Overview = result.classes.length <= MAX_NAMED ? Grid : Pairs;
  return (
    <>
      {!(isFolded && isLive) && (
        <Overview
          result={result}
          mistakes={mistakes}
          shortLabel={shortLabel}
          isChosen={isChosen}
          onSelect={isLive ? onSelect : undefined}
        />
      )}
      {isLive && mistakes.length > 0 && (
        <select
          class="cell-menu"
          aria-label="Rows to list"
          value={String(listed.findIndex(isChosen))}
          onChange={({ currentTarget: { selectedIndex } }) =>
            onSelect(selectedIndex === 0 ? 'all' : listed[selectedIndex - 1])
          }
        >
          <option value="-1">All errors</option>
          {listed.map(({ truth, predicted, count }, index) => (
            <option key={index} value={String(index)}>
              {shortLabel(truth, 30)} → {shortLabel(predicted, 30)} ({countText(count)})
            </option>
          ))}
        </select>
      )}
      {picked === 'all' && (
        <RowList title="Errors" meaning="of any class" model={model} cell={{ of: 'errors' }} revision={revision} />
      )}
      {chosen && (
        <RowList
          title={`${shortLabel(chosen.truth, 30)} → ${shortLabel(chosen.predicted, 30)}`}
          meaning={
            chosen.truth === chosen.predicted
              ? 'rightly predicted'
              : `truly ${shortLabel(chosen.truth, 30)}, predicted as ${shortLabel(chosen.predicted, 30)}`
          }
          model={model}
          cell={{ of: 'confusion', truth: chosen.truth, predicted: chosen.predicted }}
          revision={revision}
        />
      )}
    </>
  );
}

interface OverviewProps {
  readonly result: PerClassModelResult;
  /** The commonest first. */
  readonly mistakes: readonly Confusion[];
  readonly shortLabel: (label: string, length: number) => string;
  readonly isChosen: (pair: Pair) => boolean;
  readonly onSelect: ((pair: Pair) => void) | undefined;
}

/** Mistakes are shaded on their own scale, because they would be too faint on the scale of the diagonal. */
function Grid({ result: { classes, confusion = [] }, mistakes, shortLabel, isChosen, onSelect }: OverviewProps) {
  const worst = mistakes.at(0)?.count ?? 1;
  const upright = classes.length > 4 && classes.some(({ label }) => label.length > 3);
  const answers = [
    ...classes.map(({ label }) => label),
    ...(confusion.some(({ predicted }) => predicted === NO_ANSWER) ? [NO_ANSWER] : []),
  ];
  return (
    <div class="scroll">
      <table class={`confusion ${upright ? 'upright' : ''}`}>
        <caption>truth ↓ · predicted →</caption>
        <thead>
          <tr>
            <td />
            {answers.map((label) => (
              <th key={label} scope="col" title={label}>
                <span>{shortLabel(label, 12)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {classes.map(({ label: truth, support }) => (
            <tr key={truth}>
              <th scope="row" title={truth}>
                {shortLabel(truth, 12)}
              </th>
              {answers.map((predicted) => {
                const count =
                  confusion.find((cell) => cell.truth === truth && cell.predicted === predicted)?.count ?? 0;
                const said = `${countText(count)} of ${truth} predicted as ${predicted}`;
                return (
                  <td key={predicted}>
                    {count > 0 && (
                      <button
                        class={truth === predicted ? 'right' : 'wrong'}
                        style={{ '--share': truth === predicted ? count / support : count / worst }}
                        title={said}
                        aria-label={said}
                        disabled={!onSelect}
                        aria-pressed={onSelect && isChosen({ truth, predicted })}
                        onClick={() => onSelect?.({ truth, predicted })}
                      >
                        {count < 10_000 ? countText(count).replace(',', '') : COMPACT.format(count)}
                      </button>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

function Pairs({ result, mistakes, shortLabel, isChosen, onSelect }: OverviewProps) {
  const { box, wanted, matches } = useSearch('Search for a class');
  const supports = useMemo(() => new Map(result.classes.map(({ label, support }) => [label, support])), [result]);
  const rows = useMemo(
    () => mistakes.filter(({ truth, predicted }) => matches(truth) || matches(predicted)),
    [mistakes, wanted],
  );
  const shareOf = ({ truth, count }: Confusion) => count / (supports.get(truth) ?? count);
  const pairCell = (pair: Confusion) => (
    <button
      class="link"
      title={`${pair.truth} → ${pair.predicted}`}
      disabled={!onSelect}
      onClick={() => onSelect?.(pair)}
    >
      {shortLabel(pair.truth, 20)} → {shortLabel(pair.predicted, 20)}
    </button>
  );
  return (
    <>
      {box}
      <SortableTable<Confusion>
        label="The most confused pairs"
        rows={rows}
        pageSize={8}
        isSelected={isChosen}
        initial={{ title: 'rows', ascending: false }}
        columns={[
          { title: 'truth → predicted', value: () => 0, show: pairCell },
          { title: 'rows', value: ({ count }) => count, show: ({ count }) => countText(count) },
          { title: 'of the class', value: shareOf, show: (pair) => percentText(shareOf(pair)) },
        ]}
      />
      {rows.length === 0 && <p class="hint">There are no such mistakes.</p>}
    </>
  );
}
