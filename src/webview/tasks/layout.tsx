import type { ComponentChildren, ComponentProps } from 'preact';
import { useContext } from 'preact/hooks';
import { modelsMarkdown } from '../../shared/markdown';
import type { Result } from '../../shared/result';
import type { ModelSummary } from '../../shared/summary';
import { CompareTab } from '../compare/compare-tab';
import { useHost } from '../host';
import { ReviewTab } from '../review/review-tab';
import { ReviewContext } from '../review/use-review';
import { ItemViewContext, type ItemView } from '../rows/item-view';
import { SlicesTab } from '../slices/slices-tab';
import { StripActions } from '../strip-actions';
import { Figure } from '../ui/figure';
import { Tabs, type Tab } from '../ui/tabs';
import type { BodyProps } from './task-view';

interface Props extends BodyProps<Result> {
  /** What a screen reader calls the top. */
  readonly title?: string;
  readonly figures: readonly ComponentProps<typeof Figure>[];
  /** The chart and its controls. */
  readonly children: ComponentChildren;
  /** The task's own tabs, which come before Compare and Slices. More comes after them. */
  readonly tabs: readonly (Tab | false)[];
  readonly more?: Tab[1];
  /** The file's own models, for the Compare tab and for copying. */
  readonly summaries: readonly ModelSummary[];
  /** Changes whenever the models' numbers may change. */
  readonly revision: string;
  readonly itemView?: ItemView;
  readonly markdown?: () => string;
  readonly threshold?: number | null;
}

/** What every task shows: three numbers and a chart at the top, and tabs below. */
export function TaskLayout(props: Props) {
  const { title = 'The result and its threshold', result, model, summaries, revision, remark, hidden, more } = props;
  const { fileName, compared, slicing, tabRequest } = props.context;
  const { isLive } = useHost();
  const fewPositives = result.problems.find(({ code }) => code === 'few-positives');
  const canCompare = isLive || summaries.length + compared.comparedFiles.length > 1;
  // The slider moves before the host is told, so the threshold on show counts too.
  const searchRevision = slicing.searchRevision && `${slicing.searchRevision} ${String(props.threshold)}`;
  const commonTabs: (Tab | false)[] = [
    canCompare && [
      'Compare',
      () => (
        <CompareTab
          models={summaries}
          model={model}
          fileName={fileName}
          compared={compared}
          revision={revision}
          searchRevision={searchRevision}
          isNarrowed={slicing.narrowed !== undefined}
        />
      ),
    ],
    (slicing.columns.length > 0 || searchRevision !== undefined) && [
      'Slices',
      () => (
        <SlicesTab {...slicing} searchRevision={searchRevision} task={result.task} model={model} revision={revision} />
      ),
    ],
  ];
  const review = useContext(ReviewContext);
  const session = hidden ? undefined : review?.session;
  const ownTabs = props.tabs.map((tab): Tab | false =>
    tab && tab[0] === 'Errors' && review && session
      ? ['Errors', () => <ReviewTab review={review} session={session} result={result} />]
      : tab,
  );
  const tabs = [...ownTabs, ...(hidden ? [] : commonTabs), more !== undefined && (['More', more] as const)];
  return (
    <ItemViewContext.Provider value={props.itemView}>
      <div class="view" hidden={hidden}>
        <section class="top" aria-label={title}>
          <div class="figures">
            {props.figures.map((figure, place) => (
              <Figure key={place} {...figure} />
            ))}
          </div>
          {remark && <p class="hint rough">{remark}</p>}
          {fewPositives && <p class="hint rough">{fewPositives.message}</p>}
          {props.children}
        </section>
        <Tabs tabRequest={tabRequest} showsErrorsFor={session} tabs={tabs}>
          <StripActions
            scope={{ result, ...props.context.scope }}
            markdown={props.markdown ?? (() => modelsMarkdown(summaries))}
            threshold={props.threshold}
          />
        </Tabs>
      </div>
    </ItemViewContext.Provider>
  );
}
