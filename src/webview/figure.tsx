import type { Metric } from '../core/counts';
import type { Interval } from '../core/intervals';
import { intervalText, metricText } from '../shared/text';

interface Props {
  readonly name: string;
  readonly value: Metric;
  readonly interval?: Interval;
  /** What the value means here, or why there is none. */
  readonly meaning: string;
  /** Hears when the pointer or the keyboard's focus comes and goes. */
  readonly onPoint?: (isOn: boolean) => void;
}

/** One of the three numbers at the top. */
export function Figure({ name, value, interval, meaning, onPoint }: Props) {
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
        <strong>{metricText(value)}</strong>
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
