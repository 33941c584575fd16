import type { ComponentChildren } from 'preact';
import type { Metric } from '../core/counts';
import type { Interval } from '../core/intervals';
import { intervalText, metricText } from '../shared/text';

export interface Listed {
  readonly name: ComponentChildren;
  readonly value: Metric;
  readonly interval?: Interval;
  readonly meaning: string;
  /** Why there is no value, for when there is none. */
  readonly otherwise?: string;
}

/** Metrics, each with a one-line meaning. An undefined one is a dash with its reason. */
export function MetricList({ items }: { items: readonly Listed[] }) {
  return (
    <dl class="metrics">
      {items.map(({ name, value, interval, meaning, otherwise }, index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd class="value">
            {interval && <span class="hint">{intervalText(interval)} </span>}
            {metricText(value)}
          </dd>
          <dd class="meaning">{value === null ? (otherwise ?? meaning) : meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
