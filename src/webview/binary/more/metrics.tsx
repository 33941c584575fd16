import { precisionAtPrevalence } from '../../../core/prevalence';
import { countText, metricText } from '../../../shared/text';
import { useLink } from '../../link';
import { MetricList } from '../../metric-list';
import { NumberBox } from '../../number-box';
import type { Scene } from '../scene';

const USUAL_WHAT_IF = 0.01;

/** The metrics that are not in the headline. */
export function Metrics({ scene: { result, current, sides } }: { scene: Scene }) {
  const { send, isLive } = useLink();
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
  const prevalence = current.atPrevalence?.prevalence ?? USUAL_WHAT_IF;
  const percentage = Number((prevalence * 100).toPrecision(12));
  const areaThen = current.atPrevalence?.averagePrecision ?? null;
  const prevalenceBox = (
    <NumberBox
      label="Percentage of positives"
      small
      value={percentage}
      wanted="Type a number between 0 and 100"
      isValid={(percent) => percent > 0 && percent < 100}
      onCommit={(percent) => send({ type: 'prevalence', share: percent / 100 })}
    />
  );
  const notProbabilities = noScores ?? 'the scores are not probabilities';
  return (
    <MetricList
      items={[
        {
          name: 'Average precision',
          value: current.averagePrecision,
          interval: current.intervals.averagePrecision,
          meaning: `the area under the curve; guessing gets ${metricText(result.baseline.prevalence)}`,
          otherwise: noScores ?? oneClass,
        },
        {
          name: 'ROC AUC',
          value: current.rocAuc,
          interval: current.intervals.rocAuc,
          meaning: `how often one of the ${sides.positiveRows} outranks another row; guessing gets 0.500`,
          otherwise: noScores ?? oneClass,
        },
        {
          name: <>Precision at {isLive ? topBox : k}</>,
          value: atK,
          meaning: `the share of the top ${countText(Number(k))} rows that are ${sides.positive}`,
          otherwise:
            noScores ??
            (result.reading.weight === undefined
              ? `the file has fewer than ${countText(Number(k))} rows`
              : 'it has no sound form with weights'),
        },
        {
          name: (
            <>
              Precision if {isLive ? prevalenceBox : percentage}% were {sides.positive}
            </>
          ),
          value: precisionAtPrevalence(current, prevalence),
          meaning: `a what-if: the same model and threshold on another mix of rows${areaThen === null ? '' : `; average precision would be ${metricText(areaThen)}`}`,
          otherwise: current.precision === null ? 'nothing is flagged' : oneClass,
        },
        {
          name: 'Accuracy',
          value: current.accuracy,
          interval: current.intervals.accuracy,
          meaning: 'the share of all rows that are right',
        },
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
          name: 'Log loss',
          value: current.logLoss,
          meaning: 'how surprised the model is by the truth; lower is better',
          otherwise: notProbabilities,
        },
        {
          name: 'Brier score',
          value: current.brier,
          meaning: 'the mean squared error of the probabilities; lower is better',
          otherwise: notProbabilities,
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
