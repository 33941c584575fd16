import type { ComponentChildren } from 'preact';
import type { MetricValue } from '../../shared/metrics';
import { capitalised, intervalText, metricText } from '../../shared/text';

interface Listed {
  readonly metric: MetricValue;
  /** These two take the place of the metric's own label and meaning. */
  readonly name?: ComponentChildren;
  readonly meaning?: string;
  /** The reason to show if the metric has no value. */
  readonly otherwise?: string;
}

/** Metrics, each with a one-line meaning. An undefined one is a dash with its reason. */
export function MetricList({ items }: { items: readonly Listed[] }) {
  return (
    <dl class="metrics">
      {items.map(({ metric, name = capitalised(metric.label), meaning = metric.meaning, otherwise }, index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd class="value">
            {metric.interval && <span class="hint">{intervalText(metric.interval)} </span>}
            {metricText(metric.value)}
          </dd>
          <dd class="meaning">{metric.value === null ? (otherwise ?? meaning) : meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
