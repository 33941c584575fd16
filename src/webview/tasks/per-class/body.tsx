import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { classesMarkdown } from '../../../shared/markdown';
import type { PerClassResult } from '../../../shared/result';
import { summarise } from '../../../shared/summary';
import { countText } from '../../../shared/text';
import { Accuracy } from '../../ui/accuracy';
import { TaskLayout } from '../layout';
import type { BodyProps } from '../task-view';
import { ClassChart, type AnyPerClassResult } from './class-chart';
import { ClassTable } from './class-table';
import { ClassesMoreTab } from './more-tab';

interface Props extends BodyProps<AnyPerClassResult> {
  readonly noun: 'class' | 'label';
  readonly tableTitle: string;
  readonly errorsTab: (revision: string) => ComponentChildren;
  readonly accuracyName?: string;
  /** Completes "always answering …". */
  readonly commonest: string;
  /** Goes under the chart. */
  readonly children?: ComponentChildren;
}

/** The overview of a file with several classes or labels. */
export function PerClassBody({ noun, tableTitle, errorsTab, accuracyName, commonest, children, ...props }: Props) {
  const { result, plots, model, hidden } = props;
  const { classes, accuracy, intervals } = result.models[model];
  const [pointed, setPointed] = useState<string>();
  const revision = `${plots.key} ${classes.map(({ threshold }) => threshold).join()}`;
  const summaries = result.models.map((each) => summarise(result.task, each));
  const { precision, recall, main } = summaries[model];
  const nouns = [noun, tableTitle.toLowerCase()] as const;
  return (
    <TaskLayout
      {...props}
      title="The result over all classes"
      summaries={summaries}
      revision={revision}
      markdown={() => classesMarkdown(result.models)}
      figures={[{ metric: precision }, { metric: recall, meaning: `how much of a ${noun} is found` }, { metric: main }]}
      tabs={[
        [tableTitle, () => <ClassTable classes={classes} nouns={nouns} supportTitle="rows" onPoint={setPointed} />],
        ['Errors', () => !hidden && errorsTab(revision)],
      ]}
      more={() => <ClassesMoreTab result={result} model={model} />}
      chart={
        !hidden && (
          <ClassChart {...props} caption={`Each point is a ${noun}; macro is their plain mean.`} pointed={pointed} />
        )
      }
    >
      {children}
      <Accuracy
        name={accuracyName}
        accuracy={accuracy}
        interval={intervals.accuracy}
        baseline={result.baseline}
        commonest={commonest}
      />
    </TaskLayout>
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
