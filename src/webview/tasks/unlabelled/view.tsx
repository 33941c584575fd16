import { useState } from 'preact/hooks';
import { modelsMarkdown } from '../../../shared/markdown';
import { policyMarkdown } from '../../../shared/policy-markdown';
import { dailyText } from '../../../shared/policy-text';
import type { UnlabelledResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { capitalised, countText, percentText, plural } from '../../../shared/text';
import { thresholdName } from '../../../shared/threshold-names';
import type { ModelPlot } from '../../../shared/view';
import { DECISIONS, type Decision } from '../../../shared/volumes';
import { useHost } from '../../host';
import { ReviewContext } from '../../review/use-review';
import type { ItemView } from '../../rows/item-view';
import { RowList } from '../../rows/row-list';
import { modelsAtThresholds } from '../../threshold/operating-point';
import { ScoreSlider } from '../../threshold/score-slider';
import { usePolicy } from '../../threshold/use-policy';
import { TaskLayout } from '../layout';
import type { BodyProps, TaskView } from '../task-view';
import { PolicyControls } from './controls';
import { asPolicyModel, movedTo, withBandFrom } from './moved';

export const unlabelledView: TaskView<UnlabelledResult> = {
  Body: (props) => {
    const plot = props.plots.models.at(props.model);
    return plot ? <UnlabelledBody {...props} plot={plot} /> : null;
  },
  truthText: () => ({ text: 'no labels', after: '' }),
  classesNoun: 'rows',
  pickerFields: ['lowerIsPositive', 'weight', 'count'],
  inlineProblems: [],
  atThresholds: (result, plots, thresholdOf) => ({
    ...result,
    ...modelsAtThresholds(result, plots, thresholdOf, movedTo),
  }),
};

const WORDS = { label: 'Threshold', sides: [{ title: 'All rows, by their score', text: 'rows' }], kept: 'flagged' };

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
  const name = thresholdName(result.models, { model });
  const { control, policy } = usePolicy({
    confirmed: asPolicyModel(confirmed),
    model,
    name,
    plot,
    layers: context.layers,
  });
  const threshold = control.threshold ?? confirmed.threshold;
  const moved = control.isConfirmed ? confirmed : movedTo(confirmed, { threshold, counts: control.counts }, plot);
  const current = policy.ahead ? withBandFrom(moved, plot, policy.ahead) : moved;
  const models = result.models.with(model, current);
  const summaries = models.map((each) => summarise('unlabelled', each));
  const decisions = DECISIONS.filter((decision) => current[decision] !== undefined);
  const revision = JSON.stringify([plots.key, confirmed.threshold, confirmed.review?.threshold, segments]);
  const figureOf = (decision: Decision) => {
    const rows = current[decision] ?? 0;
    const share = `${percentText(rows / (flagged + reviewed + passed))} of the ${result.reading.weight ? 'weight' : 'rows'}`;
    return { metric: { label: decision, value: rows, interval: null, meaning: share }, format: countText };
  };
  return (
    <TaskLayout
      {...props}
      title="The volumes and their threshold"
      summaries={summaries}
      revision={revision}
      threshold={threshold}
      markdown={() => [modelsMarkdown(summaries), ...policyMarkdown(models)].join('\n\n')}
      itemView={SCORE_VIEW}
      figures={decisions.map(figureOf)}
      tabs={[isLive && ['Rows', () => <DecidedRows decisions={decisions} model={model} revision={revision} />]]}
      slider={
        <ScoreSlider
          control={control}
          plot={plot}
          threshold={threshold}
          words={WORDS}
          outcome={`${plural(current.flagged, 'row')} flagged`}
          band={{
            handle: policy.handle,
            end: (policy.ahead ?? current.review)?.threshold,
            outcome: `${plural(current.reviewed ?? 0, 'row')} reviewed`,
          }}
          segments={current.segments}
        />
      }
    >
      <PolicyControls {...props} plot={plot} current={current} control={control} policy={policy} />
      {decisions.map((decision) => {
        const daily = confirmed.perDay?.[decision];
        return (
          daily && (
            <p key={decision} class="hint source">
              {capitalised(decision)}: {current.perDay ? `${dailyText(daily)}.` : '…'}
            </p>
          )
        );
      })}
    </TaskLayout>
  );
}

function DecidedRows(props: { decisions: readonly Decision[]; model: number; revision: string }) {
  const { decisions, model, revision } = props;
  const [picked, setPicked] = useState<Decision>('flagged');
  const kind = decisions.includes(picked) ? picked : 'flagged';
  // A review corrects labels, so none is offered.
  return (
    <ReviewContext.Provider value={undefined}>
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
    </ReviewContext.Provider>
  );
}
