import type { Goal } from '../../core/goals';
import { memoize, recentValues } from '../../core/memoize';
import { parseGoal } from '../../shared/goal';
import type { PolicyResult } from '../../shared/policy';
import { goalOf, type RuleInForce } from '../../shared/threshold-rules';
import type { ResolvedOptions } from '../resolved-options';
import { thresholdBy, type SegmentThresholds, type Threshold } from '../threshold';
import { dailyVolumes, isUpsideDown, reviewResult, strictest, tuneBand } from './review-band';
import type { ScoredModel } from './scored-model';
import { gainOf, heldOutFlags } from './segment-gain';
import { segmentResults, tuneSegments } from './segments';

/** A model's thresholds: its own, which may differ by segment, and the lower end of any review band. */
export interface Policy {
  readonly upper: Threshold;
  readonly lower?: Threshold;
}

/** Finds one model's thresholds by its rules, and keeps those that take a pass over the rows. */
export class PolicyTuner {
  /** `tunedOn` gives the model on which goals are met, which may be that of a validation file. */
  constructor(
    private readonly scored: ScoredModel,
    private readonly tunedOn: () => ScoredModel,
    private readonly start: () => Threshold,
  ) {}

  /** A goal is met in each segment. Without a goal, only the values that are given a threshold have their own. */
  upper(rule: RuleInForce | undefined, { thresholdBy: column, segmentThresholds }: SegmentOptions): Threshold {
    const shared = thresholdBy(rule, this.start, (goal) => this.tunedOn().tuned(goal));
    if (!column) return shared;
    const goal = goalOf(rule);
    const given = segmentThresholds?.length ? { column, byValue: new Map(segmentThresholds) } : undefined;
    return { ...shared, segments: goal ? this.tunedSegments(column, goal) : given };
  }

  private readonly bands = recentValues<ReturnType<typeof tuneBand>>(2);

  /** If its goal is out of reach, the band is empty. */
  lower(rule: RuleInForce, upper: Threshold): Threshold {
    const tune = (goal: Goal) => this.bands(keyOf(upper, goal), () => tuneBand(this.tunedOn(), upper, goal));
    return thresholdBy(rule, () => ({ value: strictest(this.scored, upper), source: upper.source }), tune);
  }

  /** What a goal in each segment gives on new data. Thresholds from another file, or for a capacity, have seen none of these labels. */
  readonly onNewData = memoize((column: string, goal: Goal) => {
    const { scored } = this;
    const upper = this.upper({ goal, source: 'given' }, { thresholdBy: column });
    const seesLabels = this.tunedOn() === scored && goal.kind !== 'top' && goal.kind !== 'top-per-day';
    const flags = seesLabels ? heldOutFlags(scored, this.tunedSegments(column, goal), goal) : scored.flagsAt(upper);
    return scored.hasGap() ? undefined : gainOf(scored, flags, goal);
  });

  private readonly tunedSegments = memoize((column: string, goal: Goal): SegmentThresholds =>
    tuneSegments(this.tunedOn(), column, goal),
  );
}

export type SegmentOptions = Pick<ResolvedOptions, 'thresholdBy' | 'segmentThresholds'>;

/** What a policy adds to a model's result on some rows. A band that is upside down is left out. */
export function policyResult(scored: ScoredModel, { upper, lower: given }: Policy): PolicyResult {
  const lower = given && !isUpsideDown(scored, upper, given) ? given : undefined;
  const { segments } = upper;
  return {
    review: lower && reviewResult(scored, upper, lower),
    perDay: countsDays({ upper, lower }) ? dailyVolumes(scored, upper, lower) : undefined,
    thresholdBy: segments?.column,
    segments: segments && segmentResults(scored, upper, segments),
  };
}

export function countsDays({ upper, lower }: Policy): boolean {
  return lower !== undefined || parseGoal(upper.goal?.text ?? '')?.kind === 'top-per-day';
}

function keyOf({ value, segments }: Threshold, goal: Goal): string {
  return JSON.stringify([String(value), segments?.column, [...(segments?.byValue ?? [])].map(String), goal]);
}
