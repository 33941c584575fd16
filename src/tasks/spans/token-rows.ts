import { rowsByGroup } from '../../core/partition';
import { findFilters, wantedByFilters } from '../../dataset/filters';
import { JoinedTables } from '../../dataset/joined-tables';
import type { Plan } from '../../dataset/plan';
import { regrouped, selectRows, type MadeColumn } from '../../dataset/regroup';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { isUnique } from '../../infer/kinds';
import { requireField } from '../../infer/names';
import { splitName } from '../../infer/vocabulary';
import { cellText } from '../../read/cells/text';
import { areTags } from '../../read/formats/conll';
import type { Job } from '../../read/job';
import type { ReadOptions } from '../../shared/options';
import { badOption, InputError, problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { Regrouped } from '../task';
import { hasSpanColumns } from './columns';

// A table with a header and one tagged token in each row.

/** Such a table is a multiclass problem as it stands, but taggers are judged by whole spans. */
export function tokenLevelWarnings({ truth, hasItems }: Plan): Problem[] {
  if (hasItems || truth.length !== 1 || !holdsTags(truth[0])) return [];
  const message = `${quote(truth[0].name)} holds tags, and these numbers are by token, which is usually higher than by whole span.`;
  return [
    problem('token-level', message, {
      fix: { kind: 'apply', title: 'Evaluate by span', readOptions: { task: 'spans' } },
    }),
  ];
}

function holdsTags({ kind, cells }: Field): boolean {
  const texts = kind === 'text' ? cells.map(cellText) : [];
  return texts.some((text) => text.length > 2) && areTags(texts);
}

/** Joins the tokens of each sentence into one row. A sentence ends where its id changes, and a row without an id goes on. */
export async function sentencesOfTokens(
  { predictions: store, labels }: JoinedTables,
  readOptions: ReadOptions,
  job: Job,
): Promise<Regrouped | undefined> {
  if (readOptions.task !== 'spans' || hasSpanColumns(store.table)) return undefined;
  const { fields } = store;
  const tags = fields.filter(holdsTags);
  if (tags.length === 0) return undefined;
  if (labels)
    throw badOption('A table of tokens needs its true tags in the same file; add them, or write both files as CoNLL.');
  const fix = { kind: 'choose', what: 'id' } as const;
  const isSentence = ({ name }: Field) =>
    /^(sent|sentence|doc|document|example|sequence|seq|utterance|text)( (id|idx|index|no|num|number))?$|^id$/.test(
      splitName(name).join(' '),
    );
  const ids =
    readOptions.id === undefined
      ? fields.filter((field) => isSentence(field) && !isUnique(field))
      : [requireField(fields, readOptions.id, fix)];
  if (ids.length === 0)
    throw new InputError('ambiguous-columns', 'No column says which sentence each token is in; choose it as the id.', {
      fix,
    });
  const joined = [...tags, ...fields.filter((field) => /^(tokens?|words?|confidence|score|prob)$/i.test(field.name))];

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
  return {
    tables: new JoinedTables(table, undefined),
    readOptions: { ...readOptions, where: undefined, id: undefined },
    lines: selected,
    problems: selected.problems,
  };
}
