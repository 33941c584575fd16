import { precisionAtPrevalence } from '../../../../core/prevalence';
import { metricOf, type MetricKey } from '../../../../shared/metrics';
import { countText, metricText } from '../../../../shared/text';
import { useHost } from '../../../host';
import { MetricList } from '../../../ui/metric-list';
import { NumberBox } from '../../../ui/number-box';
import type { BinaryViewModel } from '../view-model';

const USUAL_WHAT_IF = 0.01;

/** The metrics that are not in the headline. */
export function Metrics({ viewModel: { result, current, classNames } }: { viewModel: BinaryViewModel }) {
  const { send, isLive } = useHost();
  const [k] = Object.keys(current.precisionAtK);
  const noScores = current.threshold === null ? 'predicted labels do not rank the rows' : undefined;
  const oneClass = 'the file has rows of only one class';
  const topBox = (
    <NumberBox
      label="k"
      small
      value={Number(k)}
      wanted="Type a whole number"
      isValid={(value) => Number.isSafeInteger(value) && value > 0}
      onCommit={(value) => send({ type: 'options', set: { top: [value] } })}
    />
  );
  const prevalence = current.atPrevalence?.prevalence ?? USUAL_WHAT_IF;
  const percentage = Number((prevalence * 100).toPrecision(12));
  const areaThen = current.atPrevalence?.averagePrecision ?? null;
  const prevalenceBox = (
    <NumberBox
      label="Percentage of positives"
      small
      isPercentage
      value={percentage}
      wanted="Type a number between 0 and 100"
      isValid={(percent) => percent > 0 && percent < 100}
      onCommit={(percent) => send({ type: 'options', set: { prevalence: percent / 100 } })}
    />
  );
  const notProbabilities = noScores ?? 'the scores are not probabilities';
  const metric = (key: MetricKey) => metricOf(current, key);
  const whyNoTop =
    result.reading.weight === undefined
      ? `the file has fewer than ${countText(Number(k))} rows`
      : 'it has no sound form with weights';
  return (
    <MetricList
      items={[
        {
          metric: metric('averagePrecision'),
          meaning: `the area under the curve; guessing gets ${metricText(result.baseline.prevalence)}`,
          otherwise: noScores ?? oneClass,
        },
        {
          metric: metric('rocAuc'),
          meaning: `how often one of the ${classNames.positiveRows} outranks another row; guessing gets 0.500`,
          otherwise: noScores ?? oneClass,
        },
        {
          metric: metric('precisionAtK'),
          name: <>Precision at {isLive ? topBox : k}</>,
          meaning: `the share of the top ${countText(Number(k))} rows that are ${classNames.positive}`,
          otherwise: noScores ?? whyNoTop,
        },
        {
          metric: metricOf({ precision: precisionAtPrevalence(current, prevalence) }, 'precision'),
          name: (
            <>
              Precision if {isLive ? prevalenceBox : percentage}% were {classNames.positive}
            </>
          ),
          meaning: `a what-if: the same model and threshold on another mix of rows${areaThen === null ? '' : `; average precision would be ${metricText(areaThen)}`}`,
          otherwise: current.precision === null ? 'nothing is flagged' : oneClass,
        },
        { metric: metric('accuracy') },
        { metric: metric('specificity'), otherwise: 'there are no negatives' },
        { metric: metric('npv'), otherwise: 'every row is flagged' },
        { metric: metric('balancedAccuracy'), otherwise: oneClass },
        { metric: metric('mcc'), otherwise: 'a row or a column of the matrix is empty' },
        { metric: metric('logLoss'), otherwise: notProbabilities },
        { metric: metric('brier'), otherwise: notProbabilities },
        { metric: metric('prAucTrapezoid'), otherwise: noScores ?? oneClass },
      ]}
    />
  );
}
