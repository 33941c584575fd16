import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import { binarySubset } from '../binary/data';
import type { Predictions } from '../task';
import { aggregateMulticlass } from './aggregate';
import type { MulticlassData } from './data';
import { MulticlassEvaluation } from './evaluation';
import { multiclassExtractor } from './extract';

export function multiclassPredictions(data: MulticlassData): Predictions {
  return {
    kind: 'multiclass',
    models: data.models,
    positive: undefined,
    classes: data.classes,
    whyNoThreshold: 'the highest score decides among several classes; add --positive LABEL for one against the rest',
    rowContent: { is: 'example' },
    evaluatedRows: () => Uint8Array.from(data.truth, (index) => (index < 0 ? LEFT_OUT : POSITIVE)),
    subset: (keeps) =>
      multiclassPredictions({
        ...data,
        truth: data.truth.map((index, row) => (keeps(row) ? index : -1)),
        binary: (index) => binarySubset(data.binary(index), keeps),
      }),
    extractor() {
      const extract = multiclassExtractor(data);
      return (rows) => multiclassPredictions(extract(rows));
    },
    aggregate: (aggregation) => multiclassPredictions(aggregateMulticlass(data, aggregation)),
    evaluate: (context) => MulticlassEvaluation.of(data, context),
  };
}
