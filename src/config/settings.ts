import type { CodeLink } from '../shared/code-link';
import type { NamedValues } from '../shared/option-types';
import type { EvaluateOptions, OptionValues, ReadOptions } from '../shared/options';
import type { Problem } from '../shared/problem';
import type { DecisionRules } from '../shared/threshold-rules';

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
  readonly gate: Pick<GateOptions, 'each' | 'allowNewRows'>;
  readonly thresholdFrom?: CodeLink;
  /** The pinned goal, once the code's threshold has taken its place in `options`. */
  readonly displacedGoal?: DecisionRules;
  /** By metric, the most that it may drop against a base. */
  readonly drops: NamedValues<number>;
  readonly problems: readonly Problem[];
}

export const NO_SETTINGS: Settings = { readOptions: {}, options: {}, limits: [], gate: {}, drops: [], problems: [] };

export type GateOptions = Pick<OptionValues, 'min' | 'max' | 'maxDrop' | 'each' | 'allowNewRows'>;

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

/** All of the later limits, and those of the earlier ones whose kind and metric they do not set. */
export function overrideLimits(earlier: readonly MetricLimit[], later: readonly MetricLimit[]): MetricLimit[] {
  const replacing = ({ kind, metric }: MetricLimit) =>
    later.filter((own) => own.kind === kind && own.metric === metric);
  const merged = earlier.flatMap((limit) => (replacing(limit).length > 0 ? replacing(limit) : limit));
  return [...new Set([...merged, ...later])];
}
