import { Field } from '../../infer/field';
import { isNamedPrediction, isUnique, truthNameEvidence } from '../../infer/kinds';
import { findField, requireField } from '../../infer/names';
import { orRefusal, type ColumnRoles, type Proposal, type Reading, type Sample } from '../../infer/reading';
import { isCalled } from '../../infer/vocabulary';
import { mayHoldLists, wholeFields } from '../../infer/whole-cells';
import { cellText } from '../../read/cells/text';
import { areTags, isTag } from '../../read/formats/conll';
import type { ReadOptions } from '../../shared/options';
import { InputError, note } from '../../shared/problem';
import { quote } from '../../shared/text';
import { findSpanColumns, spanColumnOf, spanRoles, type SpanColumns, type SpanFields } from './columns';
import { refuseNumberedTags } from './numbered-tags';

export interface SpanLayout {
  readonly columns: SpanColumns;
  /** In a table with a token in each row, the columns that say which sentence it is in. Otherwise empty. */
  readonly sentenceIds: readonly Field[];
}

/** Entities or chunks in sentences, as tags or as offsets. */
export function proposeSpans({ files }: Sample, given: ReadOptions): readonly Proposal<SpanLayout>[] {
  const all = [...files.predictions, ...(files.labels ?? [])];
  const mayHoldSpans = (field: Field) =>
    mayHoldLists(field) || (field.kind === 'text' && isTag(cellText(field.cells[0]).split(' ', 1)[0]));
  if (!all.some(mayHoldSpans)) return [];
  const predictions = spanFieldsOf(files.predictions);
  const labels = files.labels && spanFieldsOf(files.labels);
  const found = [...predictions.spans, ...(labels?.spans ?? [])];
  if (found.length === 0 || (given.task === 'spans' && predictions.spans.length === 0))
    return orRefusal(['spans'], () => {
      refuseNumberedTags(predictions.fields, given);
      return proposeTokenRows(files, given);
    });

  const isLone = found.length === 1 && !isNamedPrediction(found[0].field);
  return orRefusal([isLone ? 'lone-structure' : 'spans'], () => {
    const columns = findSpanColumns(predictions, labels, given);
    return columns ? [readingOf({ columns, sentenceIds: [] }, spanRoles(columns, all))] : [];
  });
}

function spanFieldsOf([{ place }]: readonly Field[]): SpanFields {
  const fields = wholeFields(place.table);
  return { fields, spans: fields.flatMap((field) => spanColumnOf(field) ?? []) };
}

function readingOf(layout: SpanLayout, roles: ColumnRoles | undefined): Reading<SpanLayout> {
  const options = { task: 'spans', truth: layout.columns.truth.field.name } as const;
  return { is: 'reading', options, evidence: ['spans'], layout, roles, warnings: [] };
}

/** A table with one tagged token in each row. Taggers are judged by whole spans, which takes a column of sentences. */
function proposeTokenRows(
  { predictions: fields, labels }: Sample['files'],
  given: ReadOptions,
): Proposal<SpanLayout>[] {
  const tags = (labels ?? fields).filter(holdsTags);
  const namesOtherTruth = given.truth !== undefined && !findField(tags, given.truth);
  const isEvaluated = tags.length > 1 || tags.some((field) => truthNameEvidence(field).length > 0 || given.truth);
  const isClassifier = given.positive !== undefined || namesOtherTruth || (!labels && !isEvaluated);
  if (tags.length === 0 || (isClassifier && !given.task)) return [];
  const byToken = { task: tags[0].levels.length > 2 ? 'multiclass' : 'binary' } as const;
  const fix = { kind: 'choose', what: 'id' } as const;
  const sentenceIds =
    given.id === undefined
      ? fields.filter((field) => isCalled(field.name, 'sentence') && !isUnique(field))
      : [requireField(fields, given.id, fix)];
  if (labels || sentenceIds.length === 0 || tags.length < 2) {
    const advice =
      labels || tags.length < 2
        ? 'write the true and the predicted tags to one table, or both files as CoNLL'
        : 'choose the column that says which sentence each token is in as the id';
    const message = `${quote(tags[0].name)} holds tags, and numbers by token are usually higher than by whole span; to judge spans, ${advice}.`;
    const readings = given.task ? undefined : [{ title: 'By token', readOptions: byToken }];
    throw new InputError(given.task ? 'ambiguous-columns' : 'token-level', message, {
      fix: labels || tags.length < 2 ? undefined : fix,
      readings,
    });
  }
  const spans = tags.map((field) => ({ field, layout: 'tags' }) as const);
  const columns = findSpanColumns({ fields, spans }, undefined, given);
  if (!columns) return [];
  const message = 'The rows are tagged tokens, so they are judged by whole spans.';
  const bySpan = note('token-level', message, {
    fix: { kind: 'apply', title: 'Evaluate by token', readOptions: byToken },
  });
  return [
    {
      ...readingOf({ columns: { ...columns, text: undefined }, sentenceIds }, undefined),
      warnings: given.task ? [] : [bySpan],
    },
  ];
}

function holdsTags({ kind, cells }: Field): boolean {
  const texts = kind === 'text' ? cells.map(cellText) : [];
  return texts.some((text) => text.length > 2) && areTags(texts);
}
