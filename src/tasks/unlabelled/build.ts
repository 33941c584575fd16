import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import { datasetOf } from '../../dataset/dataset';
import { selectExamples } from '../../dataset/examples';
import { KEPT } from '../../dataset/selection';
import { aggregateBinary } from '../binary/aggregate';
import { binaryOfRows, binarySubset, type BinaryData, type BinaryModel } from '../binary/data';
import { forEachStacked, stackedField } from '../classification/stacked';
import type { BuildInput, Built, Predictions } from '../task';
import { UnlabelledEvaluation } from './evaluation';
import { rolesOf, type UnlabelledLayout } from './propose';

export async function buildUnlabelled(layout: UnlabelledLayout, input: BuildInput): Promise<Built> {
  const { files, readOptions } = input;
  const examples = await selectExamples(files, rolesOf(layout), readOptions, input);
  const { tables, selection, stack } = examples;
  const fields = forEachStacked(stack?.names, examples.roles.scores, layout.length === 1, stackedField);
  const models = fields.map((field, index): BinaryModel => ({
    name: stack ? field.modelName : layout[index].name,
    kind: field.hasRole('margin') ? 'margin' : 'score',
    scores: { values: tables.numbers(field), sign: readOptions.lowerIsPositive ? -1 : 1, type: field.place.type },
  }));
  for (const field of fields) selection.skipNaN(field, tables.numbers(field));
  const dataset = await datasetOf(examples);
  // The binary model's code counts the rows, so all of them go on one side. Nothing that depends on the side is shown.
  const truth = selection.status.map((status) => (status === KEPT ? POSITIVE : LEFT_OUT));
  const data = { truth, positive: '', negative: undefined, models, reference: undefined };
  return { dataset, predictions: unlabelledPredictions(data, readOptions.positive), problems: [] };
}

function unlabelledPredictions(data: BinaryData, positive: string | undefined): Predictions {
  const of = (changed: BinaryData) => unlabelledPredictions(changed, positive);
  return {
    kind: 'unlabelled',
    lacksTruth: true,
    models: data.models.map(({ name, scores }) => ({ name, hasScores: true, scoreType: scores.type })),
    positive,
    classes: [],
    whyNoThreshold: undefined,
    rowContent: { is: 'example' },
    evaluatedRows: () => data.truth,
    subset: (keeps) => of(binarySubset(data, keeps)),
    extractor: () => (rows) => of(binaryOfRows(data, rows)),
    aggregate: (aggregation) => of(aggregateBinary(data, aggregation)),
    evaluate: (context) => Promise.resolve(new UnlabelledEvaluation(data, context)),
  };
}
