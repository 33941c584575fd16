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
import { Tabs, type Tab } from '../ui/tabs';
import type { BodyProps } from './task-view';
import { Top, type TopProps } from './top';

interface Props extends BodyProps<Result>, TopProps {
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

/** What every task shows: the top, and the tabs below it. */
export function TaskLayout(props: Props) {
  const { result, model, summaries, revision, remark, hidden, more } = props;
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
  const taskTabs = props.tabs.map((tab): Tab | false =>
    tab && tab[0] === 'Errors' && review && session
      ? ['Errors', () => <ReviewTab review={review} session={session} result={result} />]
      : tab,
  );
  const tabs = [...taskTabs, ...(hidden ? [] : commonTabs), more !== undefined && (['More', more] as const)];
  return (
    <ItemViewContext.Provider value={props.itemView}>
      <div class="view" hidden={hidden}>
        <Top {...props} remarks={[remark, fewPositives?.message]} />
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
