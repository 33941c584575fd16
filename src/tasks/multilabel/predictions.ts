import { aggregateBinary } from '../binary/aggregate';
import { binarySubset, evaluatedRowsOf, LABELS_HAVE_NO_THRESHOLD } from '../binary/data';
import type { PerClassData } from '../per-class/evaluation';
import type { Predictions } from '../task';
import { MultilabelEvaluation } from './evaluation';

export function multilabelPredictions(data: PerClassData): Predictions {
  return {
    kind: 'multilabel',
    models: data.models,
    positive: undefined,
    classes: data.classes,
    whyNoThreshold: data.models.some(({ hasScores }) => hasScores) ? undefined : LABELS_HAVE_NO_THRESHOLD,
    evaluatedRows: () => evaluatedRowsOf(data.binary(0)),
    subset: (keeps) => multilabelPredictions({ ...data, binary: (index) => binarySubset(data.binary(index), keeps) }),
    aggregate: (aggregation) =>
      multilabelPredictions({ ...data, binary: (index) => aggregateBinary(data.binary(index), aggregation) }),
    evaluate: (context) => MultilabelEvaluation.of(data, context),
  };
}
