import { aggregateBinary } from '../binary/aggregate';
import { binarySubset, LABELS_HAVE_NO_THRESHOLD } from '../binary/data';
import { keptRows } from '../items/rows';
import type { Predictions } from '../task';
import { evaluatedLabelRows, type MultilabelData } from './data';
import { MultilabelEvaluation } from './evaluation';
import { multilabelExtractor } from './extract';

export function multilabelPredictions(data: MultilabelData): Predictions {
  return {
    kind: 'multilabel',
    models: data.models,
    positive: undefined,
    classes: data.classes,
    whyNoThreshold: data.models.some(({ hasScores }) => hasScores) ? undefined : LABELS_HAVE_NO_THRESHOLD,
    rowContent: { is: 'example' },
    evaluatedRows: () => evaluatedLabelRows(data),
    subset: (keeps) =>
      multilabelPredictions({
        ...data,
        binary: (index) => binarySubset(data.binary(index), keeps),
        lists: data.lists && { ...data.lists, evaluated: keptRows(data.lists.evaluated, keeps) },
      }),
    extractor() {
      const extract = multilabelExtractor(data);
      return (rows) => multilabelPredictions(extract(rows));
    },
    aggregate: (aggregation) =>
      multilabelPredictions({
        ...data,
        binary: (index) => aggregateBinary(data.binary(index), aggregation),
        lists: undefined,
      }),
    evaluate: (context) => MultilabelEvaluation.of(data, context),
  };
}
