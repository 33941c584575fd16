import { useState } from 'preact/hooks';
import { allRowsSentence } from '../../../shared/estimates';
import { modelsMarkdown } from '../../../shared/markdown';
import { policyMarkdown } from '../../../shared/policy-markdown';
import { flaggingKey } from '../../../shared/policy-text';
import type { BinaryResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { metricText, percentText, plural } from '../../../shared/text';
import { thresholdName } from '../../../shared/threshold-names';
import { useHost } from '../../host';
import { flaggedFrom } from '../../threshold/band';
import { CurveChart } from '../../threshold/curve-chart';
import { modelsAtThresholds, pointFor } from '../../threshold/operating-point';
import { ReviewBand } from '../../threshold/review-band';
import { ScoreSlider } from '../../threshold/score-slider';
import { SegmentTable } from '../../threshold/segments';
import { ThresholdBar } from '../../threshold/threshold-bar';
import { usePolicy } from '../../threshold/use-policy';
import { TaskLayout } from '../layout';
import type { BodyProps, TaskView } from '../task-view';
import { ErrorsTab } from './errors-tab';
import type { HighlightedMetric } from './matrix';
import { MoreTab } from './more/tab';
import { movedTo, withBandFrom, type BinaryViewModel } from './view-model';
import { classNamesOf, precisionMeaning, recallMeaning, sliderWords } from './words';

export const binaryView: TaskView<BinaryResult> = {
  // The result arrives a moment before its plots when another class is opened.
  Body: (props) =>
    props.plots.models.length === props.result.models.length ? (
      <BinaryBody key={props.result.positive} {...props} />
    ) : null,

  truthText({ truth, positive, models, baseline }, model) {
    const { tp, fn, estimated, unknownCells } = models[model];
    const text = truth.includes(', ') ? positive : `${truth} = ${positive}`;
    if (estimated) return { text, after: unknownCells ? '' : ` (about ${percentText(baseline.prevalence)} positive)` };
    return { text, after: ` (${plural(tp + fn, 'positive')}, ${percentText(baseline.prevalence)})` };
  },

  classesNoun: 'classes',
  // The one bad option that leaves a result is a band that is upside down.
  inlineProblems: ['bad-option', 'below-baseline', 'few-positives', 'goal-unreachable', 'miscalibrated'],

  atThresholds: (result, plots, thresholdOf) => ({
    ...result,
    ...modelsAtThresholds(result, plots, thresholdOf, (model, point, plot) =>
      movedTo(model, point, result.reading, plot),
    ),
  }),

  earlierVersionAt(result, plots, model, curve) {
    const [confirmed, plot] = [result.models[model], plots.models[model]];
    const { threshold, segments } = confirmed;
    const point = plot && threshold !== null && !segments ? pointFor({ ...plot, curve }, threshold) : undefined;
    return point && summarise('binary', movedTo(confirmed, point, result.reading));
  },
};

function BinaryBody(props: BodyProps<BinaryResult>) {
  const { result, plots, model, label } = props;
  const plot = plots.models[model];
  const confirmed = result.models[model];
  const name = thresholdName(result.models, { model, label });
  const { control, policy: ofFile } = usePolicy({ confirmed, model, name, plot, layers: props.context.layers });
  const policy = label === undefined ? ofFile : undefined;
  const [highlighted, setHighlighted] = useState<HighlightedMetric>();
  const { counts, threshold } = control;
  const classNames = classNamesOf(result);
  const moved =
    control.isConfirmed || threshold === null
      ? confirmed
      : movedTo(confirmed, { threshold, counts }, result.reading, plot);
  const current = plot && policy?.ahead ? withBandFrom(moved, plot, policy.ahead) : moved;
  const models = result.models.with(model, current);
  const summaries = models.map((each) => summarise('binary', each));
  const viewModel: BinaryViewModel = { ...props, current, summaries, control, policy, classNames };
  const highlight = (what: HighlightedMetric) => (isOn: boolean) => setHighlighted(isOn ? what : undefined);
  const { precision, recall, main } = summaries[model];
  // A report has no rules from which `ReviewBand` could tell.
  const upsideDown = useHost().isLive ? undefined : result.problems.find(({ code }) => code === 'bad-option');
  const ofAllRows = allRowsSentence(confirmed, result.positive);
  const isScored = plot !== null && threshold !== null;
  const band = policy && {
    handle: policy.handle,
    end: (current.review ?? policy.ahead)?.threshold,
    outcome: current.review ? `recall ${metricText(current.review.recall)} with the flagged rows` : 'counting',
  };
  return (
    <TaskLayout
      {...viewModel}
      revision={`${plots.key} ${flaggingKey(confirmed)}`}
      threshold={current.segments ? undefined : current.threshold}
      markdown={() => [modelsMarkdown(summaries), ...policyMarkdown(models).map((block) => `${block}\n`)].join('\n')}
      figures={[
        { metric: precision, meaning: precisionMeaning(current, classNames), onPoint: highlight('precision') },
        { metric: recall, meaning: recallMeaning(current, classNames), onPoint: highlight('recall') },
        {
          metric: main,
          meaning: current.unknownCells
            ? 'needs both'
            : current.f1 === null
              ? 'nothing is flagged or to be found'
              : undefined,
        },
      ]}
      tabs={[['Errors', () => <ErrorsTab viewModel={viewModel} highlighted={highlighted} />]]}
      more={() => <MoreTab viewModel={viewModel} />}
      chart={
        <>
          {ofAllRows && (
            <p class="accuracy">
              <span>{ofAllRows}</span>
            </p>
          )}
          {!confirmed.unknownCells && <CurveChart viewModel={viewModel} prevalence={result.baseline.prevalence} />}
        </>
      }
      slider={
        isScored && (
          <ScoreSlider
            control={control}
            plot={plot}
            threshold={threshold}
            words={sliderWords(classNames)}
            band={band}
            segments={current.segments}
          />
        )
      }
    >
      {isScored ? (
        <ThresholdBar viewModel={viewModel} plot={plot} threshold={threshold}>
          {upsideDown && <p class="remark">{upsideDown.message}</p>}
          <SegmentTable
            model={current}
            isSliderShared={flaggedFrom(plot, threshold, band?.end, current.segments) === threshold}
          />
          {policy && (
            <ReviewBand
              policy={policy}
              plot={plot}
              threshold={threshold}
              current={current}
              status={confirmed.review?.goal}
            />
          )}
        </ThresholdBar>
      ) : (
        <p class="hint">
          These are predicted labels. Save the model's scores too, and you get its curve and a threshold to move.
        </p>
      )}
    </TaskLayout>
  );
}
