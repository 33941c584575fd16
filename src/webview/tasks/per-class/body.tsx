import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { classesMarkdown } from '../../../shared/markdown';
import type { PerClassResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { countText } from '../../../shared/text';
import { useCommonTabs } from '../../common-tabs';
import { StripActions } from '../../strip-actions';
import { Figure } from '../../ui/figure';
import { Legend } from '../../ui/legend';
import { Tabs } from '../../ui/tabs';
import type { BodyProps } from '../task-view';
import { ClassChart } from './class-chart';
import { ClassTable } from './class-table';
import { ClassesMoreTab } from './more-tab';

type AnyPerClassResult = PerClassResult<'multiclass'> | PerClassResult<'multilabel'>;

interface Props extends BodyProps<AnyPerClassResult> {
  readonly noun: 'class' | 'label';
  readonly tableTitle: string;
  readonly errorsTab: (revision: string) => ComponentChildren;
  /** Goes under the chart. */
  readonly children: ComponentChildren;
}

/** The overview of a file with several classes or labels. */
export function PerClassBody({ result, plots, model, hidden, context, noun, tableTitle, errorsTab, children }: Props) {
  const own = result.models[model];
  const [pointed, setPointed] = useState<string>();
  const revision = `${plots.key} ${own.classes.map(({ threshold }) => threshold).join()}`;
  const summaries = result.models.map((each) => summarise(result.task, each));
  const commonTabs = useCommonTabs(context, summaries, model, revision);
  const { precision, recall, main } = summaries[model];
  return (
    <div class="view" hidden={hidden}>
      <section class="top" aria-label="The result over all classes">
        <div class="figures">
          <Figure metric={precision} />
          <Figure metric={recall} meaning={`how much of a ${noun} is found`} />
          <Figure metric={main} />
        </div>
        <div class="caption">
          {result.models.length > 1 && <Legend names={result.models.map(({ name }) => name)} model={model} />}
          <span class="hint">Each point is a {noun}; macro is their plain mean.</span>
        </div>
        {!hidden && <ClassChart classes={own.classes} curves={plots.classCurves[model]} pointed={pointed} />}
        {children}
      </section>
      <Tabs
        tabRequest={context.tabRequest}
        tabs={[
          [
            tableTitle,
            () => (
              <ClassTable
                classes={own.classes}
                nouns={[noun, tableTitle.toLowerCase()]}
                supportTitle="rows"
                onPoint={setPointed}
              />
            ),
          ],
          ['Errors', () => !hidden && errorsTab(revision)],
          ...(hidden ? [] : commonTabs),
          ['More', () => <ClassesMoreTab result={result} model={model} />],
        ]}
      >
        <StripActions markdown={() => classesMarkdown(result.models)} />
      </Tabs>
    </div>
  );
}

/** A truth that is spread over several columns has their names joined by commas. */
export function perClassTruthText({ truth, models }: PerClassResult, model: number, nouns: string) {
  const columns = truth.split(', ');
  return {
    text: columns.length > 2 ? `${columns[0]} and ${countText(columns.length - 1)} more` : truth,
    after: ` ${columns.length > 1 ? 'have' : 'has'} ${countText(models[model].classes.length)} ${nouns}`,
  };
}
