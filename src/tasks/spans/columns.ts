import { weightOf } from '../../infer/evidence';
import type { Field } from '../../infer/field';
import { isNamedPrediction, isPlainScore, truthNameEvidence } from '../../infer/kinds';
import { findField, requireField } from '../../infer/names';
import type { ColumnRoles } from '../../infer/reading';
import { isCalled, type KnownName } from '../../infer/vocabulary';
import { isList } from '../../read/cells/json';
import { readNumber } from '../../read/cells/number';
import { cellText } from '../../read/cells/text';
import { areTags, isTag } from '../../read/formats/conll';
import type { ReadOptions } from '../../shared/options';
import { InputError } from '../../shared/problem';
import { quoteList } from '../../shared/text';
import { CHOOSE_SCORE } from '../classification/guess';
import { fieldsUnder } from '../items/rows';
import { isIgnored, itemsIn, offsetsOf } from './decode';

// Which columns hold the true and the predicted spans.

export interface SpanColumn {
  readonly field: Field;
  readonly layout: 'tags' | 'offsets';
}

export interface PredictedSpans extends SpanColumn {
  readonly hasScores: boolean;
  /** For tags, the score of each token. */
  readonly scores: Field | undefined;
}

export interface SpanColumns {
  readonly truth: SpanColumn;
  readonly predicted: readonly PredictedSpans[];
  /** The tokens in each file that has them, and the text that offsets count in. */
  readonly tokens: readonly Field[];
  readonly text: Field | undefined;
}

export function spanColumnOf(field: Field): SpanColumn | undefined {
  if (field.kind !== 'list' && field.kind !== 'text') return undefined;
  const first = field.cells.flatMap((cell) => (typeof cell === 'string' ? cell.trim().split(' ', 1) : [])).slice(0, 5);
  if (first.length > 0 && !first.some((word) => isTag(word) || isIgnored(word))) return undefined;
  const lists = field.cells.flatMap((cell) => [itemsIn(cell) ?? []]);
  const items = lists.flatMap((list) => list.slice(0, 50));
  if (items.length === 0) return undefined;
  if (items.filter((item) => offsetsOf(item)).length * 2 > items.length) return { field, layout: 'offsets' };
  const isSequence = field.place.table.pairsByPosition ?? lists.some(({ length }) => length > 1);
  return isSequence && areTags(items.filter((item) => !isIgnored(item)).map(cellText))
    ? { field, layout: 'tags' }
    : undefined;
}

/** The fields of one file, and those among them that hold spans. */
export interface SpanFields {
  readonly fields: readonly Field[];
  readonly spans: readonly SpanColumn[];
}

/** `undefined` where the user named columns that hold no spans. It throws if the files lack a part. */
export function findSpanColumns(
  { fields: ofPredictions, spans: found }: SpanFields,
  labels: SpanFields | undefined,
  readOptions: ReadOptions,
): SpanColumns | undefined {
  const { fields: ofTruth, spans: foundInTruth } = labels ?? { fields: ofPredictions, spans: found };
  const hasLabelsFile = labels !== undefined;
  const choose = (columns: readonly SpanColumn[], fields: readonly Field[], name: string) =>
    [...columns, ...emptyLists(fields, foundInTruth)].find(({ field }) => field === findField(fields, name));
  const given = [...(readOptions.predicted ?? []), ...(readOptions.score ?? [])].map((name) =>
    choose(found, ofPredictions, name),
  );
  const givenTruth = readOptions.truth === undefined ? undefined : choose(foundInTruth, ofTruth, readOptions.truth);
  if (given.includes(undefined) || (readOptions.truth !== undefined && !givenTruth)) return undefined;

  const isUnnamed = (columns: readonly SpanColumn[]) => columns.every(({ field }) => field.place.header === '');
  const others = [...found, ...emptyLists(ofPredictions, foundInTruth)].filter(
    ({ field }) => hasLabelsFile || field.name !== givenTruth?.field.name,
  );
  const isLastPredicted = isUnnamed(found) || (hasLabelsFile && found.length === 1);
  const guess = () => (isLastPredicted ? others.slice(-1) : others.filter(hasOffsetScores));
  const byName = others.filter(({ field }) => isNamedPrediction(field));
  const predicted = [given.flatMap((column) => column ?? []), byName].find(({ length }) => length > 0) ?? guess();
  const candidates = foundInTruth.filter(
    ({ field }) => hasLabelsFile || !predicted.some((other) => other.field.name === field.name),
  );
  const truth = givenTruth ?? likeliestTruth(candidates);
  if (!hasLabelsFile && predicted.length === 0 && found.length > 1)
    throw new InputError(
      'ambiguous-columns',
      `${quoteList(found.map(({ field }) => field.name))} all hold spans; say which is the truth and which the prediction.`,
      CHOOSE_SCORE,
    );
  if (!truth || (predicted.length === 0 && !hasLabelsFile))
    throw new InputError(
      'no-truth',
      `${hasLabelsFile ? 'The labels file holds no tags or spans' : 'This file holds one set of spans, and no truth beside it'}; choose the file with the true spans.`,
      { fix: { kind: 'labels-file' } },
    );
  if (predicted.length === 0)
    throw new InputError('no-predictions', 'No column is named as the predicted spans; choose it.', CHOOSE_SCORE);
  if (predicted.some(({ layout }) => layout !== truth.layout))
    throw new InputError(
      'not-comparable',
      'One side has tags and the other offsets, which may count characters or tokens; write both in the same way.',
    );

  if (readOptions.lowerIsPositive)
    throw new InputError('bad-option', 'The score of a span must be higher where the model is surer.', {
      fix: { kind: 'apply', title: 'Take higher scores as surer', readOptions: { lowerIsPositive: false } },
    });

  const files = hasLabelsFile ? [ofPredictions, ofTruth] : [ofPredictions];
  const called = (known: KnownName) =>
    files.flatMap((fields) => fields.find((field) => isCalled(field.name, known) && !spanColumnOf(field)) ?? []);
  const scores =
    predicted.length === 1 ? ofPredictions.find((field) => isPlainScore(field) && !spanColumnOf(field)) : undefined;
  const hasTokenScores = scores?.cells.some((cell, row) => {
    const items = itemsIn(cell);
    return (
      ((items?.length ?? 0) > 1 || scores.isContinuous) &&
      items?.length === itemsIn(predicted[0].field.cells[row])?.length &&
      !Number.isNaN(readNumber(items?.[0]))
    );
  });
  return {
    truth,
    predicted: predicted.map((column) => {
      const ofTokens = column.layout === 'tags' && hasTokenScores ? scores : undefined;
      return { ...column, scores: ofTokens, hasScores: ofTokens !== undefined || hasOffsetScores(column) };
    }),
    tokens: called('tokens'),
    text: readOptions.text ? requireField(files.flat(), readOptions.text, undefined) : called('text').at(0),
  };
}

export function spanRoles({ truth, predicted, tokens, text }: SpanColumns, all: readonly Field[]): ColumnRoles {
  const [models, scores] = [predicted.map(({ field }) => field), predicted.flatMap((column) => column.scores ?? [])];
  return {
    truthName: truth.field.name,
    truth: [truth.field],
    scores: [],
    scoresByClass: true,
    predicted: models,
    otherLabels: [...scores, ...(tokens.length > 1 && truth.layout === 'tags' ? tokens : [])],
    hiddenInLists: fieldsUnder(all, [truth.field, ...models, ...scores, ...tokens, ...(text ? [text] : [])]),
  };
}

/** A model that finds nothing writes only empty lists. */
function emptyLists(fields: readonly Field[], others: readonly SpanColumn[]): SpanColumn[] {
  const isEmpty = (field: Field) =>
    isNamedPrediction(field) && field.cells.every((cell) => isList(cell) && cell.length === 0);
  return others.length > 0 ? fields.filter(isEmpty).map((field) => ({ field, layout: others[0].layout })) : [];
}

function hasOffsetScores({ field, layout }: SpanColumn): boolean {
  return (
    layout === 'offsets' &&
    field.cells.some((cell) => itemsIn(cell)?.some((item) => !Number.isNaN(offsetsOf(item)?.score ?? NaN)))
  );
}

/** In CoNLL, the chunks come before the entities, so the last column is the likeliest. */
function likeliestTruth(columns: readonly SpanColumn[]): SpanColumn | undefined {
  const free = columns.filter(({ field }) => !isNamedPrediction(field));
  const nameWeight = ({ field }: SpanColumn) => weightOf(truthNameEvidence(field));
  const named = free.filter((column) => nameWeight(column) > 0);
  return (
    named.sort((a, b) => nameWeight(b) - nameWeight(a)).at(0) ??
    free.find(({ field }) => isCalled(field.name, 'entities')) ??
    free.at(-1) ??
    columns.at(-1)
  );
}
