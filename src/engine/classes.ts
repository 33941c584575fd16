import { averageOf } from '../core/averages';
import { axisOf } from '../core/axis';
import type { Counts } from '../core/counts';
import type { Areas } from '../core/curve';
import type { Ranking } from '../core/ranking';
import { trackOf } from '../core/track';
import { problem, type Problem } from '../shared/problem';
import { baselineRemark } from '../shared/remarks';
import type { Baseline, ClassesModelResult, ClassesResult, ClassResult } from '../shared/result';
import { quote, quoteList } from '../shared/text';
import type { ClassCurve } from '../shared/view';
import type { Decisions } from './threshold';

// What multiclass and multilabel evaluations share.

export type ClassesPart = Pick<ClassesResult, 'task' | 'baseline' | 'models' | 'problems'>;

export interface ClassesEvaluation {
  /** By model. Known once there has been a result. */
  readonly curves: readonly (readonly ClassCurve[])[];
  result(decisions: Decisions): ClassesPart;
}

/** More curves than this in one plane cannot be told apart, so each class is only a point. */
export const MOST_CURVES = 12;

export function classResult(label: string, counts: Counts, areas: Areas | undefined): ClassResult {
  const { averagePrecision = null, rocAuc = null } = areas ?? {};
  return { label, support: counts.tp + counts.fn, ...counts, ...averageOf(counts), averagePrecision, rocAuc };
}

export function classCurve(label: string, ranking: Ranking): ClassCurve {
  const { tp, fp } = trackOf(ranking, axisOf(ranking), 100);
  return { label, tp, fp };
}

/** `commonest` completes "always answering …". */
export function classProblems(models: readonly ClassesModelResult[], baseline: Baseline, commonest: string): Problem[] {
  return models.flatMap(({ name, classes, accuracy }) => {
    const by = models.length > 1 ? ` by ${quote(name)}` : '';
    const say = (
      code: 'never-predicted' | 'never-true',
      found: readonly ClassResult[],
      what: string,
      metric: string,
    ) => {
      const [is, its] = found.length === 1 ? ['is', 'its'] : ['are', 'their'];
      const message = `${quoteList(found.map(({ label }) => label))} ${is} ${what}, so ${its} ${metric} counts as 0 in the averages.`;
      return found.length > 0 ? [problem(code, message)] : [];
    };
    const remark = baselineRemark(accuracy, baseline.majorityAccuracy, commonest);
    return [
      ...say(
        'never-predicted',
        classes.filter(({ precision }) => precision === null),
        `never predicted${by}`,
        'precision',
      ),
      ...say(
        'never-true',
        classes.filter(({ recall }) => recall === null),
        by ? `predicted${by} but never true` : 'never true',
        'recall',
      ),
      ...(remark ? [problem('below-baseline', by ? `${quote(name)}: ${remark}` : remark)] : []),
    ];
  });
}
