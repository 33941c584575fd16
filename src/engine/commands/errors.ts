import { sumOf } from '../../core/counts';
import type { Dataset } from '../../dataset/dataset';
import { isSameClass } from '../../infer/vocabulary';
import { labelOf } from '../../read/cells/label';
import { cellText } from '../../read/cells/text';
import type { NamedBase } from '../../shared/compared-files';
import { cellOfOutcome } from '../../shared/item-outcomes';
import type { OptionValues } from '../../shared/options';
import { badOption, InputError, type Problem } from '../../shared/problem';
import type { RowsCell } from '../../shared/queries';
import { modelIndex, NO_ANSWER } from '../../shared/result';
import type { RowItems, RowOutcome } from '../../shared/rows';
import type { TaskKind } from '../../shared/task-kinds';
import { listText, quote, quoteList } from '../../shared/text';
import { EvaluatedFile } from '../evaluated-file';
import { FileSession } from '../file-session';
import type { CommandRequest } from '../request';
import { fetchJoined, type JoinedRow, type ListedSet } from '../rows/columns';
import { detailColumns } from '../rows/details';
import { labelColumns } from '../rows/export';
import type { FoundRows } from '../rows/find';
import { fetchMembers, joinedText } from '../rows/members';
import { unusedOptions } from '../unused-options';
import { aboutFile, loadForCommand } from './evaluate';

export interface ErrorsRequest extends CommandRequest, Pick<OptionValues, 'cell' | 'search' | 'limit'> {
  readonly base?: NamedBase;
  /** The name of the model; the first if it is absent. */
  readonly model?: string;
}

/** It is public: add fields, never change one. */
export interface ErrorsResult {
  readonly task: TaskKind;
  readonly model: string;
  readonly threshold?: number | null;
  /** How many rows there are, listed or not. */
  readonly total: number;
  /** With a base, how many of those are fixed and broken. */
  readonly fixed?: number;
  readonly broken?: number;
  readonly rows: readonly ErrorRow[];
  readonly problems: readonly Problem[];
}

export interface ErrorRow extends RowItems, Pick<RowOutcome, 'suggested' | 'missed' | 'extra'> {
  /** `null` where the format has no lines. */
  readonly line: number | null;
  readonly row: number;
  readonly change?: 'fixed' | 'broken';
  readonly truth: string;
  readonly predicted: string;
  readonly score: number | null;
  /** The columns that an export adds, such as the ids in a query's top k, or the number of rows in a group. */
  readonly details?: Readonly<Record<string, string>>;
  /** The text of each column, with those of a labels file. A group lists its members' values where they differ. */
  readonly cells: Readonly<Record<string, string>>;
}

/** What decides the columns of a table of errors. */
export type ErrorColumns = Pick<ErrorRow, 'line' | 'change' | 'cells' | 'details'>;

const USUAL_LIMIT = 20;
const REVIEW_CELLS = ['suspect', 'sample', 'band'] as const;

/** Lists a model's errors, the most confident first. With a base, it lists the broken rows and the fixed ones. */
export async function errors(path: string, request: ErrorsRequest): Promise<ErrorsResult> {
  return (await listErrors(path, request)).result;
}

/** Like `errors`, and also gives the columns, which a list without rows does not show. */
export async function listErrors(
  path: string,
  request: ErrorsRequest,
): Promise<{ result: ErrorsResult; columns: () => Promise<ErrorColumns> }> {
  const { base, search, options, limit = USUAL_LIMIT } = request;
  const file = await loadForCommand(path, { ...request, isForRows: !base });
  const result = file.result(options);
  const model = modelIndex(result, request.model);
  const problems = [...result.problems, ...unusedOptions(file, request)];
  const session = new FileSession(file);
  if (base) {
    await session.compareWith([base]);
    const compared = await aboutFile(base.name, session.compare(model, { comparedFile: base.key }, options));
    if (compared.comparison.verdict === null)
      throw new InputError(
        'not-comparable',
        `${quote(base.name)} and ${quote(path)} do not have the same rows; choose another base.`,
      );
    problems.push(...compared.problems);
  }
  const cells = base ? changeCells(request.cell, base) : [cellNamed(request.cell, file, result.negative)];
  if (cells[0].of === 'band' && !file.evaluation.band?.(model, file.resolve(options)))
    throw badOption('This model has no review band; give its lower end with --review.');
  const lists = [];
  for (const cell of cells)
    lists.push({
      change: cell.of === 'change' ? cell.change : undefined,
      ...(await session.find({ model, cell, find: { search } }, options)),
    });
  const total = sumOf(lists.map(({ found }) => found.total));
  // A model without probabilities gives an empty list, so only an empty list needs this test.
  if (total === 0 && cells[0].of === 'suspect' && !file.inFocus(options.focus).suspects?.(model, file.resolve(options)))
    throw badOption(
      `Suspect labels are found from a classifier's probabilities, and ${quote(result.models[model].name)} has none; save its probabilities from 0 to 1, or leave out --cell to list the errors.`,
    );

  // Two lists share the limit, and either may take what the other does not need.
  const rows: ErrorRow[] = [];
  for (const [index, { change, set, found }] of lists.entries()) {
    const later = sumOf(lists.slice(index + 1).map((laterList) => laterList.found.total));
    const count = limit - rows.length - Math.min(later, Math.floor(limit / 2));
    for (const row of await errorRows(set, found, count, change)) rows.push(row);
  }
  const counts = Object.fromEntries(lists.flatMap(({ change, found }) => (change ? [[change, found.total]] : [])));
  const { name, threshold } = result.models[model];
  const [{ set, change }] = lists;
  return {
    result: { task: result.task, model: name, threshold, total, ...counts, rows, problems },
    columns: async () => rows.at(0) ?? { change, ...(await blankColumns(set)) },
  };
}

async function blankColumns(set: ListedSet): Promise<ErrorColumns> {
  const { dataset } = set.file;
  const [{ line = null }] = await fetchJoined(dataset, [0], set.stackedModel);
  const blank = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, '']));
  return { line, cells: blank(cellColumns(dataset).map(({ name }) => name)), details: blank(detailColumns(set).names) };
}

/** The columns of the prediction file, and then those of the labels file. */
function cellColumns(dataset: Dataset): { name: string; textOf: (row: JoinedRow) => string }[] {
  return [
    ...dataset.tables.predictions.table.columns.map(({ name }, column) => ({
      name: name || `column ${column + 1}`,
      textOf: ({ cells }: JoinedRow) => cellText(cells[column]),
    })),
    ...labelColumns(dataset).map(({ name, column }) => ({
      name,
      textOf: ({ labelCells }: JoinedRow) => cellText(labelCells[column]),
    })),
  ];
}

function changeCells(name: string | undefined, base: NamedBase): RowsCell[] {
  const changes = (['broken', 'fixed'] as const).filter((change) => name === undefined || name === change);
  if (changes.length === 0) throw badOption('With a base, --cell is fixed or broken.');
  return changes.map((change) => ({ of: 'change', against: { comparedFile: base.key }, change }));
}

function cellNamed(
  name: string | undefined,
  { predictions: { classes, positive }, items }: EvaluatedFile,
  negative: string | null | undefined,
): RowsCell {
  if (name === undefined) return { of: 'errors' };
  const ofReview = REVIEW_CELLS.find((cell) => cell === name.toLowerCase());
  if (ofReview) return { of: ofReview };
  const cell = (['fp', 'fn', 'tp', 'tn'] as const).find((matrixCell) => matrixCell === name.toLowerCase());
  if (cell) return { of: 'matrix', cell, threshold: null };
  if (items?.errorKinds.includes(name)) return { of: 'kind', kind: name };
  if (items)
    throw badOption(
      `${quote(name)} is not a cell; use ${listText(['fp', 'fn', 'tp', ...items.errorKinds, 'sample'], 'or', 10)}.`,
    );
  const known = positive === undefined ? classes : [positive, negative ?? `not ${positive}`];
  const find = (text: string) =>
    [...known, NO_ANSWER].find((label) => label === text) ?? known.find((label) => isSameClass(label, labelOf(text)));
  // A class may have a colon in its name, so each colon is tried.
  for (const { index } of name.matchAll(/:/g)) {
    const [truth, predicted] = [name.slice(0, index), name.slice(index + 1)].map(find);
    if (truth !== undefined && predicted !== undefined) return { of: 'confusion', truth, predicted };
  }
  throw badOption(
    `${quote(name)} is not a cell; use fp, fn, tp, tn, band, suspect, sample, or TRUTH:PREDICTED with two of ${quoteList(known)}.`,
  );
}

async function errorRows(
  set: ListedSet,
  found: FoundRows,
  count: number,
  change: ErrorRow['change'],
): Promise<ErrorRow[]> {
  const rows = count > 0 ? found.slice(0, count) : [];
  const columns = cellColumns(set.file.dataset);
  const outcomes = set.describe(rows);
  const items = await set.items?.(rows);
  const added = detailColumns(set);
  const details = await added.of(rows);
  return (await fetchMembers(set, found, rows)).map((row, place) => {
    const [{ line = null, sheetRow, index }] = row.members;
    return {
      line,
      row: sheetRow ?? index + 1,
      change,
      ...outcomes[place],
      score: outcomes[place].score ?? null,
      ...(items && { ...items[place], context: undefined, ...wrongSpanTexts(items[place]) }),
      ...(added.names.length > 0 && {
        details: Object.fromEntries(added.names.map((name, column) => [name, details[place][column]])),
      }),
      cells: Object.fromEntries(columns.map(({ name, textOf }) => [name, joinedText(row, textOf)])),
    };
  });
}

/** With their words, the spans that are wrong say more than their offsets do. */
function wrongSpanTexts({ spans }: RowItems): Pick<ErrorRow, 'truth' | 'predicted'> | undefined {
  const textOf = (isTrue: boolean) =>
    (spans ?? [])
      .filter(({ outcome }) => cellOfOutcome(outcome) === (isTrue ? 'fn' : 'fp'))
      .map(({ text, label }) => `${label} ${quote(text)}`)
      .join(', ');
  return spans && { truth: textOf(true), predicted: textOf(false) };
}
