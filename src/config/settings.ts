import type { CodeLink } from '../shared/code-link';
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
  readonly gate: GateOptions;
  readonly thresholdFrom?: CodeLink;
  readonly reviewFrom?: CodeLink;
  /** The pinned goal, once the code's threshold has taken its place in `options`. */
  readonly displacedGoal?: DecisionRules;
  /** The same for the rule of the review band. */
  readonly displacedBand?: EvaluateOptions['review'];
  readonly problems: readonly Problem[];
}

export const NO_SETTINGS: Settings = { readOptions: {}, options: {}, gate: {}, problems: [] };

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

/** A later limit replaces only those of the same kind on the same metric. */
export function overrideGate(earlier: GateOptions, later: GateOptions): GateOptions {
  const [min, max, maxDrop] = (['min', 'max', 'maxDrop'] as const).map((kind) => [
    ...(earlier[kind] ?? []).filter(([metric]) => !later[kind]?.some(([replaced]) => replaced === metric)),
    ...(later[kind] ?? []),
  ]);
  return {
    min,
    max,
    maxDrop,
    each: later.each ?? earlier.each,
    allowNewRows: later.allowNewRows ?? earlier.allowNewRows,
  };
}
