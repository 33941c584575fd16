import { useState } from 'preact/hooks';
import { dailyText } from '../../../shared/policy-text';
import type { UnlabelledModelResult, UnlabelledResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { countText, percentText } from '../../../shared/text';
import { thresholdName } from '../../../shared/threshold-names';
import type { ModelPlot } from '../../../shared/view';
import { useHost } from '../../host';
import type { ItemView } from '../../rows/item-view';
import { RowList } from '../../rows/row-list';
import { modelsAtThresholds, pointFor, type OperatingPoint } from '../../threshold/operating-point';
import { useThreshold } from '../../threshold/use-threshold';
import { TaskLayout } from '../layout';
import type { BodyProps, TaskView } from '../task-view';
import { PolicyControls, VolumeSlider } from './controls';
import { VolumeSlices } from './slices';

export const unlabelledView: TaskView<UnlabelledResult> = {
  Body: (props) => {
    const plot = props.plots.models.at(props.model);
    return plot ? <UnlabelledBody {...props} plot={plot} /> : null;
  },
  truthText: () => ({ text: 'no labels', after: '' }),
  classesNoun: 'rows',
  inlineProblems: [],
  atThresholds: (result, plots, thresholdOf) => ({
    ...result,
    ...modelsAtThresholds(result, plots, thresholdOf, movedTo),
  }),
};

/** A model's volumes at another point. Only the engine can count by day or by segment, so those are left out. */
function movedTo(
  model: UnlabelledModelResult,
  { threshold, counts: { tp, fn } }: OperatingPoint,
): UnlabelledModelResult {
  // The band's lower end stays, so it takes or gives the rows that the threshold passes over.
  const reviewed = model.review && Math.max(0, model.flagged + model.review.rows - tp);
  return {
    ...model,
    threshold,
    thresholdSource: 'given',
    goal: undefined,
    flagged: tp,
    reviewed,
    passed: fn - (reviewed ?? 0),
    flagRate: tp / (tp + fn),
    intervals: { flagRate: null },
    review: model.review && { ...model.review, rows: reviewed ?? 0 },
    perDay: undefined,
    thresholdBy: undefined,
    segments: undefined,
  };
}

const DECISIONS = ['flagged', 'reviewed', 'passed'] as const;
type Decision = (typeof DECISIONS)[number];

const SCORE_VIEW: ItemView = {
  task: 'unlabelled',
  title: 'decision',
  scoreTitle: 'score',
  width: 76,
  summary: ({ predicted }) => predicted,
  details: () => null,
  modelText: ({ predicted, score }) => `${predicted}, ${String(score)}`,
};

function UnlabelledBody({ plot, ...props }: BodyProps<UnlabelledResult> & { readonly plot: ModelPlot }) {
  const { result, plots, model, context } = props;
  const { isLive } = useHost();
  const confirmed = result.models[model];
  const { flagged, passed, reviewed = 0, segments } = confirmed;
  const counted = { ...confirmed, tp: flagged, fp: 0, fn: passed + reviewed };
  const control = useThreshold(counted, model, thresholdName(result.models, { model }), plot);
  const threshold = control.threshold ?? confirmed.threshold;
  const point = control.isConfirmed || segments ? undefined : pointFor(plot, threshold);
  const current = point ? movedTo(confirmed, point) : confirmed;
  const decisions = DECISIONS.filter((decision) => current[decision] !== undefined);
  const revision = JSON.stringify([plots.key, confirmed.threshold, confirmed.review?.threshold, segments]);
  const figureOf = (decision: Decision) => {
    const [rows, daily] = [current[decision] ?? 0, current.perDay?.[decision]];
    const share = `${percentText(rows / (flagged + reviewed + passed))} of the ${result.reading.weight ? 'weight' : 'rows'}`;
    return {
      metric: {
        label: decision,
        value: rows,
        interval: null,
        meaning: daily ? `${share}; ${dailyText(daily)}` : share,
      },
      format: countText,
    };
  };
  return (
    <TaskLayout
      {...props}
      title="The volumes and their threshold"
      summaries={result.models.with(model, current).map((each) => summarise('unlabelled', each))}
      revision={revision}
      threshold={threshold}
      itemView={SCORE_VIEW}
      figures={decisions.map(figureOf)}
      tabs={[isLive && ['Rows', () => <DecidedRows decisions={decisions} model={model} revision={revision} />]]}
      slices={() => <VolumeSlices {...context.slicing} model={model} revision={revision} />}
    >
      <VolumeSlider control={control} plot={plot} current={current} threshold={threshold} />
      <PolicyControls {...props} control={control} current={current} threshold={threshold} />
    </TaskLayout>
  );
}

function DecidedRows(props: { decisions: readonly Decision[]; model: number; revision: string }) {
  const { decisions, model, revision } = props;
  const [picked, setPicked] = useState<Decision>('flagged');
  const kind = decisions.includes(picked) ? picked : 'flagged';
  return (
    <>
      <div class="legend" role="group" aria-label="Which rows are listed">
        {decisions.map((decision) => (
          <button key={decision} aria-pressed={decision === kind} onClick={() => setPicked(decision)}>
            {decision}
          </button>
        ))}
      </div>
      <RowList
        title={`Rows that are ${kind}`}
        meaning=""
        model={model}
        cell={{ of: 'kind', kind }}
        revision={revision}
      />
    </>
  );
}
