import { sumOf } from '../../core/counts';
import type { Wanted } from '../../dataset/column-store';
import type { Dataset } from '../../dataset/dataset';
import type { Field } from '../../infer/field';
import type { Cell } from '../../read/cells/cell';
import { isList, isRecord } from '../../read/cells/json';
import { compareLabels, labelOf } from '../../read/cells/label';
import { embeddedMediaKind, mediaKindOfPath, type MediaKind } from '../../read/cells/media';
import { parseLiteral, pluck, unpack, type Path } from '../../read/cells/nested';
import { cellText } from '../../read/cells/text';
import type { FetchOptions, Row } from '../../read/table';
import type { ListColumn, PlainValue } from '../../shared/rows';
import { shorten } from '../../shared/text';
import type { Predictions, RowSet } from '../../tasks/task';

/** A column of the list of errors, and where its cells are. A vector of scores is one column. */
export interface SourceColumn extends Omit<ListColumn, 'isHeading'> {
  readonly field: Field;
  readonly inLabelsFile: boolean;
  readonly path: Path;
}

const MAX_COLUMNS = 200;
const FEW_VALUES = 30;
const SHORT_CELL = 12;

export function listColumns({ tables, roles, ids, grouping, isAggregated }: Dataset): SourceColumn[] {
  const evaluated = new Set([...roles.hiddenInLists, ...roles.truth, ...roles.predicted].map(keyOfField));
  const columns = new Map<string, SourceColumn>();
  for (const field of tables.fields) {
    const { list, path } = field.place;
    const inLabelsFile = tables.storeOf(field) === tables.labels;
    if (inLabelsFile && field.name === ids?.[1].name) continue;
    const plainName = list?.name ?? field.name;
    const name = inLabelsFile && columns.get(plainName)?.inLabelsFile === false ? `${plainName} (labels)` : plainName;
    if (columns.has(name)) continue;
    const texts = [...field.cells.slice(0, 100), ...field.cells.slice(100).slice(-100)]
      .map(cellText)
      .filter((text) => text !== '');
    const length = lengthToShow(texts.map((text) => text.length));
    // A group's cell lists several values of a column that has more values than there are groups.
    const listsMembers = isAggregated && field.levels.length > (grouping?.field.levels.length ?? Infinity);
    columns.set(name, {
      name,
      kind: mediaKindOf(texts) ?? (field.kind === 'number' && !list ? 'number' : 'text'),
      length: listsMembers ? 2 * length + 3 : length,
      isEvaluated: evaluated.has(keyOfField(field)),
      isComparable: !list,
      values: field.kind !== 'list' && field.levels.length <= FEW_VALUES ? valuesOf(field) : [],
      field,
      inLabelsFile,
      path: list
        ? path.slice(
            0,
            path.findIndex((step) => typeof step !== 'string'),
          )
        : path,
    });
  }
  const all = [...columns.values()];
  // Hugging Face writes a file's name beside its bytes, but the file is not there.
  const embedded = new Set(
    all.flatMap(
      ({ field }) =>
        (field.cells.some((cell) => embeddedMediaKind(cellText(cell))) ? field.place.parent?.name : undefined) ?? [],
    ),
  );
  const isEmbeddedName = ({ field: { place } }: SourceColumn) =>
    place.parent?.key === 'path' && embedded.has(place.parent.name);
  const listed =
    all.length <= MAX_COLUMNS
      ? all
      : [...all.filter(({ isEvaluated }) => !isEvaluated), ...all.filter(({ isEvaluated }) => isEvaluated)];
  return listed.slice(0, MAX_COLUMNS).map((column) => (isEmbeddedName(column) ? { ...column, kind: 'text' } : column));
}

function valuesOf({ levels, cells, keys }: Field): string[] {
  const values = levels.map((key) => labelOf(cells[keys.indexOf(key)]));
  return values.every(({ length }) => length <= 60) ? values.sort(compareLabels) : [];
}

function keyOfField({ name, place }: Field): string {
  return `${place.column} ${name}`;
}

function mediaKindOf(texts: readonly string[]): MediaKind | undefined {
  const kinds = texts.map((text) => embeddedMediaKind(text) ?? mediaKindOfPath(text.trim()));
  return (['image', 'audio'] as const).find(
    (kind) => kinds.filter((ofCell) => ofCell === kind).length * 2 > kinds.length,
  );
}

/** A row of the prediction file, with its row of the labels file if there is one. */
export interface JoinedRow extends Row {
  readonly labelCells: readonly Cell[];
}

/** Reads rows back from both files. Throws if either has changed, because the rows could then be others. */
export async function fetchJoined(
  { tables }: Dataset,
  rows: readonly number[],
  stackedModel: number,
  options?: FetchOptions,
): Promise<JoinedRow[]> {
  const { predictions, labels, stores } = tables;
  for (const store of stores) await store.checkUnchanged();
  const predictionRows = await predictions.fetch(rows, stackedModel, options);
  const ofLabels = await labels?.fetch(
    rows.map((row) => tables.rowIn(labels.fields[0], row)),
    0,
    options,
  );
  for (const store of stores) await store.checkUnchanged();
  return predictionRows.map((row, index) => ({ ...row, labelCells: ofLabels?.[index].cells ?? [] }));
}

export function cellAt({ cells, labelCells }: JoinedRow, { field, inLabelsFile, path }: SourceColumn): Cell {
  const cell = (inLabelsFile ? labelCells : cells)[field.place.column];
  return path.length === 0 ? cell : pluck(unpack(cell), path);
}

/** A cell with its lists and objects parsed, even where the file has them as text. Each text is cut to `longest`. */
export function plainValue(cell: Cell, longest = Infinity): PlainValue {
  const value =
    typeof cell === 'string' ? (parseLiteral(cell) ?? cell) : ArrayBuffer.isView(cell) ? unpack(cell) : cell;
  const partOf = (part: Cell) => (typeof part === 'string' ? shorten(part, longest) : plainValue(part, longest));
  if (isList(value)) return value.slice(0, longest).map(partOf);
  if (isRecord(value)) return { entries: Object.entries(value).map(([key, part]) => [key, partOf(part)]) };
  return shorten(cellText(value), longest);
}

/** One model's set of rows in a file. */
export interface ListedSet extends RowSet {
  readonly file: {
    readonly dataset: Dataset;
    readonly predictions: Pick<Predictions, 'positive'>;
    loadColumns(wanted: Wanted): Promise<void>;
  };
  readonly stackedModel: number;
}

/** A short value, such as an id, is useless if it is cut off, so such a column gets room for its longest cell. */
function lengthToShow(lengths: readonly number[]): number {
  const longest = Math.max(0, ...lengths);
  return longest <= SHORT_CELL ? longest : Math.ceil(sumOf(lengths) / lengths.length);
}
