import { Field } from '../../infer/field';
import { isNamedPrediction, isUnique } from '../../infer/kinds';
import { requireField } from '../../infer/names';
import {
  orRefusal,
  type Caution,
  type ColumnRoles,
  type Proposal,
  type Reading,
  type Sample,
} from '../../infer/reading';
import { isCalled } from '../../infer/vocabulary';
import { mayHoldLists, wholeFields } from '../../infer/whole-cells';
import { cellText } from '../../read/cells/text';
import { areTags, isTag } from '../../read/formats/conll';
import type { ReadOptions } from '../../shared/options';
import { badOption, InputError, note, problem } from '../../shared/problem';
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

/** A table with one tagged token in each row is a multiclass problem as it stands, but taggers are judged by whole spans. */
function proposeTokenRows(
  { predictions: fields, labels }: Sample['files'],
  given: ReadOptions,
): Proposal<SpanLayout>[] {
  const tags = (labels ?? fields).filter(holdsTags);
  const named = fields.filter((field) => isCalled(field.name, 'sentence') && !isUnique(field));
  const isTagger = !labels && tags.length > 1 && named.length > 0 && given.positive === undefined;
  if (given.task !== 'spans' && !isTagger) return tags.map(tokenLevelCaution);
  if (tags.length === 0) return [];
  if (labels)
    throw badOption('A table of tokens needs its true tags in the same file; add them, or write both files as CoNLL.');
  const fix = { kind: 'choose', what: 'id' } as const;
  const sentenceIds = given.id === undefined ? named : [requireField(fields, given.id, fix)];
  if (sentenceIds.length === 0)
    throw new InputError('ambiguous-columns', 'No column says which sentence each token is in; choose it as the id.', {
      fix,
    });
  const columns = findSpanColumns(
    { fields, spans: tags.map((field) => ({ field, layout: 'tags' })) },
    undefined,
    given,
  );
  if (!columns) return tags.map(tokenLevelCaution);
  const fixByToken = { kind: 'apply', title: 'Evaluate by token', readOptions: { task: 'multiclass' } } as const;
  const warnings = given.task
    ? []
    : [note('token-level', 'The rows are tagged tokens, so they are judged by whole spans.', { fix: fixByToken })];
  return [{ ...readingOf({ columns: { ...columns, text: undefined }, sentenceIds }, undefined), warnings }];
}

function holdsTags({ kind, cells }: Field): boolean {
  const texts = kind === 'text' ? cells.map(cellText) : [];
  return texts.some((text) => text.length > 2) && areTags(texts);
}

function tokenLevelCaution({ name }: Field): Caution {
  const message = `${quote(name)} holds tags, and these numbers are by token, which is usually higher than by whole span.`;
  const fix = { kind: 'apply', title: 'Evaluate by span', readOptions: { task: 'spans' } } as const;
  return { is: 'caution', truth: name, problem: problem('token-level', message, { fix }) };
}
