import { useContext } from 'preact/hooks';
import { PREVIOUS_SAVE } from '../../shared/compared-files';
import { withModelName } from '../../shared/comparison';
import { runsToRank } from '../../shared/leaderboard';
import { isJudged, type ModelSummary } from '../../shared/summary';
import { ROW_NOUNS } from '../../shared/task-kinds';
import { capitalised } from '../../shared/text';
import { useHost, useKept } from '../host';
import { RowList } from '../rows/row-list';
import { shortNames } from '../ui/legend';
import { Link } from '../ui/link';
import { LeaderboardTable } from './leaderboard';
import { ModelTable } from './model-table';
import { RunNameContext } from './run-name';
import { comparedRows, type ComparedContext, type ModelRow } from './series';
import { ShiftsCard } from './shifts';
import { Trend } from './trend';
import { VerdictCard, type Change } from './verdict';

interface Props {
  /** The file's own models, at the thresholds on screen. */
  readonly models: readonly ModelSummary[];
  readonly model: number;
  readonly fileName: string;
  readonly compared: ComparedContext;
  /** Changes whenever the file's own numbers may have changed. */
  readonly revision: string;
  /** As in `SliceContext`. */
  readonly searchRevision: string | undefined;
  readonly isNarrowed: boolean;
}

/** Each verdict costs a bootstrap, and nobody would read more than this many. */
const MAX_VERDICTS = 8;

/** The model in the headline against each other model, file and version. */
export function CompareTab({ models, model, fileName, compared, revision, searchRevision, isNarrowed }: Props) {
  const { send, isLive } = useHost();
  const [opened, setOpened] = useKept<{ key: string; change: Change } | undefined>('change', undefined);
  const { comparedFiles, trend } = compared;
  const shortName = useContext(RunNameContext);
  const isNamedByFile = models.length === 1 && comparedFiles.length > 0;
  const names = isNamedByFile ? [shortName(fileName)] : shortNames(models.map(({ name }) => name));
  const rowsOfThisFile = names.map((name, series): ModelRow => ({
    name,
    fullName: isNamedByFile ? fileName : models[series].name,
    model: models[series],
    series,
    against: { model: series },
  }));
  const rowsOf = (files: ComparedContext['runs']) =>
    comparedRows(compared, models.length, model, files).map((row) => ({ ...row, name: shortName(row.name) }));
  const rowsOfOtherFiles = rowsOf(comparedFiles);
  const withModel = (file: string) => withModelName(file, models.length > 1 ? names[model] : undefined);
  const modelRows = [...rowsOfThisFile, ...rowsOfOtherFiles];
  const asRun = { ...rowsOfThisFile[model], name: withModel(shortName(fileName)), fullName: withModel(fileName) };
  const ofFile = compared.runs.length > 1 ? rowsOfThisFile.with(model, asRun) : rowsOfThisFile;
  const { task } = models[model];
  const runs = isJudged(task) ? runsToRank<ModelRow>(ofFile, model, rowsOf(compared.runs)) : [];
  const withVerdict: ModelRow[] = [
    ...(compared.isIncomplete ? [] : rowsOfOtherFiles),
    ...rowsOfThisFile.toSpliced(model, 1),
  ].slice(0, isJudged(task) ? MAX_VERDICTS : 0);

  return (
    <>
      {runs.length > 0 && <LeaderboardTable runs={runs} model={model} compared={compared} />}
      {modelRows.length > 1 && <ModelTable modelRows={modelRows} selected={model} />}
      {compared.isIncomplete && rowsOfOtherFiles.length > 0 && (
        <p class="hint">There is no verdict against another file or version until this one is complete.</p>
      )}
      {withVerdict.map(({ name, against, comparedFile, isPrevious, model: base }) => {
        const key = JSON.stringify(against);
        const current = `${revision} ${comparedFile?.revision ?? ''} ${String(base.threshold)}`;
        const change = opened?.key === key ? opened.change : undefined;
        return (
          <div key={key}>
            <VerdictCard
              names={{ candidate: names[model], base: isPrevious ? 'the previous save' : name }}
              model={model}
              against={against}
              revision={current}
              searchRevision={isLive && !isNarrowed && searchRevision ? `${searchRevision} ${current}` : undefined}
              opened={change}
              onOpen={(wanted) => setOpened(wanted === change ? undefined : { key, change: wanted })}
              onRemove={
                isLive && comparedFile && !isPrevious
                  ? () => send({ type: 'drop-compared-file', key: comparedFile.key })
                  : undefined
              }
            />
            {change && (
              <RowList
                title={`${capitalised(change)} ${ROW_NOUNS[base.task][1]}`}
                meaning={`only ${change === 'fixed' ? names[model] : name} is right`}
                model={model}
                cell={{ of: 'change', against, change }}
                revision={current}
              />
            )}
          </div>
        );
      })}
      {comparedFiles.map(
        (base) =>
          base.isByFlags &&
          isLive && <ShiftsCard key={base.key} fileName={fileName} model={model} base={base} revision={revision} />,
      )}
      {comparedFiles.map(
        ({ key, name, failure }) =>
          failure && (
            <p key={key} class="verdict" role="alert">
              <strong>{name}:</strong> {failure.message}{' '}
              {key !== PREVIOUS_SAVE && <Link sends={{ type: 'drop-compared-file', key }}>Remove</Link>}
            </p>
          ),
      )}
      {isJudged(task) && trend.length > 1 && <Trend saves={trend} model={models[model]} />}
      {isLive && isNarrowed && (
        <p class="hint">
          Other files and earlier saves are compared only on the whole file.{' '}
          <Link sends={{ type: 'options', unset: ['narrow'] }}>Show the whole file</Link>
        </p>
      )}
      {!isNarrowed && modelRows.length + comparedFiles.length === 1 && (
        <p class="hint">When this file is next written, its previous save shows here. Or compare it with:</p>
      )}
      {isLive && !isNarrowed && (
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
          {compared.runs.length > 1 && <Link sends={{ type: 'drop-compared-files' }}>Remove all</Link>}
        </div>
      )}
    </>
  );
}
