import { metricsOf, type MetricKey } from '../shared/metrics';
import { intervalText, metricText } from '../shared/text';

/** A line of a terminal's table for each metric, with each source's value and interval. */
export function metricLines(sources: readonly object[], ...keys: MetricKey[]): string[][] {
  return keys.flatMap((key) => {
    const bySource = sources.map((source) => metricsOf(source, key));
    return bySource[0].map(({ label }, index) => [
      label,
      ...bySource.flatMap((values) => {
        const { value, interval } = values[index];
        return [metricText(value), interval ? intervalText(interval) : ''];
      }),
    ]);
  });
}
