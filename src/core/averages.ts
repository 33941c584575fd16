import { fBeta, ratio, type Counts, type Metric } from './counts';

export interface Average {
  readonly precision: Metric;
  readonly recall: Metric;
  readonly f1: Metric;
}

export interface Averages {
  readonly macro: Average;
  readonly weighted: Average;
  readonly micro: Average;
}

type ClassCounts = Omit<Counts, 'tn'>;

export function averageOf(counts: ClassCounts): Average {
  const { tp, fp, fn } = counts;
  return { precision: ratio(tp, tp + fp), recall: ratio(tp, tp + fn), f1: fBeta(counts, 1) };
}

/** In the macro and weighted averages an undefined value counts as 0, as in scikit-learn. */
export function averagesOf(classes: readonly ClassCounts[]): Averages {
  const sum = (term: (counts: ClassCounts) => number) => classes.reduce((total, counts) => total + term(counts), 0);
  const mean = (weightOf: (counts: ClassCounts) => number): Average => {
    const of = (metric: keyof Average) =>
      ratio(
        sum((counts) => weightOf(counts) * (averageOf(counts)[metric] ?? 0)),
        sum(weightOf),
      );
    return { precision: of('precision'), recall: of('recall'), f1: of('f1') };
  };
  return {
    macro: mean(() => 1),
    weighted: mean(({ tp, fn }) => tp + fn),
    micro: averageOf({ tp: sum(({ tp }) => tp), fp: sum(({ fp }) => fp), fn: sum(({ fn }) => fn) }),
  };
}
