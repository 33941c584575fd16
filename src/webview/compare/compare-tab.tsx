import { useState } from 'preact/hooks';
import { PREVIOUS_SAVE } from '../../shared/rivals';
import { shortNames } from '../legend';
import { useLink } from '../link';
import { RowList } from '../rows/row-list';
import { seriesOf, type Competition } from './competition';
import { Standings, type Contender } from './standings';
import { Trend } from './trend';
import { VerdictCard, type Change } from './verdict';

interface Props {
  /** The file's own, at the thresholds on screen. */
  readonly models: readonly Contender['model'][];
  readonly model: number;
  readonly fileName: string;
  readonly competition: Competition;
  /** Changes whenever the file's own numbers may. */
  readonly revision: string;
}

/** More verdicts than this would each cost a bootstrap, and nobody would read them. */
const MOST_VERDICTS = 8;

/** The model in the headline against each other model, file and version. */
export function CompareTab({ models, model, fileName, competition, revision }: Props) {
  const { send, isLive } = useLink();
  const [opened, setOpened] = useState<{ key: string; change: Change }>();
  const { rivals, trend } = competition;
  const names = models.length === 1 && rivals.length > 0 ? [fileName] : shortNames(models.map(({ name }) => name));
  const contenders = [
    ...models.map((own, index): Contender => ({
      name: names[index],
      model: own,
      series: index,
      against: { model: index },
    })),
    ...rivals.flatMap((rival): Contender[] =>
      rival.model
        ? [
            {
              name: rival.name,
              model: rival.model,
              series: seriesOf(competition, rival, models.length, model),
              against: { rival: rival.key },
              rival,
            },
          ]
        : [],
    ),
  ];
  const others = contenders.filter((_, index) => index !== model);
  const judged = [...others.filter(({ rival }) => rival), ...others.filter(({ rival }) => !rival)].slice(
    0,
    MOST_VERDICTS,
  );

  return (
    <>
      {others.length > 0 && <Standings contenders={contenders} selected={model} />}
      {judged.map(({ name, against, rival, model: own }) => {
        const key = JSON.stringify(against);
        const current = `${revision} ${rival?.revision ?? ''} ${'threshold' in own ? String(own.threshold) : ''}`;
        const change = opened?.key === key ? opened.change : undefined;
        return (
          <div key={key}>
            <VerdictCard
              names={{ candidate: names[model], base: rival?.key === PREVIOUS_SAVE ? 'the previous save' : name }}
              model={model}
              against={against}
              revision={current}
              opened={change}
              onOpen={(wanted) => setOpened(wanted === change ? undefined : { key, change: wanted })}
              onRemove={
                isLive && rival && rival.key !== PREVIOUS_SAVE
                  ? () => send({ type: 'drop-rival', key: rival.key })
                  : undefined
              }
            />
            {change && (
              <RowList
                title={change === 'fixed' ? 'Fixed rows' : 'Broken rows'}
                meaning={`only ${change === 'fixed' ? names[model] : name} is right`}
                model={model}
                cell={{ of: 'change', against, change }}
                revision={current}
              />
            )}
          </div>
        );
      })}
      {rivals.map(
        ({ key, name, failure }) =>
          failure && (
            <p key={key} class="verdict" role="alert">
              <strong>{name}:</strong> {failure.message}{' '}
              {key !== PREVIOUS_SAVE && (
                <button class="link" onClick={() => send({ type: 'drop-rival', key })}>
                  Remove
                </button>
              )}
            </p>
          ),
      )}
      {trend.length > 1 && <Trend saves={trend} />}
      {contenders.length + rivals.length === 1 && (
        <p class="hint">When this file is next written, its previous save shows here. Or compare it with:</p>
      )}
      {isLive && (
        <div class="actions">
          <button class="secondary" onClick={() => send({ type: 'add-file' })}>
            Add a file…
          </button>
          <button class="secondary" onClick={() => send({ type: 'add-git-head' })}>
            Git HEAD
          </button>
          <button class="secondary" onClick={() => send({ type: 'add-git-ref' })}>
            Another git ref…
          </button>
        </div>
      )}
    </>
  );
}
