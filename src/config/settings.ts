import type { EvaluateOptions, OptionValues, ReadOptions } from '../shared/options';

export const CONFIG_NAME = 'cutoff.json';

export interface ConfigFile {
  readonly path: string;
  readonly text: string;
}

/** What `cutoff.json` says about one prediction file. */
export interface Settings {
  /** The `cutoff.json`, if any of its patterns matches the file. */
  readonly path?: string;
  readonly readOptions: ReadOptions;
  readonly options: EvaluateOptions;
  readonly limits: readonly MetricLimit[];
}

export const NO_SETTINGS: Settings = { readOptions: {}, options: {}, limits: [] };

/** A `min` or a `max` for `cutoff check`. */
export interface MetricLimit {
  readonly kind: 'min' | 'max';
  readonly metric: string;
  readonly limit: number;
}

export function limitsOf(options: Pick<OptionValues, 'min' | 'max'>): MetricLimit[] {
  return (['min', 'max'] as const).flatMap((kind) =>
    (options[kind] ?? []).map(([metric, limit]) => ({ kind, metric, limit })),
  );
}

/** Keeps only the last `min` and the last `max` of each metric. */
export function lastLimits(limits: readonly MetricLimit[]): MetricLimit[] {
  return [...new Map(limits.map((limit) => [`${limit.kind} ${limit.metric}`, limit])).values()];
}
