import { createContext, type ComponentChildren, type ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { thresholdParts, type ItemModelResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { capitalised, countText, plural, quoteList } from '../../../shared/text';
import { thresholdName } from '../../../shared/threshold-names';
import { useHost, useKept } from '../../host';
import type { ItemView } from '../../rows/item-view';
import { CurveChart } from '../../threshold/curve-chart';
import { LabelGoal } from '../../threshold/label-goal';
import { ScoreSlider } from '../../threshold/score-slider';
import { ThresholdBar } from '../../threshold/threshold-bar';
import { useThreshold } from '../../threshold/use-threshold';
import { Link } from '../../ui/link';
import { MetricList } from '../../ui/metric-list';
import { TaskLayout } from '../layout';
import { ClassChart } from '../per-class/class-chart';
import { ClassTable } from '../per-class/class-table';
import type { BodyProps } from '../task-view';
import { ItemErrors } from './errors-tab';
import { itemsMovedTo, type ItemResult, type Nouns } from './moved';

export interface ItemWords {
  readonly item: Nouns;
  readonly label: Nouns;
}

interface Props extends BodyProps<ItemResult> {
  readonly words: ItemWords;
  readonly itemView: ItemView;
  /** Goes under the threshold. */
  readonly controls?: ComponentChildren;
  /** Goes under the table of classes. */
  readonly metrics: ComponentProps<typeof MetricList>['items'];
}

/** The threshold on screen if all classes share it, and the kind of error that is listed. */
export const ShownItemsContext = createContext<{ threshold: number | undefined; kind: string }>({
  threshold: undefined,
  kind: '',
});

/** The view of spans or of boxes: the pooled curve with its slider, or each class as a point. */
export function ItemsBody({ words, itemView, controls, metrics, ...props }: Props) {
  const { result, plots, model, label, context } = props;
  const { isLive } = useHost();
  const confirmed = result.models[model];
  // The pooled curve has one threshold for all classes, so it says nothing once a class has its own.
  const isPooled = confirmed.classes.every(({ threshold }) => threshold === undefined);
  const plot = plots.models[model];
  const name = thresholdName(result.models, { model, label });
  const control = useThreshold(confirmed, model, name, isPooled ? plot : null);
  const { counts, threshold } = control;
  const current =
    control.isConfirmed || threshold === null ? confirmed : itemsMovedTo(confirmed, { threshold, counts });
  const summaries = result.models.map((each, index) => summarise(result.task, index === model ? current : each));
  const viewModel = { ...props, current, summaries, control };
  const thresholds = thresholdParts(confirmed).map((part) => part.threshold);
  const revision = `${plots.key} ${thresholds.join()}`;
  const [pointed, setPointed] = useState<string>();
  const [kind, setKind] = useKept('kind', '');
  const { tp, fp, fn } = current;
  const share = (whole: number, adjective: string, verdict: string) =>
    `${countText(tp)} of ${plural(whole, `${adjective}${words.item[0]}`, `${adjective}${words.item[1]}`)} ${tp === 1 ? 'is' : 'are'} ${verdict}`;
  const isScored = plot !== null && threshold !== null;
  const hasCurve = isPooled && (plot !== null || label !== undefined || context.compared.comparedFiles.length > 0);
  const sliderWords = {
    label: `Score at which ${words.item[1]} are kept`,
    sides: ['right', 'wrong'].map((text) => ({ title: text, text })),
    kept: 'kept',
  };
  const isSettled = isLive
    ? control.isConfirmed
    : current.thresholdSource === confirmed.thresholdSource && confirmed.classes.length > 0;
  const { precision, recall, main } = summaries[model];
  const errorsTab = () => (
    <ItemErrors
      model={model}
      errors={confirmed.errors}
      isSettled={isSettled}
      kind={kind}
      onKind={setKind}
      revision={revision}
    />
  );
  const classesTab = () => (
    <div aria-busy={!isSettled}>
      {confirmed.classes.length > 0 && (
        <ClassTable classes={confirmed.classes} nouns={words.label} supportTitle={words.item[1]} onPoint={setPointed} />
      )}
      {isLive && plot && isPooled && confirmed.classes.length > 1 && (
        <PerClassLink noun={words.label[0]} name={control.name} />
      )}
      <MetricList items={metrics} />
    </div>
  );

  return (
    <ShownItemsContext.Provider value={{ threshold: isPooled && isLive ? (threshold ?? undefined) : undefined, kind }}>
      <TaskLayout
        {...viewModel}
        revision={revision}
        itemView={itemView}
        threshold={current.threshold}
        figures={[
          { metric: precision, meaning: tp + fp === 0 ? 'nothing is predicted' : share(tp + fp, '', 'right') },
          { metric: recall, meaning: tp + fn === 0 ? 'there is nothing to find' : share(tp + fn, 'true ', 'found') },
          { metric: main },
        ]}
        tabs={[['Errors', errorsTab], label === undefined && [capitalised(words.label[1]), classesTab]]}
        chart={
          hasCurve ? (
            <CurveChart viewModel={viewModel} />
          ) : (
            <ClassChart {...props} caption={`Each point is a ${words.label[0]}.`} pointed={pointed} />
          )
        }
        slider={
          isScored &&
          isPooled && <ScoreSlider control={control} plot={plot} threshold={threshold} words={sliderWords} />
        }
      >
        {isScored && <ThresholdBar viewModel={viewModel} plot={plot} threshold={threshold} />}
        {confirmed.threshold === null && (
          <p class="hint">Save the scores too, and you get a curve and a threshold to move.</p>
        )}
        {isLive && confirmed.threshold === undefined && (
          <LabelGoal result={result} model={model} context={context} noun={words.label[0]} />
        )}
        {isLive && !isPooled && <ClassThresholds model={confirmed} words={words} />}
        {controls}
      </TaskLayout>
    </ShownItemsContext.Provider>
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

function ClassThresholds({ model: { classes, threshold }, words }: { model: ItemModelResult; words: ItemWords }) {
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
