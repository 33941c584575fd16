import { levelOf } from '../core/ranking';
import { highestRows } from '../core/select';
import { cellText } from '../read/cells/text';
import type { Dataset } from '../read/dataset';
import type { MulticlassTask } from '../read/task/task';
import { shorten } from '../shared/text';
import { PAGE_SIZE, type RowPage, type RowsCell } from '../shared/view';
import type { BinaryEvaluation } from './binary';
import type { Evaluation } from './evaluation';
import { LABELS_THRESHOLD } from './ranked-model';

/** The rows of one cell of a matrix. */
export interface RowSet {
  /** Higher for a more confident row; NaN for a row that is not in the set. */
  readonly keyOf: (row: number) => number;
  readonly scoreOf: (row: number) => number | undefined;
}

const LARGE_BYTES = 10 * 2 ** 20;
const MOST_LISTED = 8;
const MOST_COLUMNS = 200;
const LONGEST_CELL = 2000;

/** One page of a cell's rows, the most confident first, with their text read back from the file. */
export async function rowPage(
  dataset: Dataset,
  { keyOf, scoreOf }: RowSet,
  page: number,
  size = PAGE_SIZE,
): Promise<RowPage> {
  const sheet = dataset.joined.predictions;
  let total = 0;
  const counted = (row: number) => {
    const key = keyOf(row);
    if (!Number.isNaN(key)) total++;
    return key;
  };
  const rows = highestRows(sheet.rows, counted, (page + 1) * size).slice(page * size);
  await sheet.checkUnchanged();
  const fetched = await sheet.fetch(rows);
  await sheet.checkUnchanged();

  const columns = sheet.table.columns.slice(0, MOST_COLUMNS).map(({ name }, column) => name || `column ${column + 1}`);
  return {
    total,
    isLarge: sheet.revision.files[0].size > LARGE_BYTES,
    columns,
    listed: otherColumns(dataset, columns.length).slice(0, MOST_LISTED),
    rows: rows.map((row, index) => ({
      row: row + 1,
      line: fetched[index].line,
      score: scoreOf(row),
      cells: columns.map((_, column) => shorten(cellText(fetched[index].cells[column]), LONGEST_CELL)),
    })),
  };
}

export function rowSet(
  evaluation: Evaluation,
  model: number,
  cell: Exclude<RowsCell, { of: 'change' }>,
  focus: string | undefined,
): RowSet {
  const { task } = evaluation.dataset;
  if (cell.of === 'matrix') return matrixRows(evaluation.binaryOf(focus), model, cell);
  if (task.kind !== 'multiclass') throw new Error('This file has no confusion matrix of classes');
  return confusionRows(task, model, cell);
}

/** The rows that are fixed, or broken, in the file's order. */
export function changedRows(
  evaluation: Evaluation,
  model: number,
  changes: Int8Array | undefined,
  wanted: 1 | -1,
  focus: string | undefined,
): RowSet {
  const own = evaluation.hasBinary(focus) ? evaluation.binaryOf(focus).models[model] : undefined;
  return {
    keyOf: (row) => (changes?.[row] === wanted ? 0 : NaN),
    scoreOf: (row) => (own?.hasScores ? own.model.scores.values[row] : undefined),
  };
}

function matrixRows(binary: BinaryEvaluation, model: number, { cell, threshold }: RowsCell & { of: 'matrix' }): RowSet {
  const { truth, models } = binary.task;
  const { scores } = models[model];
  const { values, sign } = scores;
  const level = levelOf(scores, threshold ?? LABELS_THRESHOLD);
  const side = cell === 'tp' || cell === 'fn' ? 1 : 0;
  const flagged = cell === 'tp' || cell === 'fp';
  const toward = flagged ? sign : -sign;
  return {
    keyOf: (row) => (truth[row] === side && sign * values[row] >= level === flagged ? toward * values[row] : NaN),
    scoreOf: (row) => (binary.models[model].hasScores ? values[row] : undefined),
  };
}

function confusionRows(task: MulticlassTask, model: number, cell: RowsCell & { of: 'confusion' }): RowSet {
  const [actual, answered] = [cell.truth, cell.predicted].map((label) => task.classes.indexOf(label));
  const own = answered >= 0 && task.models[model].scores ? task.binary(answered).models[model] : undefined;
  const scores = own?.kind === 'labels' ? undefined : own?.scores;
  const { predicted } = task.models[model];
  return {
    keyOf: (row) =>
      actual >= 0 && task.truth[row] === actual && predicted[row] === answered
        ? scores
          ? scores.sign * scores.values[row]
          : 0
        : NaN,
    scoreOf: (row) => scores?.values[row],
  };
}

/** The columns that say something about a row besides its truth and its predictions. */
function otherColumns({ plan, joined }: Dataset, count: number): number[] {
  const evaluated = plan.kind === 'classes' ? [plan.truth, ...plan.predicted] : [];
  const used = new Set([...evaluated, ...plan.scores.flatMap(({ fields }) => fields)].map(({ name }) => name));
  const others = joined.predictions.fields.filter(({ name }) => !used.has(name)).map(({ place }) => place.column);
  return [...new Set(others)].filter((column) => column < count);
}
