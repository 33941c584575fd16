import { curveCounts } from '../../core/sampled-curve';
import { metricOf } from '../../shared/metrics';
import { isJudged, SUMMARY_METRICS } from '../../shared/summary';
import type { SliceList } from '../../shared/view';
import type { ResolvedOptions } from '../../tasks/resolved-options';
import type { Slicing } from '../../tasks/slices';
import type { Evaluation } from '../../tasks/task';
import { findDrift } from './drift';

/** One model's slices, with what they say together if they are folds or periods. */
export function sliceList(
  evaluation: Evaluation,
  slicing: Slicing,
  model: number,
  options: ResolvedOptions,
): SliceList {
  const slicesOf = (by: Slicing) => evaluation.slices(by, model, options);
  const slices = slicesOf(slicing);
  const total = slices.length;
  const { period, isFolds } = slicing;
  if (!period && !isFolds) return { slices, total };

  const { task, models } = evaluation.result(options);
  const byValue = new Map(slices.map((slice) => [slice.value, slice]));
  if (period) {
    const inOrder = slicing.values.flatMap((value) => byValue.get(value) ?? []);
    return {
      slices: inOrder,
      total,
      time: { period, ...findDrift(slicing, inOrder, SUMMARY_METRICS[task].drift, slicesOf) },
    };
  }
  const [whole, parts = []] = [evaluation.sortedScores(model, options), evaluation.slicedScores?.(slicing, model)];
  const curves = (whole && isJudged(task) ? [whole, ...parts] : []).map((sorted) => curveCounts(sorted));
  const pooled = SUMMARY_METRICS[task].acrossSlices.map((key) => metricOf(models[model], key));
  return { slices, total, folds: { pooled, curves } };
}
