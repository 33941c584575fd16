import { useState } from 'preact/hooks';
import { modelsMarkdown } from '../../../shared/markdown';
import { metricOf } from '../../../shared/metrics';
import type { BinaryResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { countText, percentText } from '../../../shared/text';
import { thresholdName } from '../../../shared/threshold-names';
import { useCommonTabs } from '../../common-tabs';
import { StripActions } from '../../strip-actions';
import { CurveChart } from '../../threshold/curve-chart';
import { modelsAtThresholds, pointFor } from '../../threshold/operating-point';
import { ScoreSlider } from '../../threshold/score-slider';
import { ThresholdBar } from '../../threshold/threshold-bar';
import { useThreshold } from '../../threshold/use-threshold';
import { Figure } from '../../ui/figure';
import { Tabs } from '../../ui/tabs';
import type { BodyProps, TaskView } from '../task-view';
import { ErrorsTab } from './errors-tab';
import type { HighlightedMetric } from './matrix';
import { MoreTab } from './more/tab';
import { movedTo, shownSummaries, type BinaryViewModel } from './view-model';
import { classNamesOf, precisionMeaning, recallMeaning, sliderWords } from './words';

export const binaryView: TaskView<BinaryResult> = {
  // The result arrives a moment before its plots when another class is opened.
  Body: (props) =>
    props.plots.models.length === props.result.models.length ? (
      <BinaryBody key={props.result.positive} {...props} />
    ) : null,

  truthText({ truth, positive, models, baseline }, model) {
    const { tp, fn } = models[model];
    const text = truth.includes(', ') ? positive : `${truth} = ${positive}`;
    return { text, after: ` in ${countText(tp + fn)} (${percentText(baseline.prevalence)})` };
  },

  classesNoun: 'classes',
  inlineProblems: ['below-baseline', 'few-positives', 'goal-unreachable'],

  atThresholds: (result, plots, thresholdOf) => ({
    ...result,
    ...modelsAtThresholds(result, plots, thresholdOf, (model, point) => movedTo(model, point, result.reading)),
  }),

  earlierVersionAt(result, plots, model, curve) {
    const [own, plot] = [result.models[model], plots.models[model]];
    const point = plot && own.threshold !== null ? pointFor({ ...plot, curve }, own.threshold) : undefined;
    return point && summarise('binary', movedTo(own, point, result.reading));
  },
};

function BinaryBody({ result, plots, model, label, remark, context }: BodyProps<BinaryResult>) {
  const plot = plots.models[model];
  const control = useThreshold(result.models[model], model, thresholdName(result.models, { model, label }), plot);
  const [highlighted, setHighlighted] = useState<HighlightedMetric>();
  const { counts, threshold } = control;
  const classNames = classNamesOf(result);
  const own = result.models[model];
  const current = control.isConfirmed || threshold === null ? own : movedTo(own, { threshold, counts }, result.reading);
  const viewModel: BinaryViewModel = {
    result,
    plots,
    model,
    current,
    label,
    layers: context.layers,
    control,
    classNames,
  };
  const commonTabs = useCommonTabs(context, shownSummaries(viewModel), model, `${plots.key} ${String(own.threshold)}`);
  const fewPositives = result.problems.find(({ code }) => code === 'few-positives');
  const highlight = (what: HighlightedMetric) => (isOn: boolean) => setHighlighted(isOn ? what : undefined);
  return (
    <div class="view">
      <section class="top" aria-label="The result and its threshold">
        <div class="figures">
          <Figure
            metric={metricOf(current, 'precision')}
            meaning={precisionMeaning(counts, classNames)}
            onPoint={highlight('precision')}
          />
          <Figure
            metric={metricOf(current, 'recall')}
            meaning={recallMeaning(counts, classNames)}
            onPoint={highlight('recall')}
          />
          <Figure
            metric={metricOf(current, 'f1')}
            meaning={current.f1 === null ? 'nothing is flagged or to be found' : undefined}
          />
        </div>
        {remark && <p class="hint rough">{remark}</p>}
        {fewPositives && <p class="hint rough">{fewPositives.message}</p>}
        <CurveChart
          viewModel={viewModel}
          summaries={shownSummaries(viewModel)}
          compared={context.compared}
          prevalence={result.baseline.prevalence}
        />
        {plot && threshold !== null ? (
          <>
            <ScoreSlider control={control} plot={plot} threshold={threshold} words={sliderWords(classNames)} />
            <ThresholdBar viewModel={viewModel} plot={plot} threshold={threshold} />
          </>
        ) : (
          <p class="hint">
            {current.precision === null
              ? 'Nothing is flagged, so the chart is empty.'
              : 'Predicted labels are one point.'}{' '}
            Save the model's scores too, and you get its whole curve and a threshold to move.
          </p>
        )}
      </section>
      <Tabs
        tabRequest={context.tabRequest}
        tabs={[
          ['Errors', () => <ErrorsTab viewModel={viewModel} highlighted={highlighted} />],
          ...commonTabs,
          [
            'More',
            () => <MoreTab viewModel={viewModel} sliceable={context.slicing.narrowed ? [] : context.slicing.columns} />,
          ],
        ]}
      >
        <StripActions markdown={() => modelsMarkdown(shownSummaries(viewModel))} threshold={current.threshold} />
      </Tabs>
    </div>
  );
}
