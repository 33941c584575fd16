import { useRef, useState } from 'preact/hooks';
import { modelsMarkdown } from '../../../shared/markdown';
import { metricOf } from '../../../shared/metrics';
import type { AtKMetric, RankingModelResult, RankingResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { countText, percentText } from '../../../shared/text';
import type { RankCurve } from '../../../shared/view';
import { useHost } from '../../host';
import { RowList } from '../../rows/row-list';
import { REST_MS } from '../../threshold/use-handle';
import { MetricList } from '../../ui/metric-list';
import { NumberBar } from '../../ui/number-box';
import { TaskLayout } from '../layout';
import type { BodyProps, TaskView } from '../task-view';
import { RankChart } from './chart';
import { QUERY_VIEW } from './documents';
import { TopSlider } from './slider';

export const rankingView: TaskView<RankingResult> = {
  Body: RankingBody,
  truthText: ({ truth }) => ({ text: truth, after: '' }),
  classesNoun: 'queries',
  pickerFields: ['query', 'hitId', 'hitGrade', 'selfHits', 'lowerIsPositive', 'minGrade'],
  inlineProblems: ['few-positives'],
};

function RankingBody(props: BodyProps<RankingResult>) {
  const { result, plots, model } = props;
  const { isLive } = useHost();
  const curves = plots.rankCurves ?? [];
  const confirmed = result.models[model].k;
  const { k, moveTo, set } = useTopK(confirmed);
  const models = result.models.map((means, index) => (k === confirmed ? means : atK(means, curves[index], k)));
  const summaries = models.map((means) => summarise('ranking', means));
  // The Compare tab stays at the engine's k, which is that of the compared files and of the verdicts.
  const settled = result.models.map((means) => summarise('ranking', means));
  const revision = `${plots.key} ${confirmed}`;
  const { precision, recall, main } = summaries[model];
  const others = (['hitRateAtK', 'meanAveragePrecision', 'meanReciprocalRank'] as const).map((key) => ({
    metric: metricOf(models[model], key),
    meaning:
      key === 'meanAveragePrecision' ? "the mean of each query's average precision, over its whole list" : undefined,
  }));
  if (curves.length !== models.length) return null;
  const found = `${((precision.value ?? 0) * k).toFixed(1)} of the top ${countText(k)} are relevant, on average`;
  const order = `by nDCG@${countText(confirmed)}`;
  const errorsTab = () => (
    <RowList title="Worst queries" meaning={order} model={model} cell={{ of: 'errors' }} revision={revision} />
  );

  return (
    <TaskLayout
      {...props}
      title="The result and its k"
      summaries={settled}
      revision={revision}
      itemView={QUERY_VIEW}
      markdown={() => modelsMarkdown(summaries)}
      figures={[
        { metric: precision, meaning: found },
        { metric: recall, meaning: `${percentText(recall.value ?? 0)} of what is relevant is found` },
        { metric: main, meaning: 'how close to the ideal order' },
      ]}
      tabs={[['Errors', errorsTab]]}
      more={() => <MetricList items={others} />}
      chart={<RankChart {...props} curves={curves} k={k} onPick={moveTo} />}
      slider={<TopSlider curve={curves[model]} k={k} onMove={moveTo} />}
    >
      <NumberBar
        id="top-k"
        label="Top k"
        value={k}
        onCommit={set}
        isValid={(typed) =>
          Number.isSafeInteger(typed) && typed > 0 && (isLive || typed <= curves[model].ndcgAtK.length)
        }
        wanted="Type a whole number from 1"
      >
        <span class="hint">Each number is a mean over the queries.</span>
      </NumberBar>
    </TaskLayout>
  );
}

/** A model's means at another k. Their intervals need the engine. */
function atK(model: RankingModelResult, curve: RankCurve, k: number): RankingModelResult {
  const at = (metric: AtKMetric) => ({ [k]: curve[metric][k - 1] });
  return {
    ...model,
    k,
    precisionAtK: at('precisionAtK'),
    recallAtK: at('recallAtK'),
    hitRateAtK: at('hitRateAtK'),
    ndcgAtK: at('ndcgAtK'),
  };
}

/** The k on screen: the one just dragged to, until the engine's result catches up with it. */
function useTopK(confirmed: number) {
  const { send, isLive } = useHost();
  const [draft, setDraft] = useState<number>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  if (draft === confirmed && timer.current === undefined) setDraft(undefined);
  const set = (k: number) => {
    clearTimeout(timer.current);
    timer.current = undefined;
    send({ type: 'options', set: { top: [k] } });
  };
  const moveTo = (k: number) => {
    setDraft(k);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => set(k), REST_MS);
  };
  const type = (k: number) => {
    setDraft(isLive ? undefined : k);
    set(k);
  };
  return { k: draft ?? confirmed, moveTo, set: type };
}
