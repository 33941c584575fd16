import { countText, metricText } from '../../shared/text';
import { useLink } from '../link';
import { MetricList } from '../metric-list';
import { NumberBox } from '../number-box';
import type { Scene } from './scene';

export function MoreTab({ scene: { result, current, sides } }: { scene: Scene }) {
  const { send } = useLink();
  const [k, atK] = Object.entries(current.precisionAtK)[0];
  const noScores = current.threshold === null ? 'predicted labels do not rank the rows' : undefined;
  const oneClass = 'the file has rows of only one class';
  const topBox = (
    <NumberBox
      label="k"
      small
      value={Number(k)}
      wanted="Type a whole number"
      isValid={(value) => Number.isSafeInteger(value) && value > 0}
      onCommit={(value) => send({ type: 'top', k: value })}
    />
  );
  return (
    <MetricList
      items={[
        {
          name: 'Average precision',
          value: current.averagePrecision,
          meaning: `the area under the curve; guessing gets ${metricText(result.baseline.prevalence)}`,
          otherwise: noScores ?? oneClass,
        },
        {
          name: 'ROC AUC',
          value: current.rocAuc,
          meaning: `how often one of the ${sides.positiveRows} outranks another row; guessing gets 0.500`,
          otherwise: noScores ?? oneClass,
        },
        {
          name: <>Precision at {topBox}</>,
          value: atK,
          meaning: `the share of the top ${countText(Number(k))} rows that are ${sides.positive}`,
          otherwise:
            noScores ??
            (result.reading.weight === undefined
              ? `the file has fewer than ${countText(Number(k))} rows`
              : 'it has no sound form with weights'),
        },
        { name: 'Accuracy', value: current.accuracy, meaning: 'the share of all rows that are right' },
        {
          name: 'Specificity',
          value: current.specificity,
          meaning: 'the share of the negatives that are left alone',
          otherwise: 'there are no negatives',
        },
        {
          name: 'Balanced accuracy',
          value: current.balancedAccuracy,
          meaning: 'the mean of recall and specificity',
          otherwise: oneClass,
        },
        {
          name: 'MCC',
          value: current.mcc,
          meaning: 'the correlation of the flags with the truth, from −1 to 1',
          otherwise: 'a row or a column of the matrix is empty',
        },
        {
          name: 'Trapezoid area',
          value: current.prAucTrapezoid,
          meaning: 'what auc(recall, precision) gives in scikit-learn; it flatters ties',
          otherwise: noScores ?? oneClass,
        },
      ]}
    />
  );
}
