import { useRef, useState } from 'preact/hooks';
import { modelsMarkdown } from '../../../shared/markdown';
import { metricOf } from '../../../shared/metrics';
import type { AtKMetric, RankingModelResult, RankingResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { countText, percentText } from '../../../shared/text';
import type { RankCurve } from '../../../shared/view';
import { useCommonTabs } from '../../common-tabs';
import { useHost } from '../../host';
import { ItemViewContext } from '../../rows/item-view';
import { RowList } from '../../rows/row-list';
import { StripActions } from '../../strip-actions';
import { Figure } from '../../ui/figure';
import { MetricList } from '../../ui/metric-list';
import { NumberBox } from '../../ui/number-box';
import { Tabs } from '../../ui/tabs';
import type { BodyProps, TaskView } from '../task-view';
import { RankChart } from './chart';
import { QUERY_VIEW } from './documents';
import { TopSlider } from './slider';

export const rankingView: TaskView<RankingResult> = {
  Body: RankingBody,
  truthText: ({ truth }) => ({ text: truth, after: '' }),
  classesNoun: 'queries',
  pickerFields: ['query', 'hitId', 'lowerIsPositive'],
  inlineProblems: ['few-positives'],
};

function RankingBody({ result, plots, model, context }: BodyProps<RankingResult>) {
  const { isLive } = useHost();
  const curves = plots.rankCurves ?? [];
  const confirmed = result.models[model].k;
  const { k, moveTo, set } = useTopK(confirmed);
  const models = result.models.map((own, index) => (k === confirmed ? own : atK(own, curves[index], k)));
  const summaries = models.map((own) => summarise('ranking', own));
  // The Compare tab stays at the engine's k, which is that of the compared files and of the verdicts.
  const settled = result.models.map((own) => summarise('ranking', own));
  const revision = `${plots.key} ${confirmed}`;
  const commonTabs = useCommonTabs(context, settled, model, revision);
  const { precision, recall, main } = summaries[model];
  const fewQueries = result.problems.find(({ code }) => code === 'few-positives');
  const others = (['hitRateAtK', 'meanAveragePrecision', 'meanReciprocalRank'] as const).map((key) => ({
    metric: metricOf(models[model], key),
    meaning:
      key === 'meanAveragePrecision' ? "the mean of each query's average precision, over its whole list" : undefined,
  }));
  if (curves.length !== models.length) return null;

  return (
    <ItemViewContext.Provider value={QUERY_VIEW}>
      <div class="view">
        <section class="top" aria-label="The result and its k">
          <div class="figures">
            <Figure
              metric={precision}
              meaning={`${((precision.value ?? 0) * k).toFixed(1)} of the top ${countText(k)} are relevant, on average`}
            />
            <Figure metric={recall} meaning={`${percentText(recall.value ?? 0)} of what is relevant is found`} />
            <Figure metric={main} meaning="how close to the ideal order" />
          </div>
          {fewQueries && <p class="hint rough">{fewQueries.message}</p>}
          <RankChart result={result} curves={curves} model={model} k={k} compared={context.compared} onPick={moveTo} />
          <TopSlider curve={curves[model]} k={k} onMove={moveTo} />
          <div class="threshold-bar">
            <label for="top-k">Top k</label>
            <NumberBox
              id="top-k"
              label="Top k"
              value={k}
              onCommit={set}
              isValid={(typed) =>
                Number.isSafeInteger(typed) && typed > 0 && (isLive || typed <= curves[model].ndcgAtK.length)
              }
              wanted="Type a whole number from 1"
            />
            <span class="hint">Each number is a mean over the queries.</span>
          </div>
        </section>
        <Tabs
          tabRequest={context.tabRequest}
          tabs={[
            [
              'Errors',
              () => (
                <RowList
                  title="Worst queries"
                  meaning={`by nDCG@${countText(confirmed)}`}
                  model={model}
                  cell={{ of: 'errors' }}
                  revision={revision}
                />
              ),
            ],
            ...commonTabs,
            ['More', () => <MetricList items={others} />],
          ]}
        >
          <StripActions markdown={() => modelsMarkdown(summaries)} />
        </Tabs>
      </div>
    </ItemViewContext.Provider>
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

/** A drag is sent to the host once it has not moved for this long. */
const REST_MS = 100;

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
