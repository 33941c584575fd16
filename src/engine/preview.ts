import type { ColumnStore } from '../dataset/column-store';
import type { Dataset } from '../dataset/dataset';
import type { JoinedTables } from '../dataset/joined-tables';
import { dateOrderOf, holdsDates, isMonthOnly } from '../infer/dates';
import type { Field } from '../infer/field';
import { holdsLabels } from '../infer/kinds';
import { recordKeysOf } from '../infer/record-keys';
import { mayHoldLists, wholeFields } from '../infer/whole-cells';
import { isList, isRecord } from '../read/cells/json';
import { compareLabels, labelOf } from '../read/cells/label';
import { cellText } from '../read/cells/text';
import { TAGS_COLUMN } from '../shared/corrections';
import { shorten } from '../shared/text';
import type { DateColumn, Preview, PreviewColumn } from '../shared/view';
import type { EvaluatedFile } from './evaluated-file';
import { holdsFolds } from './slices/slicing';

const ROWS = 5;
const MAX_VALUES = 300;
const MAX_COLUMNS = 300;
/** A column with more different numbers than this is taken for an amount. */
const MAX_NUMBERED_SEGMENTS = 20;
/** With this few rows, a column whose values all differ is not necessarily an id. */
const FEW_ROWS = 30;

/** What the picker shows of a file. In a very wide file, the columns whose names suggest a role come first. */
export function previewOf(tables: JoinedTables, file: EvaluatedFile | undefined): Preview {
  const dataset = file?.dataset;
  const { fields } = tables;
  const hasRoleName = (field: Field) =>
    !field.place.parent?.isList && field.hasRole('truth', 'label', 'predicted', 'score', 'margin', 'id', 'split');
  const listed =
    fields.length <= MAX_COLUMNS
      ? fields
      : [...fields.filter(hasRoleName), ...fields.filter((field) => !hasRoleName(field))];
  const columns = listed.slice(0, MAX_COLUMNS).map((field): PreviewColumn => {
    const few = holdsLabels(field) && field.levels.length <= MAX_VALUES;
    const spelled = few ? field.levels.map((key) => labelOf(field.cells[field.keys.indexOf(key)])) : [];
    const isScore =
      field.kind === 'number' && (field.isContinuous || field.hasRole('score', 'margin') || field.levels.length > 10);
    return {
      name: field.name,
      inLabelsFile: tables.storeOf(field) === tables.labels,
      kind: isScore ? (field.isContinuous ? 'scores' : 'either') : few || field.kind === 'list' ? 'labels' : 'other',
      first: field.cells.slice(0, ROWS).map((cell) => shorten(cellText(cell), 60)),
      values: spelled.filter((value) => value.length <= 200).sort(compareLabels),
    };
  });
  const unused = dataset ? unusedFields(dataset, dataset.tables === tables ? listed : dataset.tables.fields) : [];
  const dates = new Set(unused.slice(0, MAX_COLUMNS).filter(holdsDates));
  const offered = dataset ? sliceable(dataset, unused, dates) : [];
  const holdsAmounts = (field: Field) =>
    field.kind === 'number' &&
    field.min >= 0 &&
    field.max > 1 &&
    !field.hasRole('id', 'index', 'split') &&
    !field.name.includes(':');
  const costs = listed.filter((field) => offered.includes(field.name) && holdsAmounts(field)).map(({ name }) => name);
  const tags = file?.source.applied?.counts.tags.length ? [TAGS_COLUMN] : [];
  return {
    columns,
    wholeColumns: tables.stores.flatMap((store) => wholeColumnsOf(store, store === tables.labels)),
    moreColumns: fields.length - columns.length,
    sliceable: [...new Set([...(file?.items?.slicings.keys() ?? []), ...offered, ...tags])],
    isSearchable:
      !file?.predictions.lacksTruth &&
      (dataset?.rows ?? 0) >= FEW_ROWS &&
      (offered.length > 0 || unused.some(holdsWords)),
    costs,
    segments: unused
      .filter((field) => dataset && offered.includes(field.name) && !dates.has(field) && holdsSegments(dataset, field))
      .map(({ name }) => name),
    dates: [...dates].map(dateColumnOf),
  };
}

/** A few values, each with many rows. New data has no folds, so those get no thresholds. */
function holdsSegments(dataset: Dataset, field: Field): boolean {
  const { name, kind, isContinuous, levels, keys } = field;
  if (kind === 'list' || isContinuous || field.hasRole('id', 'index', 'split') || holdsFolds(dataset, field))
    return false;
  const most = kind === 'number' ? MAX_NUMBERED_SEGMENTS : keys.length / 4;
  return (
    name !== dataset.modelColumn && name !== dataset.grouping?.field.name && levels.length > 1 && levels.length <= most
  );
}

function dateColumnOf({ name, kind, cells }: Field): DateColumn {
  const texts = kind === 'number' ? [] : cells.map((cell) => cellText(cell)).filter((text) => text !== '');
  if (texts.length > 0 && texts.every(isMonthOnly)) return { name, holds: 'months' };
  return { name, holds: dateOrderOf(texts) ? 'days' : 'days-in-doubt' };
}

function holdsWords({ kind, levels }: Field): boolean {
  return kind === 'text' && levels.some((text) => text.includes(' '));
}

function wholeColumnsOf({ fields, table }: ColumnStore, inLabelsFile: boolean): Preview['wholeColumns'] {
  return (fields.some(mayHoldLists) ? wholeFields(table) : [])
    .filter(({ cells }) => cells.some((cell) => isList(cell) || isRecord(cell)))
    .map((field) => ({ name: field.name, inLabelsFile, recordKeys: recordKeysOf(field) }));
}

/** The columns that have values and are not evaluated. */
function unusedFields({ roles, weight, count }: Dataset, fields: readonly Field[]): Field[] {
  const used = new Set(
    [...roles.hiddenInLists, ...roles.truth, ...roles.predicted, ...roles.scores, weight, count].map(
      (field) => field?.name,
    ),
  );
  // The few tagged rows of a long file may all lie outside its sample.
  return fields.filter(({ name, kind }) => !used.has(name) && (kind !== 'empty' || name === TAGS_COLUMN));
}

/** The columns to offer for slicing, folds, dates and those with few values first. Ids and free text are left out. */
function sliceable(dataset: Dataset, fields: readonly Field[], dates: ReadonlySet<Field>): string[] {
  const { grouping } = dataset;
  const slicePriority = (field: Field) => {
    if (field.name === dataset.modelColumn) return 0;
    if (field.levels.length > 1 && (holdsFolds(dataset, field) || dates.has(field))) return dates.has(field) ? 5 : 6;
    if (field.hasRole('id', 'index') || field.levels.length < 2 || field.name === grouping?.field.name) return 0;
    if (field.isContinuous) return 2;
    return field.levels.length > field.keys.length / 2 ? 1 : field.kind === 'text' ? 4 : 3;
  };
  const isAllDifferent = (field: Field) =>
    field.keys.length > FEW_ROWS &&
    field.levels.length === field.keys.length &&
    (field.kind === 'text' || field.hasRole('id', 'index'));
  const free = fields.filter((field) => dates.has(field) || !isAllDifferent(field)).slice(0, MAX_COLUMNS);
  return [...new Set(free.sort((a, b) => slicePriority(b) - slicePriority(a)).map(({ name }) => name))];
}
