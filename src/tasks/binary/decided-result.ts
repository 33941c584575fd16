import type { BinaryModelResult } from '../../shared/result';

/** A model's result with everything that depends on the threshold taken from that of its decisions. */
export function withDecisions(ofScores: BinaryModelResult, decided: BinaryModelResult): BinaryModelResult {
  const { threshold, thresholdSource, goal, precisionAtK, logLoss, brier, intervals, atPrevalence } = ofScores;
  const areasIn = ({ averagePrecision = null, prAucTrapezoid = null, rocAuc = null }: Partial<BinaryModelResult>) => ({
    averagePrecision,
    prAucTrapezoid,
    rocAuc,
  });
  return {
    ...ofScores,
    unknownCells: undefined,
    ...decided,
    ...{ threshold, thresholdSource, goal, precisionAtK, logLoss, brier },
    meanScore: ofScores.meanScore,
    ...areasIn(ofScores),
    intervals: { ...decided.intervals, averagePrecision: intervals.averagePrecision, rocAuc: intervals.rocAuc },
    atPrevalence: atPrevalence && { ...atPrevalence, precision: decided.atPrevalence?.precision ?? null },
    labelledRows: decided.labelledRows && { ...decided.labelledRows, ...areasIn(ofScores.labelledRows ?? {}) },
  };
}
