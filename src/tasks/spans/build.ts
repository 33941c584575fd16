import { rowsWhere } from '../../core/partition';
import { POSITIVE } from '../../core/sorted-scores';
import { selectExamples } from '../../dataset/examples';
import { JoinedTables } from '../../dataset/joined-tables';
import { countsBlankAsWrong, missingNote } from '../../dataset/missing';
import { KEPT } from '../../dataset/selection';
import { locate } from '../../dataset/skipped';
import type { Field } from '../../infer/field';
import { cellOfField } from '../../infer/whole-cells';
import type { Cell } from '../../read/cells/cell';
import { cellText } from '../../read/cells/text';
import { problem, type Problem } from '../../shared/problem';
import { rowCountText } from '../../shared/task-kinds';
import { quote } from '../../shared/text';
import { classMapper } from '../classification/agreement';
import { forEachStacked } from '../classification/stacked';
import { itemDataset } from '../items/rows';
import type { BuildInput, Built } from '../task';
import { spanRoles, type SpanColumns } from './columns';
import { matchSpans, spanList, type SpansData, type SpansModel } from './data';
import { isIgnored, itemsIn, offsetsOf, spansOfOffsets, spansOfTags, spansOfText, SpanTypes } from './decode';
import { spansPredictions } from './evaluation';
import type { SpanLayout } from './propose';
import { gatherSentences } from './token-rows';
import { typeProblems } from './type-checks';

export async function buildSpans(layout: SpanLayout, input: BuildInput): Promise<Built> {
  const { readOptions, job } = input;
  const gathered = layout.sentenceIds.length > 0 ? await gatherSentences(layout, input) : undefined;
  const { tables, columns } = gathered ?? { tables: input.files, columns: layout.columns };
  const ofSentences = { ...readOptions, ...(gathered && { where: undefined, id: undefined }) };
  const examples = await selectExamples(tables, spanRoles(columns, tables.fields), ofSentences, job);
  const { selection } = examples;
  const types = new SpanTypes();
  const textsOf = (field: Field) => {
    const { codes, levels } = tables.texts(field);
    return (row: number) => levels[codes[row]];
  };
  const cellsOf = (field: Field) => {
    const textAt = textsOf(field);
    return (row: number) => itemsIn(textAt(row));
  };
  const isTags = columns.truth.layout === 'tags';
  const trueItems = cellsOf(columns.truth.field);
  const predicted = forEachStacked(examples.stack?.names, columns.predicted, true, (column, modelOf) => {
    const model = modelOf(column.field.name);
    return { ...column, field: column.field.ofModel(model), scores: column.scores?.ofModel(model) };
  });
  const sides = predicted.map((column) => ({
    ...column,
    textAt: textsOf(column.field),
    items: cellsOf(column.field),
    tokenScores: column.scores && cellsOf(column.scores),
    rows: new Array<number[] | undefined>(),
    truncated: new Array<number>(),
  }));
  const trueTextAt = textsOf(columns.truth.field);
  const mayBePlain = isTags && sides.every(({ scores }) => !scores);
  const truths = Array.from(selection.status, (status, row) => {
    // Most rows are plain tags, as many on each side, which is quick to decode.
    const plain = mayBePlain && status === KEPT ? spansOfText(trueTextAt(row), types) : undefined;
    const others = plain && sides.map(({ textAt }) => spansOfText(textAt(row), types));
    if (plain && others?.every((own) => own?.tokens === plain.tokens)) {
      sides.forEach(({ rows }, side) => rows.push(others[side]?.spans));
      return plain.spans;
    }
    const items = status === KEPT ? trueItems(row) : undefined;
    // A token that the truth marks to be ignored is dropped from every list.
    const kept =
      isTags && items?.some(isIgnored)
        ? <T>(list: readonly T[]) => list.filter((_, place) => !isIgnored(items[place]))
        : <T>(list: readonly T[]) => list;
    for (const side of sides) {
      const own = items && side.items(row);
      if (isTags && own && own.length < items.length) side.truncated.push(row);
      const scores = side.tokenScores && kept(side.tokenScores(row) ?? []);
      side.rows.push(
        own &&
          (isTags
            ? own.length > items.length
              ? undefined
              : spansOfTags(kept(own), scores, types)
            : spansOfOffsets(own, side.hasScores, types)),
      );
    }
    return items && (isTags ? spansOfTags(kept(items), undefined, types) : spansOfOffsets(items, false, types));
  });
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
  const ofEvaluated = (rows: readonly (number[] | undefined)[]) =>
    spanList(rows.map((spans, row) => (evaluated[row] === POSITIVE ? spans : undefined)));
  const truth = ofEvaluated(truths);
  const mapped = classMapper(readOptions.map, types.labels);
  const typeFor = [...types.labels].map((label) => types.numberOf(mapped(label) ?? label));
  const models = sides.map(({ field, hasScores, rows }): SpansModel => {
    const written = ofEvaluated(rows);
    const spans = readOptions.map ? { ...written, labels: written.labels.map((type) => typeFor[type]) } : written;
    return { name: field.modelName, hasScores: hasScores && spans.scores.length > 0, ...matchSpans(truth, spans) };
  });
  const data: SpansData = {
    evaluated,
    labels: types.labels,
    spans: truth,
    models,
    sentencesAt: sentenceReader(columns, tables),
  };

  const problems = [
    ...sides.flatMap(({ field, rows }) => missingNote(field.modelName, selection.status, (row) => !rows[row])),
    ...models.flatMap((model) => typeProblems(data, model, columns, readOptions)),
  ];
  for (const { field, truncated } of sides.filter((side) => side.truncated.length > 0)) {
    const { place, line } = await locate(tables, truncated[0]);
    const message = `${quote(field.name)} has fewer tags than tokens in ${rowCountText(truncated.length, 'spans')}, first on ${place}; the missing tags count as O.`;
    problems.push(problem('truncated-predictions', message, { line }));
  }
  if (isTags && columns.tokens.length > 1) problems.push(...(await tokenProblems(columns.tokens, evaluated, tables)));
  return {
    dataset,
    predictions: spansPredictions(data),
    problems: [...(gathered?.selected.problems ?? []), ...problems],
  };
}

async function tokenProblems(
  tokens: readonly Field[],
  evaluated: Uint8Array,
  tables: JoinedTables,
): Promise<Problem[]> {
  const [own, other] = tokens.map((field) => tables.texts(field));
  const differ = rowsWhere(evaluated.length, (row) => {
    const texts = [own, other].map(({ codes, levels }) => levels[codes[row]]);
    if (evaluated[row] !== POSITIVE || texts[0] === texts[1]) return false;
    const [predicted = [], actual = []] = texts.map(itemsIn);
    return predicted.some((token, place) => token !== actual[place]);
  });
  if (differ.length === 0) return [];
  const { place, line } = await locate(tables, differ[0]);
  const message = `The tokens of the two files differ in ${rowCountText(differ.length, 'spans')}, first on ${place}; check that both have the same sentences in the same order.`;
  return [problem('tokens-differ', message, { line })];
}

/** Offsets count code points, unless every sampled span fits within its sentence's tokens. */
function sentenceReader({ truth, tokens, text }: SpanColumns, tables: JoinedTables): SpansData['sentencesAt'] {
  const fetch = async (field: Field, rows: readonly number[]) => {
    const fetched = await tables.storeOf(field).fetch(rows.map((row) => tables.rowIn(field, row)));
    return fetched.map((row) => cellOfField(field, row));
  };
  const words = tokens.at(-1);
  const fitsTokens = (cell: Cell, row: number) =>
    (itemsIn(cell) ?? []).every((item) => (offsetsOf(item)?.end ?? 0) <= (itemsIn(words?.cells[row])?.length ?? 0));
  const countsTokens =
    truth.layout === 'tags' || (words !== undefined && (!text || truth.field.cells.every(fitsTokens)));
  const source = countsTokens ? (words ?? (truth.layout === 'tags' ? truth.field : undefined)) : text;
  return async (rows) => {
    const cells = source ? await fetch(source, rows) : rows.map(() => '');
    const tags = truth.layout === 'tags' ? await fetch(truth.field, rows) : undefined;
    return cells.map((cell, index) => {
      const ignored = itemsIn(tags?.[index]) ?? [];
      const parts = countsTokens
        ? (itemsIn(cell) ?? []).flatMap((token, place) =>
            isIgnored(ignored[place]) ? [] : `${source === words ? cellText(token) : `#${place + 1}`} `,
          )
        : Array.from(cellText(cell));
      const offsets = [0];
      for (const part of parts) offsets.push(offsets[offsets.length - 1] + part.length);
      const at = (place: number) => offsets[Math.min(place, parts.length)];
      return {
        text: parts.join('').trimEnd(),
        rangeOf: (start, end) => [at(start), Math.max(at(start), at(end) - Number(countsTokens))],
      };
    });
  };
}
