import type { Metric } from '../core/counts';
import { metricText } from '../shared/text';

interface Props {
  readonly name: string;
  readonly value: Metric;
  /** What the value means here, or why there is none. */
  readonly meaning: string;
  /** Hears when the pointer or the keyboard's focus comes and goes. */
  readonly onPoint?: (isOn: boolean) => void;
}

/** One of the three numbers at the top. */
export function Figure({ name, value, meaning, onPoint }: Props) {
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
      </div>
      <div class="meaning">{meaning}</div>
    </div>
  );
}
