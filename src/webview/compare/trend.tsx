import type { TrendPoint } from '../../shared/compared-files';
import type { ModelSummary } from '../../shared/summary';
import { capitalised, metricText } from '../../shared/text';

const WIDTH = 120;
const HEIGHT = 24;

/** The main metric and the area over the recent saves, each as a small line on a scale of its own. */
export function Trend({ saves, model }: { saves: readonly TrendPoint[]; model: ModelSummary }) {
  const { main, area, threshold } = model;
  const isPartial = threshold !== undefined && saves.some(({ f1 }) => f1 === null);
  const lines = [
    {
      name: capitalised(main.label) + (isPartial ? ' at this threshold' : ''),
      values: saves.flatMap(({ f1 }) => f1 ?? []),
    },
    { name: capitalised(area.label), values: saves.flatMap(({ averagePrecision }) => averagePrecision ?? []) },
  ].filter(({ values }) => values.length > 1);
  return (
    <section class="trend" aria-label="Recent saves">
      <h2>The last {saves.length} saves</h2>
      {lines.map(({ name, values }) => {
        const [low, high] = [Math.min(...values), Math.max(...values)];
        const span = Math.max(high - low, 0.02);
        const points = values.map((value, index) => [
          (index * WIDTH) / (values.length - 1),
          HEIGHT * (0.5 - (value - (low + high) / 2) / span),
        ]);
        return (
          <p key={name}>
            <span>{name}</span>
            <svg
              class="series-0"
              viewBox={`-3 -3 ${WIDTH + 6} ${HEIGHT + 6}`}
              role="img"
              aria-label={values.map(metricText).join(', ')}
            >
              <polyline points={points.join(' ')} />
              {points.map(([x, y]) => (
                <circle key={x} cx={x} cy={y} r="2" />
              ))}
            </svg>
            <span>
              {metricText(values[0])} → <strong>{metricText(values[values.length - 1])}</strong>
            </span>
          </p>
        );
      })}
    </section>
  );
}
