import { ratio, sumOf } from '../core/counts';
import { metricOf, valueAt, type MetricKey, type MetricValue } from './metrics';
import type { Slice, Spread } from './result';
import { capitalised, metricText } from './text';
import type { SliceList } from './view';

// What the slices of one column say together: their spread, as over folds, and a fall over time.

export function spreadOf(slices: readonly Slice[], key: MetricKey): Spread {
  const { path } = metricOf(slices.at(0) ?? {}, key);
  const values = slices.map((slice) => valueAt(slice, path)).filter((value) => typeof value === 'number');
  const mean = ratio(sumOf(values), values.length);
  const squares = sumOf(values.map((value) => (value - (mean ?? 0)) ** 2));
  return { mean, sd: values.length < 2 ? null : Math.sqrt(squares / (values.length - 1)) };
}

export function spreadText({ mean, sd }: Spread): string {
  return `${metricText(mean)} ± ${metricText(sd)}`;
}

/** A smaller gap between the pooled value and the mean would change no conclusion. */
const NOTABLE_GAP = 0.01;

/** A remark on the metric whose pooled value is furthest from its mean, if that is more than its standard error. */
export function pooledRemark(pooled: readonly MetricValue[], slices: readonly Slice[]): string | undefined {
  const gaps = pooled.flatMap(({ key, label, value }) => {
    const { mean, sd } = spreadOf(slices, key);
    if (value === null || mean === null || sd === null) return [];
    const gap = Math.abs(value - mean);
    return gap > Math.max(NOTABLE_GAP, sd / Math.sqrt(slices.length)) ? { label, value, mean, gap } : [];
  });
  const widest = gaps.sort((a, b) => b.gap - a.gap).at(0);
  return (
    widest &&
    `Pooled, ${widest.label} is ${metricText(widest.value)}, but its mean over the folds is ${metricText(widest.mean)}. The folds differ in their scale of scores or their mix of classes; say which of the two you report.`
  );
}

export function driftText({ drift, period, isJudged }: NonNullable<SliceList['time']>): string {
  if (!isJudged) return `There is too little data to compare the recent ${period}s with the earlier ones.`;
  if (!drift) return `The recent ${period}s are not clearly worse than the earlier ones.`;
  const { metric, since, earlier, recent } = drift;
  return `${capitalised(metricOf({}, metric).label)} is clearly worse since ${period === 'week' ? 'the week of ' : ''}${since}: ${metricText(recent)}, against ${metricText(earlier)} before.`;
}
