/**
 * A model's operating points with recall above 0, by ascending `tp`. A point that adds no true positives may be
 * omitted.
 */
export interface Frontier {
  readonly tp: ArrayLike<number>;
  readonly fp: ArrayLike<number>;
}

export type Dominance = 'base' | 'candidate' | 'equal' | 'neither';

/** A range of recall over which one model can be more precise than the other. */
export interface Lead {
  readonly leader: 'base' | 'candidate';
  readonly from: number;
  readonly to: number;
}

/**
 * Compares, at each recall, the best precision that each model has at that recall or a higher one.
 * A model dominates when the other never leads: each of the other's points is then matched or beaten by one of its own.
 */
export function dominanceOf(
  base: Frontier,
  candidate: Frontier,
  positives: number,
): { dominance: Dominance; leads: Lead[] } {
  const [bestOfBase, bestOfCandidate] = [base, candidate].map(bestPrecisionFrom);
  const leads: Lead[] = [];
  for (let b = 0, c = 0, from = 0; b < base.tp.length || c < candidate.tp.length;) {
    const [nextOfBase, nextOfCandidate] = [
      b < base.tp.length ? base.tp[b] : Infinity,
      c < candidate.tp.length ? candidate.tp[c] : Infinity,
    ];
    const found = Math.min(nextOfBase, nextOfCandidate);
    const gap = bestOfCandidate[c] - bestOfBase[b];
    const to = found / positives;
    if (Math.abs(gap) > SLACK) {
      const leader = gap > 0 ? 'candidate' : 'base';
      const last = leads.at(-1);
      if (last?.leader === leader && last.to === from) leads[leads.length - 1] = { ...last, to };
      else leads.push({ leader, from, to });
    }
    from = to;
    if (nextOfBase <= found * (1 + SLACK)) b++;
    if (nextOfCandidate <= found * (1 + SLACK)) c++;
  }
  const leaders = [...new Set(leads.map(({ leader }) => leader))];
  return { dominance: leaders.length === 2 ? 'neither' : (leaders.at(0) ?? 'equal'), leads };
}

/** Weights summed in different orders differ by rounding, which must not count as a lead. */
const SLACK = 1e-13;

/** The last entry is for the recalls that the model does not reach at all. */
function bestPrecisionFrom({ tp, fp }: Frontier): Float64Array {
  const best = new Float64Array(tp.length + 1).fill(-1);
  for (let i = tp.length - 1; i >= 0; i--) best[i] = Math.max(best[i + 1], tp[i] / (tp[i] + fp[i]));
  return best;
}
