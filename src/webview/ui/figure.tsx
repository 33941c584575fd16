import type { MetricValue } from '../../shared/metrics';
import { capitalised, intervalText, metricText } from '../../shared/text';

interface Props {
  readonly metric: Pick<MetricValue, 'label' | 'meaning' | 'value' | 'interval'>;
  /** Writes a value that is not a share. */
  readonly format?: (value: number) => string;
  /** What the value means in this file, or why there is none. The default is the metric's general meaning. */
  readonly meaning?: string;
  /** Called when the figure gains or loses the pointer or the keyboard focus. */
  readonly onPoint?: (isOn: boolean) => void;
}

/** One of the three numbers at the top. */
export function Figure({ metric, format, meaning = metric.meaning, onPoint }: Props) {
  const { value, interval } = metric;
  const name = capitalised(metric.label);
  const on = () => onPoint?.(true);
  const off = () => onPoint?.(false);
  return (
    <div
      class="figure"
      role="group"
      aria-label={name}
      tabIndex={onPoint && 0}
      onPointerEnter={on}
      onPointerLeave={off}
      onFocus={on}
      onBlur={off}
    >
      <div class="name">{name}</div>
      <div class="value">
        <strong>{format && value !== null ? format(value) : metricText(value)}</strong>
        {interval && (
          <span title="The 95% interval: where the value may lie on more rows of the same kind">
            {intervalText(interval)}
          </span>
        )}
      </div>
      <div class="meaning">{meaning}</div>
    </div>
  );
}
