import { POSITIVE } from '../../core/sorted-scores';
import { selectExamples } from '../../dataset/examples';
import { countsBlankAsWrong, missingNote } from '../../dataset/missing';
import { classMapper } from '../classification/agreement';
import { forEachStacked } from '../classification/stacked';
import { itemDataset } from '../items/rows';
import type { BuildInput, Built } from '../task';
import { spanRoles } from './columns';
import { matchSpans, spanList, type SpansData, type SpansModel } from './data';
import { SpanTypes } from './decode';
import { spansPredictions } from './evaluation';
import type { SpanLayout } from './propose';
import { readOffsets } from './read-offsets';
import { readTags } from './read-tags';
import { sentenceReader } from './sentences';
import type { SpanRows } from './source';
import { gatherSentences } from './token-rows';
import { typeProblems } from './type-checks';
import { withUnlistedTexts } from './unlisted';

export async function buildSpans(layout: SpanLayout, input: BuildInput): Promise<Built> {
  const { readOptions } = input;
  const gathered = layout.sentenceIds.length > 0 ? await gatherSentences(layout, input) : undefined;
  const { tables, columns } = gathered ?? {
    tables: await withUnlistedTexts(layout.columns, input),
    columns: layout.columns,
  };
  const ofSentences = { ...readOptions, ...(gathered && { where: undefined, id: undefined }) };
  const examples = await selectExamples(tables, spanRoles(columns, tables.fields), ofSentences, input);
  const { selection } = examples;
  const types = new SpanTypes();
  const isTags = columns.truth.layout === 'tags';
  const predicted = forEachStacked(examples.stack?.names, columns.predicted, true, (column, modelOf) => {
    const model = modelOf(column.field.name);
    return { ...column, field: column.field.ofModel(model), scores: column.scores?.ofModel(model) };
  });
  const read = await (isTags ? readTags : readOffsets)({ columns, predicted, examples, types });
  const { truths, models: sides } = read;
  selection.skipWhere(
    columns.truth.field,
    (row) => !truths[row],
    isTags ? 'a list of tags such as B-PER' : 'a list of spans',
  );
  const expected = isTags
    ? 'a list of tags, with at most one for each token'
    : 'a list of spans, each with an end after its start';
  for (const { field, rows } of countsBlankAsWrong(readOptions) ? [] : sides)
    selection.skipWhere(field, (row) => !rows[row], expected);

  const { dataset, evaluated } = await itemDataset(
    examples,
    input.files,
    gathered && { lines: gathered.selected, where: readOptions.where },
  );
  const ofEvaluated = (rows: SpanRows) =>
    spanList(rows.map((spans, row) => (evaluated[row] === POSITIVE ? spans : undefined)));
  const truth = ofEvaluated(truths);
  const mapped = classMapper(readOptions.map, types.labels);
  const typeFor = [...types.labels].map((label) => types.numberOf(mapped(label) ?? label));
  const models = sides.map(({ name, hasScores, rows }): SpansModel => {
    const written = ofEvaluated(rows);
    const spans = readOptions.map ? { ...written, labels: written.labels.map((type) => typeFor[type]) } : written;
    return { name, hasScores: hasScores && spans.scores.length > 0, ...matchSpans(truth, spans) };
  });
  const data: SpansData = {
    evaluated,
    labels: types.labels,
    spans: truth,
    models,
    sentencesAt: sentenceReader(columns, read.countsTokens, tables),
  };

  const problems = [
    ...sides.flatMap(({ name, rows }) => missingNote(name, selection.status, (row) => !rows[row])),
    ...models.flatMap((model) => typeProblems(data, model, columns, readOptions)),
    ...read.problems,
  ];
  return {
    dataset,
    predictions: spansPredictions(data),
    problems: [...(gathered?.selected.problems ?? []), ...problems],
  };
}
