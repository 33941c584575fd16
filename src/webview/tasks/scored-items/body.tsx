import { createContext, type ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { modelsMarkdown } from '../../../shared/markdown';
import { metricOf } from '../../../shared/metrics';
import { thresholdParts, type ItemModelResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { capitalised, countText, plural, quoteList } from '../../../shared/text';
import { thresholdName } from '../../../shared/threshold-names';
import { useCommonTabs } from '../../common-tabs';
import { useHost, useKept } from '../../host';
import { ItemViewContext, type ItemView } from '../../rows/item-view';
import { StripActions } from '../../strip-actions';
import { CurveChart } from '../../threshold/curve-chart';
import { LabelGoal } from '../../threshold/label-goal';
import { ScoreSlider } from '../../threshold/score-slider';
import { ThresholdBar } from '../../threshold/threshold-bar';
import { useThreshold } from '../../threshold/use-threshold';
import { Figure } from '../../ui/figure';
import { Legend } from '../../ui/legend';
import { Link } from '../../ui/link';
import { Tabs } from '../../ui/tabs';
import { ClassChart } from '../per-class/class-chart';
import { ClassTable } from '../per-class/class-table';
import type { BodyProps } from '../task-view';
import { ItemErrors } from './errors-tab';
import { itemsMovedTo, type ItemResult } from './moved';

export interface ItemWords {
  readonly item: readonly [one: string, several: string];
  readonly label: readonly [one: string, several: string];
}

interface Props<R extends ItemResult> extends BodyProps<R> {
  readonly words: ItemWords;
  readonly itemView: ItemView;
  /** Goes under the threshold. */
  readonly controls?: ComponentChildren;
  /** Goes under the table of classes. */
  readonly more?: ComponentChildren;
}

/** The threshold on screen if all classes share it, and the kind of error that is listed. */
export const ShownItemsContext = createContext<{ threshold: number | undefined; kind: string }>({
  threshold: undefined,
  kind: '',
});

/** The view of spans or of boxes: the pooled curve with its slider, or each class as a point. */
export function ItemsBody<R extends ItemResult>({
  result,
  plots,
  model,
  label,
  context,
  words,
  itemView,
  controls,
  more,
}: Props<R>) {
  const { isLive } = useHost();
  const own = result.models[model];
  // The pooled curve has one threshold for all classes, so it says nothing once a class has its own.
  const isPooled = own.classes.every(({ threshold }) => threshold === undefined);
  const plot = plots.models[model];
  const control = useThreshold(own, model, thresholdName(result.models, { model, label }), isPooled ? plot : null);
  const { counts, threshold } = control;
  const current = control.isConfirmed || threshold === null ? own : itemsMovedTo(own, { threshold, counts });
  const viewModel = { result, plots, model, current, label, layers: context.layers, control };
  const summaries = result.models.map((each, index) => summarise(result.task, index === model ? current : each));
  const revision = `${plots.key} ${thresholdParts(own)
    .map((part) => part.threshold)
    .join()}`;
  const commonTabs = useCommonTabs(context, summaries, model, revision);
  const [pointed, setPointed] = useState<string>();
  const [kind, setKind] = useKept('kind', '');
  const fewItems = result.problems.find(({ code }) => code === 'few-positives');
  const { tp, fp, fn } = current;
  const share = (whole: number, adjective: string, verdict: string) =>
    `${countText(tp)} of ${plural(whole, `${adjective}${words.item[0]}`, `${adjective}${words.item[1]}`)} ${tp === 1 ? 'is' : 'are'} ${verdict}`;
  const hasCurve = isPooled && (plot !== null || label !== undefined || context.compared.comparedFiles.length > 0);
  const sliderWords = {
    label: `Score at which ${words.item[1]} are kept`,
    sides: ['right', 'wrong'].map((text) => ({ title: text, text })),
    kept: 'kept',
  };
  const isSettled = isLive
    ? control.isConfirmed
    : current.thresholdSource === own.thresholdSource && own.classes.length > 0;

  return (
    <ItemViewContext.Provider value={itemView}>
      <ShownItemsContext.Provider
        value={{ threshold: isPooled && isLive ? (threshold ?? undefined) : undefined, kind }}
      >
        <div class="view">
          <section class="top" aria-label="The result and its threshold">
            <div class="figures">
              <Figure
                metric={metricOf(current, 'precision')}
                meaning={tp + fp === 0 ? 'nothing is predicted' : share(tp + fp, '', 'right')}
              />
              <Figure
                metric={metricOf(current, 'recall')}
                meaning={tp + fn === 0 ? 'there is nothing to find' : share(tp + fn, 'true ', 'found')}
              />
              <Figure metric={metricOf(current, 'f1')} />
            </div>
            {fewItems && <p class="hint rough">{fewItems.message}</p>}
            {hasCurve ? (
              <CurveChart viewModel={viewModel} summaries={summaries} compared={context.compared} />
            ) : (
              <>
                <div class="caption">
                  {result.models.length > 1 && <Legend names={result.models.map(({ name }) => name)} model={model} />}
                  <span class="hint">Each point is a {words.label[0]}.</span>
                </div>
                <ClassChart classes={own.classes} curves={plots.classCurves[model]} pointed={pointed} />
              </>
            )}
            {plot && threshold !== null && (
              <>
                {isPooled && <ScoreSlider control={control} plot={plot} threshold={threshold} words={sliderWords} />}
                <ThresholdBar viewModel={viewModel} plot={plot} threshold={threshold} />
              </>
            )}
            {own.threshold === null && (
              <p class="hint">Save the scores too, and you get a curve and a threshold to move.</p>
            )}
            {isLive && own.threshold === undefined && (
              <LabelGoal result={result} model={model} layers={context.layers} noun={words.label[0]} />
            )}
            {isLive && !isPooled && <OwnThresholds model={own} words={words} />}
            {controls}
          </section>
          <Tabs
            tabRequest={context.tabRequest}
            tabs={[
              [
                'Errors',
                () => (
                  <ItemErrors
                    model={model}
                    errors={own.errors}
                    isSettled={isSettled}
                    kind={kind}
                    onKind={setKind}
                    revision={revision}
                  />
                ),
              ],
              label === undefined && [
                capitalised(words.label[1]),
                () => (
                  <div aria-busy={!isSettled}>
                    {own.classes.length > 0 && (
                      <ClassTable
                        classes={own.classes}
                        nouns={words.label}
                        supportTitle={words.item[1]}
                        onPoint={setPointed}
                      />
                    )}
                    {isLive && plot && isPooled && own.classes.length > 1 && (
                      <PerClassLink noun={words.label[0]} name={control.name} />
                    )}
                    {more}
                  </div>
                ),
              ],
              ...commonTabs,
            ]}
          >
            <StripActions markdown={() => modelsMarkdown(summaries)} threshold={current.threshold} />
          </Tabs>
        </div>
      </ShownItemsContext.Provider>
    </ItemViewContext.Provider>
  );
}

function PerClassLink({ noun, name }: { noun: string; name: string }) {
  const { send } = useHost();
  const choose = () => {
    send({ type: 'threshold', name, value: undefined });
    send({ type: 'options', set: { perClass: true } });
  };
  return (
    <p class="hint">
      <button class="link" onClick={choose}>
        Find a threshold for each {noun}
      </button>
    </p>
  );
}

function OwnThresholds({ model: { classes, threshold }, words }: { model: ItemModelResult; words: ItemWords }) {
  const exceptions = classes.filter((each) => each.threshold !== undefined);
  const names = exceptions.map(({ label }) => label);
  const isPinned = exceptions.some(({ thresholdSource, goal }) => thresholdSource === 'pinned' || goal?.pinned);
  return (
    <p class="hint source">
      {threshold === undefined
        ? `Each ${words.label[0]} has its own threshold.`
        : `${quoteList(names, 'and', 3)} ${names.length === 1 ? 'has its' : 'have their'} own threshold${isPinned ? ' in cutoff.json' : ''}.`}{' '}
      {(threshold === undefined || !isPinned) && (
        <Link sends={{ type: 'options', set: { perClass: false }, unset: ['thresholds', 'goals'] }}>
          Use one for all
        </Link>
      )}
    </p>
  );
}
