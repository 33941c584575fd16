import { MAX_TICKED } from '../../shared/compared-files';
import { leaderboardText, standingText } from '../../shared/leaderboard';
import { metricOf, type MetricKey } from '../../shared/metrics';
import { SUMMARY_METRICS } from '../../shared/summary';
import { capitalised, plural, thresholdText } from '../../shared/text';
import { Swatch } from '../chart/swatch';
import { useAnswer, useHost } from '../host';
import { Link } from '../ui/link';
import { metricColumn, SortableTable } from '../ui/sortable-table';
import type { ComparedContext, ModelRow } from './series';

interface Props {
  readonly runs: readonly ModelRow[];
  readonly model: number;
  readonly compared: ComparedContext;
}

/** The runs, the best first, each against the best. The chart shows those that are ticked. */
export function LeaderboardTable({ runs, model, compared }: Props) {
  const { send } = useHost();
  const { ranking, main } = SUMMARY_METRICS[runs[0].model.task];
  const valueOf = (run: ModelRow, key: MetricKey) =>
    run.model.columns.find((column) => column.key === key)?.value ?? null;
  const metric = runs.every((run) => valueOf(run, ranking) !== null) ? ranking : main;
  const infoOf = (key: MetricKey) => runs[0].model.columns.find((column) => column.key === key) ?? metricOf({}, key);
  const revision = JSON.stringify(runs.map((run) => [valueOf(run, metric), run.comparedFile?.revision]));
  const { answer, problem, isCurrent } = useAnswer(
    { kind: 'leaderboard', model, runs: runs.map(({ against }) => against) },
    revision,
  );
  const standings = isCurrent ? answer?.standings : undefined;
  const ranked = runs.toSorted((a, b) => (valueOf(b, metric) ?? -1) - (valueOf(a, metric) ?? -1));
  const best = ranked[0].comparedFile;

  const ticked = compared.runs.filter((run) => compared.comparedFiles.includes(run)).map(({ key }) => key);
  const tick = (key: string) =>
    send({
      type: 'tick',
      keys: ticked.includes(key) ? ticked.filter((other) => other !== key) : [...ticked, key].slice(-MAX_TICKED),
    });
  const nameCell = ({ name, series, comparedFile, model: { name: modelName, threshold, missesGoal } }: ModelRow) => {
    const isShown = !comparedFile || ticked.includes(comparedFile.key);
    const at = typeof threshold === 'number' ? `, at ${thresholdText(threshold)}` : '';
    return (
      <span class="run">
        <input
          type="checkbox"
          aria-label={`Show ${name} in the chart`}
          checked={isShown}
          disabled={!comparedFile}
          onChange={() => comparedFile && tick(comparedFile.key)}
        />
        {isShown && threshold !== undefined && <Swatch series={series} />}
        <Link
          title={name + at}
          sends={
            comparedFile ? { type: 'open-compared-file', key: comparedFile.key } : { type: 'model', name: modelName }
          }
        >
          {name}
          {missesGoal && ' (goal not reached)'}
        </Link>
      </span>
    );
  };
  const standingCell = (run: ModelRow) => {
    const place = standings?.findIndex(({ index }) => runs[index] === run) ?? -1;
    const standing = standings?.[place];
    const text = standing ? standingText(standing, place) : '…';
    return <span title={text}>{text.replace(/ to .*/, '')}</span>;
  };
  const scoreColumn = (key: MetricKey) =>
    metricColumn<ModelRow>(infoOf(key).shortLabel, (run) => valueOf(run, key), capitalised(infoOf(key).label));

  return (
    <section class="leaderboard" aria-label="Leaderboard" aria-busy={!isCurrent}>
      <p class="finding">
        {problem?.message ??
          (standings
            ? leaderboardText(standings, infoOf(metric).label, ranked[0].name)
            : `Ranking ${plural(runs.length, 'run')}…`)}{' '}
        {best && standings && <Link sends={{ type: 'open-compared-file', key: best.key }}>Open the best</Link>}
      </p>
      <SortableTable<ModelRow>
        label="Runs"
        rows={ranked}
        pageSize={10}
        isSelected={({ against }) => 'model' in against && against.model === model}
        columns={[
          { title: 'run', value: () => 0, show: nameCell },
          scoreColumn(metric),
          metric !== main && { ...scoreColumn(main), minor: true },
          { title: 'vs best', value: (run) => ranked.indexOf(run), show: standingCell },
        ]}
      />
    </section>
  );
}
