import type { Predictions } from '../task';
import { aggregateBinary } from './aggregate';
import { binaryOfRows, binarySubset, evaluatedRowsOf, LABELS_HAVE_NO_THRESHOLD, type BinaryData } from './data';
import { BinaryEvaluation } from './evaluation';
import { presort } from './presort';

export function binaryPredictions(data: BinaryData): Predictions {
  const models = data.models.map(({ name, kind, scores }) => ({
    name,
    hasScores: kind !== 'labels',
    scoreType: scores.type,
  }));
  return {
    kind: 'binary',
    models,
    positive: data.positive,
    classes: [],
    whyNoThreshold: models.some(({ hasScores }) => hasScores) ? undefined : LABELS_HAVE_NO_THRESHOLD,
    rowContent: { is: 'example' },
    evaluatedRows: () => evaluatedRowsOf(data),
    subset: (keeps) => binaryPredictions(binarySubset(data, keeps)),
    extractor: () => (rows) => binaryPredictions(binaryOfRows(data, rows)),
    aggregate: (aggregation) => binaryPredictions(aggregateBinary(data, aggregation)),
    evaluate: async (context) => new BinaryEvaluation(data, context, undefined, await presort(data, context)),
  };
}
