import { rowsByGroup } from '../../core/partition';
import { findFilters, wantedByFilters } from '../../dataset/filters';
import { JoinedTables } from '../../dataset/joined-tables';
import { regrouped, selectRows, type MadeColumn } from '../../dataset/regroup';
import { KEPT } from '../../dataset/selection';
import { findModelColumn } from '../../dataset/stacked-models';
import type { Field } from '../../infer/field';
import { wholeFields } from '../../infer/whole-cells';
import type { BuildInput } from '../task';
import type { SpanLayout } from './propose';

/** Joins the tokens of each sentence into one row. A sentence ends where its id changes, and a row without an id goes on. */
export async function gatherSentences({ columns, sentenceIds }: SpanLayout, { files, readOptions, job }: BuildInput) {
  const store = files.predictions;
  const { fields } = store;
  const { truth, predicted, tokens } = columns;
  const joined = [
    truth.field,
    ...predicted.flatMap(({ field, scores }) => (scores ? [field, scores] : field)),
    ...tokens,
  ];

  // A sentence of one run may directly follow the same sentence of another.
  const run = findModelColumn(fields, readOptions);
  const ids = run ? [...sentenceIds, run] : sentenceIds;
  const filters = findFilters(fields, readOptions.where);
  const ofFilters = wantedByFilters(filters);
  await store.load({ texts: [...ids, ...joined, ...ofFilters.texts], numbers: ofFilters.numbers }, job);
  const selected = await selectRows(store, filters, () => undefined);
  const idColumns = ids.map((field) => store.texts(field).codes);
  const last = idColumns.map(() => -1);
  let count = 0;
  const sentenceOf = Int32Array.from(selected.status, (status, row) => {
    if (status !== KEPT) return -1;
    const isNew = count === 0 || idColumns.some((codes, index) => codes[row] !== 0 && codes[row] !== last[index]);
    idColumns.forEach((codes, index) => (last[index] = codes[row] || last[index]));
    return (isNew ? ++count : count) - 1;
  });
  const rows = rowsByGroup(sentenceOf, count);
  const made = joined.map((field): MadeColumn => {
    const { codes, levels } = store.texts(field);
    return { name: field.name, cellAt: (sentence) => Array.from(rows[sentence], (row) => levels[codes[row]].trim()) };
  });
  const table = await regrouped(
    store,
    rows,
    made,
    fields.filter((field) => !joined.includes(field)),
  );
  const inSentences = (field: Field) => wholeFields(table.table)[joined.indexOf(field)];
  return {
    tables: new JoinedTables(table, undefined),
    selected,
    columns: {
      truth: { ...truth, field: inSentences(truth.field) },
      predicted: predicted.map((model) => ({
        ...model,
        field: inSentences(model.field),
        scores: model.scores && inSentences(model.scores),
      })),
      tokens: tokens.map(inSentences),
      text: undefined,
    },
  };
}
