import { MAX_TICKED } from '../../shared/compared-files';
import {
  leaderboardText,
  standingNotes,
  standingText,
  standingValueText,
  type Leaderboard,
} from '../../shared/leaderboard';
import { metricOf, type MetricKey } from '../../shared/metrics';
import { atThresholdText, SUMMARY_METRICS } from '../../shared/summary';
import { capitalised, plural } from '../../shared/text';
import { Swatch } from '../chart/swatch';
import { useAnswer, useHost } from '../host';
import { Link } from '../ui/link';
import { metricColumn, SortableTable, type Column } from '../ui/sortable-table';
import { RunName } from './run-name';
import { metricIn, type ComparedContext, type ModelRow } from './series';

interface Props {
  readonly runs: readonly ModelRow[];
  readonly model: number;
  readonly compared: ComparedContext;
}

/** The runs, the best first, each against the best. The chart shows those that are ticked. */
export function LeaderboardTable({ runs, model, compared }: Props) {
  const { send, isLive } = useHost();
  const { task } = runs[0].model;
  const { ranking, main } = SUMMARY_METRICS[task];
  const usual = runs.every((run) => metricIn(run, ranking) !== null) ? ranking : main;
  const infoOf = (key: MetricKey) => runs[0].model.columns.find((column) => column.key === key) ?? metricOf({}, key);
  // Without a goal, a moved threshold changes the ranking only if it changes the usual metric.
  const revisionOf = (run: ModelRow) => {
    const { goalKey, thresholdKey } = run.model;
    return [metricIn(run, usual), goalKey && [goalKey, thresholdKey, metricIn(run, main)], run.comparedFile?.revision];
  };
  const { answer, problem, isCurrent } = useAnswer(
    { kind: 'leaderboard', model, runs: runs.map(({ against }) => against) },
    JSON.stringify(runs.map(revisionOf)),
  );
  // The last order stays until the next comes, so that the rows do not jump.
  const last = answer?.standings.length === runs.length ? answer : undefined;
  const ranked = last ? last.standings.map(({ index }) => runs[index]) : runs;
  const board = isCurrent ? last : undefined;
  const notes = board ? standingNotes(board.standings, task) : [];
  const standingOf = (run: ModelRow) => board?.standings[ranked.indexOf(run)];
  const best = ranked[0].comparedFile;

  const ticked = compared.runs.filter((run) => compared.comparedFiles.includes(run)).map(({ key }) => key);
  const tick = (key: string) =>
    send({
      type: 'tick',
      keys: ticked.includes(key) ? ticked.filter((other) => other !== key) : [...ticked, key].slice(-MAX_TICKED),
    });
  const nameCell = (run: ModelRow) => {
    const { name, fullName, series, comparedFile } = run;
    const { name: modelName, threshold } = run.model;
    const note = notes[ranked.indexOf(run)];
    const isShown = !comparedFile || ticked.includes(comparedFile.key);
    const cut = atThresholdText(run.model);
    const at = cut ? `, at ${cut}` : '';
    return (
      <>
        {' '}
        <span class="run">
          <input
            type="checkbox"
            aria-label={`Show ${name} in the chart`}
            checked={isShown}
            disabled={!comparedFile || !isLive}
            onChange={() => comparedFile && tick(comparedFile.key)}
          />
          {isShown && threshold !== undefined && <Swatch series={series} />}
          <Link
            title={fullName + at}
            disabled={comparedFile && !isLive}
            sends={
              comparedFile ? { type: 'open-compared-file', key: comparedFile.key } : { type: 'model', name: modelName }
            }
          >
            <RunName name={name} />
          </Link>
        </span>
        {note && <span class="run-note">{note}</span>}
      </>
    );
  };
  const standingCell = (run: ModelRow) => {
    const standing = standingOf(run);
    const text = standing ? standingText(standing, ranked.indexOf(run)) : '…';
    return <span title={text}>{text.replace(/ to .*/, '')}</span>;
  };
  const scoreColumn = (key: MetricKey) =>
    metricColumn<ModelRow>(infoOf(key).shortLabel, (run) => metricIn(run, key), capitalised(infoOf(key).label));
  const goalColumn = ({ metric, label }: Leaderboard): Column<ModelRow> => ({
    title: metric === 'cost' ? 'cost' : 'at goal',
    hint: `${capitalised(label)} at the goal`,
    value: (run) => standingOf(run)?.value ?? null,
    show(run) {
      const standing = standingOf(run);
      return standing ? standingValueText(standing, metric) : '…';
    },
  });

  return (
    <section class="leaderboard" aria-label="Leaderboard" aria-busy={!isCurrent}>
      <p class="finding">
        {problem?.message ??
          (board
            ? leaderboardText(board.standings, board, ranked[0].name, task)
            : `Ranking ${plural(runs.length, 'run')}…`)}{' '}
        {isLive && best && board && <Link sends={{ type: 'open-compared-file', key: best.key }}>Open the best</Link>}
      </p>
      <SortableTable<ModelRow>
        label="Runs"
        rows={ranked}
        pageSize={10}
        isSelected={({ against }) => 'model' in against && against.model === model}
        columns={[
          { title: 'run', value: () => 0, show: nameCell },
          ...(last?.isAtGoal
            ? [goalColumn(last), { ...scoreColumn(usual), minor: true }]
            : [scoreColumn(usual), usual !== main && { ...scoreColumn(main), minor: true }]),
          { title: 'vs best', value: (run) => ranked.indexOf(run), show: standingCell },
        ]}
      />
    </section>
  );
}
