import { CORNERS } from './markers';
import { dashOf, SERIES_COUNT } from './theme';

interface Props {
  readonly series: number;
  readonly line?: 'solid' | 'dashed';
  readonly isPrevious?: boolean;
}

/** A series' line and marker, for a legend. */
export function Swatch({ series, line, isPrevious }: Props) {
  const corners = CORNERS[series % CORNERS.length];
  const half = line ? 13 : 5;
  const dashes = dashOf(series, line === 'solid' || isPrevious === true).map((length) => length * 0.7);
  return (
    <svg
      class={`swatch ${isPrevious ? 'previous' : `series-${series % SERIES_COUNT}`}`}
      width={2 * half}
      height="10"
      viewBox={`${-half} -5 ${2 * half} 10`}
      aria-hidden="true"
    >
      {line && <line x1="-13" x2="13" stroke-dasharray={dashes.join(' ')} />}
      {corners.length === 0 ? (
        <circle r="4" />
      ) : (
        <polygon points={corners.map(([x, y]) => `${x * 4},${y * 4}`).join(' ')} />
      )}
    </svg>
  );
}
