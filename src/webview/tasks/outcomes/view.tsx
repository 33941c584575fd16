import { metricOf } from '../../../shared/metrics';
import type { OutcomesModelResult, OutcomesResult } from '../../../shared/result';
import type { RowOutcome } from '../../../shared/rows';
import { summarise } from '../../../shared/summary';
import { countText, metricText, percentText } from '../../../shared/text';
import type { ItemView } from '../../rows/item-view';
import { RowList } from '../../rows/row-list';
import { TaskLayout } from '../layout';
import type { BodyProps, TaskView } from '../task-view';
import { PassRateBars } from './bars';

export const outcomesView: TaskView<OutcomesResult> = {
  Body: OutcomesBody,
  truthText: ({ models }, model) => ({
    text: models[model].partial > 0 ? 'partial credit' : 'pass or fail',
    after: '',
  }),
  classesNoun: 'rows',
  pickerFields: ['weight', 'count'],
  verdictsLabel: 'Verdict',
  inlineProblems: ['few-positives'],
};

const verdictText = ({ predicted, score }: RowOutcome) => (score === undefined ? predicted : metricText(score));

const VERDICT_VIEW: ItemView = {
  task: 'outcomes',
  title: 'verdict',
  scoreTitle: undefined,
  width: 76,
  summary: verdictText,
  details: () => null,
  modelText: verdictText,
};

function OutcomesBody(props: BodyProps<OutcomesResult>) {
  const { result, plots, model } = props;
  const shown = result.models[model];
  const summaries = result.models.map((ofModel) => summarise('outcomes', ofModel));
  const ofTries = (['anyTry', 'everyTry'] as const).flatMap((key) => {
    const share = shown[key];
    const how = key === 'anyTry' ? 'at least once' : 'every time';
    return share === undefined
      ? []
      : { metric: metricOf(shown, key), meaning: `${percentText(share)} of the examples pass ${how}` };
  });
  const errorsTab = () => (
    <RowList
      title="Failed rows"
      meaning={shown.partial > 0 ? 'the lowest credit first' : ''}
      model={model}
      cell={{ of: 'errors' }}
      revision={plots.key}
    />
  );
  return (
    <TaskLayout
      {...props}
      title="The result"
      summaries={summaries}
      revision={plots.key}
      itemView={VERDICT_VIEW}
      figures={[{ metric: summaries[model].main, meaning: meaningOf(shown, result) }, ...ofTries]}
      tabs={[['Errors', errorsTab]]}
      chart={<PassRateBars models={result.models} model={model} />}
    />
  );
}

function meaningOf({ accuracy, passed, partial }: OutcomesModelResult, { rows, reading }: OutcomesResult): string {
  const counted = `${countText(passed)} of ${countText(rows)} ${passed === 1 ? 'passes' : 'pass'}`;
  if (partial > 0) return `the mean credit; ${counted} in full, and ${countText(partial)} in part`;
  return reading.weight === undefined ? counted : `${percentText(accuracy)} pass, by weight`;
}
